// Heightmaps of floats and of bare samples, and what counts as a label map.
#include <scree/files.h>
#include <scree/picture_files.h>

#include <cmath>

#include "core/for_each.h"
#include "formats/image/heightmap.h"
#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

class Heightmaps : public ScanFiles {
protected:
    /// The cells in each column, row by row.
    Values columns(const std::string& name, const PictureDesc& desc = {}) {
        const CellGrid cells = must(read_picture(folder_ / name, desc)).model.cells;
        const Int3 size = cells.box().size();
        Values heights(static_cast<size_t>(size.x) * size.z);
        for_each_filled(cells, [&](Int3 at, Cell) { ++heights[at.z * size.x + at.x]; });
        return heights;
    }
};

TEST_F(Heightmaps, FloatsRunFromZeroToOneOrAreStretchedAndVoidsAreEmpty) {
    must(write_exr(folder_ / "a.exr", {2, 2, 1, {0.25F, 0.5F, 1, NAN}}));
    EXPECT_EQ(columns("a.exr"), (Values{8, 16, 32, 0}));
    write("a.r32", stored_as<float>({-100, 300, 700, -9999}));
    EXPECT_EQ(columns("a.r32"), (Values{1, 16, 32, 0}));
    EXPECT_EQ(columns("a.r32", {.height = 10, .range = std::array{-300.0, 700.0}}), (Values{2, 6, 10, 0}));

    const std::string whole = read_text(folder_ / "a.exr");
    for (size_t size = 0; size < whole.size(); ++size)
        expect_says(message_of(read_picture(write("b.exr", whole.substr(0, size)))), {"b.exr"});
}

TEST_F(Heightmaps, BareSamplesMayBeInEitherByteOrderAndNeedASizeUnlessSquare) {
    const Values slope = ramp({16, 16, 1}, 1000, 251);
    write("little.r16", stored_as<uint16_t>(slope));
    write("big.r16", stored_as<uint16_t>(slope, true));
    EXPECT_EQ(columns("big.r16"), columns("little.r16"));
    EXPECT_EQ(columns("big.r16").back(), 32);

    write("wide.r16", stored_as<uint16_t>({65535, 32768, 16384}));
    expect_says(message_of(read_picture(folder_ / "wide.r16")), {"cut off", "dims"});
    EXPECT_EQ(columns("wide.r16", {.pixels = std::array{3, 1}}), (Values{32, 16, 8}));
}

TEST_F(Heightmaps, OblongPixelsBecomeSquaresOfTheSameArea) {
    io::Heightmap map{4, 2, {0, 10, 20, 30, 40, 50, -9999, -9999}};
    must(io::make_pixels_square(map, 10, 40));
    EXPECT_EQ(map.pixel_size, 20);
    ASSERT_EQ(std::pair(map.width, map.depth), std::pair(2, 4));
    EXPECT_EQ(std::vector(map.values.begin(), map.values.begin() + 5),
              (std::vector<float>{5, 25, 15, 25, 35}));
    EXPECT_TRUE(std::isnan(map.values[5]) && std::isnan(map.values[7]));
}

TEST_F(Heightmaps, SixteenBitSurveysMayBeSignedAndHaveVoids) {
    write("signed.r16", stored_as<int16_t>({-100, 300, 700, -32768}));
    write("voids.r16", stored_as<uint16_t>({100, 500, 900, 65535}));
    write("voids.png", png_file({.width = 2, .height = 2, .bits = 16}, {100, 500, 900, 65535}));
    for (const char* name : {"signed.r16", "voids.r16", "voids.png"})
        EXPECT_EQ(columns(name), (Values{1, 16, 32, 0})) << name;
}

TEST_F(Heightmaps, AlphaFlattensNone) {
    write("zero.png", png_file({.width = 3, .height = 1, .channels = 2}, {64, 0, 128, 0, 255, 0}));
    write("in-alpha.png", png_file({.width = 3, .height = 1, .channels = 2}, {0, 64, 0, 128, 0, 255}));
    write("sea.png", png_file({.width = 2, .height = 2, .channels = 2}, {64, 255, 128, 255, 255, 255, 9, 0}));
    EXPECT_EQ(columns("zero.png"), (Values{8, 16, 32}));
    EXPECT_EQ(columns("in-alpha.png"), (Values{8, 16, 32}));
    EXPECT_EQ(columns("sea.png"), (Values{8, 16, 32, 0}));
}

TEST_F(ScanFiles, ALabelMapIsToldFromAMeasuredScanOfWholeNumbers) {
    Values parts;
    Values measured;
    for_each_in({{}, {24, 24, 24}}, [&](Int3 at) {
        const double radius = length(to_vec3(at - Int3{12, 12, 12}));
        parts.push_back(radius < 10 ? 1 + at.x / 8 + at.y / 8 * 10 : 0);
        measured.push_back(std::max(0.0, std::round(100 - 10 * radius)));
    });
    const auto labels = [&](const Values& values) {
        return read_back("a.npy", npy_file("<i2", "(24, 24, 24)", stored_as<int16_t>(values)))
            .scan.labels.size();
    };
    EXPECT_EQ(labels(parts), 9);
    parts[0] = -1;
    EXPECT_EQ(labels(parts), 9);
    EXPECT_EQ(labels(measured), 0);
}

TEST_F(ScanFiles, LabelsThatFloatsCannotTellApartStayApart) {
    constexpr int64_t kFirst = 5'614'454'277;
    Values parts;
    for_each_in({{}, {12, 4, 4}}, [&](Int3 at) {
        parts.push_back(at.x < 4 ? 0 : at.x < 7 ? kFirst : kFirst + 1);
    });
    const std::string file = npy_file("<u8", "(4, 4, 12)", stored_as<uint64_t>(parts));
    EXPECT_EQ(read_back("a.npy", file).scan.labels.size(), 2);
    const Values kept = values_of(read_back("a.npy", file, {.label = kFirst + 1}).scan);
    EXPECT_EQ(std::ranges::count(kept, kFirst + 1), 5 * 16);
    EXPECT_EQ(std::ranges::count(kept, 0), 7 * 16);
}

}  // namespace
}  // namespace scree::test
