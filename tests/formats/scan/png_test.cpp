// Folders of PNG slices, slice strips and heightmaps.
#include <scree/picture_files.h>

#include "core/for_each.h"
#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

using PngSlices = ScanFiles;

class PngCells : public ScanFiles {
protected:
    Result<PictureFile> picture(const PngDesc& png, const Values& values, const PictureDesc& desc = {}) {
        return read_picture(write("a.png", png_file(png, values)), desc);
    }
};

Values column_heights(const CellGrid& cells) {
    const Int3 size = cells.box().size();
    Values heights(static_cast<size_t>(size.x) * size.z);
    for_each_in(cells.box(), [&](Int3 at) {
        if (cells.at(at).material() != kAir) ++heights[at.x + size.x * at.z];
    });
    return heights;
}

Rgb painted(const Model& model, Int3 at) { return model.palette.at(model.cells.at(at).color() - 1).color; }

TEST_F(PngSlices, AreInNaturalOrderAtFullPrecision) {
    for (int k = 1; k <= 10; ++k) {
        write(fmt::format("ct/{}.png", k),
              png_file({4, 3, 16, 1, k % 2 == 0}, ramp({4, 3, 1}, (k - 1) * 12 * 501, 501)));
    }
    const ScanFile file = read("ct");
    EXPECT_EQ(values_of(file.scan), ramp({4, 3, 10}, 0, 501));
    EXPECT_TRUE(file.warnings.empty());
    remove(folder_ / "ct/4.png");
    expect_warns(read("ct").warnings, {"gap", "3.png and 5.png"});
}

TEST_F(PngSlices, MayEachBeSavedInAnotherWay) {
    write("ct/1.png", png_file({2, 1}, {1, 2}));
    write("ct/2.png", png_file({2, 1, 8, 3}, {3, 3, 3, 4, 4, 4}));
    write("ct/3.png", png_file({.width = 2, .height = 1, .bits = 2, .palette = "\6\6\6\5\5\5"}, {1, 0}));
    write("ct/4.png", png_file({2, 1, 8, 2}, {7, 255, 99, 0}));
    write("ct/5.png", png_file({2, 1, 1}, {0, 1}));
    EXPECT_EQ(values_of(read("ct").scan), (Values{1, 2, 3, 4, 5, 6, 7, 0, 0, 255}));
}

TEST_F(PngSlices, OddOrDamagedOneIsRefusedByName) {
    write("ct/1.png", png_file({2, 2}, {1, 2, 3, 4}));
    write("ct/2.png", png_file({2, 1}, {1, 2}));
    expect_refused("ct", {"2.png is 2 x 1", "1.png is 2 x 2"});
    write("ct/2.png", png_file({2, 2}, {5, 6, 7, 8}));
    expect_withstands_damage("ct/2.png", "ct");
}

TEST_F(PngCells, StripHasItsLowestLayerAtTheBottom) {
    Values indices(16 * 256);
    indices[255 * 16 + 3] = 1;
    indices[2 * 16 + 5] = 2;
    const std::string palette = stored_as<uint8_t>({0, 0, 0, 200, 10, 20, 1, 2, 3});
    const Model model = must(picture({16, 256, 4, 1, true, palette, std::string(1, '\0')}, indices)).model;
    EXPECT_EQ(model.cells.box(), (Box{{}, {16, 16, 16}}));
    EXPECT_EQ(model.cells.tight_box(), (Box{{3, 0, 2}, {6, 16, 16}}));
    EXPECT_EQ(painted(model, {3, 0, 15}), (Rgb{200, 10, 20}));
    EXPECT_EQ(painted(model, {5, 15, 2}), (Rgb{1, 2, 3}));
}

TEST_F(PngCells, StripIsWrittenSquareAndReadsBack) {
    const Box box{{-3, 4, 2}, {2, 15, 11}};
    Model model{must(CellGrid::create(box)), {{{10, 20, 30}}, {{250, 0, 7}}}};
    for_each_in(box, [&](Int3 at) {
        const auto color = static_cast<uint16_t>((at.x + 2 * at.y + at.z * at.z) % 3);
        if (color != 0) model.cells.set(at, Cell::of(kStone, color));
    });
    model.cells.set(box.min, Cell::of(kSand));
    const MaterialTable materials = MaterialTable::built_in();
    must(write_strip(folder_ / "a.png", model, box, materials));
    const Model back = must(read_picture(folder_ / "a.png")).model;
    ASSERT_EQ(back.cells.box(), (Box{{}, {9, 11, 9}}));
    EXPECT_EQ(painted(back, {}), materials.find(kSand)->look.color);
    for_each_in(back.cells.box(), [&](Int3 at) {
        const Cell cell = model.cells.at(at + box.min);
        EXPECT_EQ(back.cells.at(at).material() == kAir, cell.material() == kAir);
        if (cell.color() == 0) return;
        EXPECT_EQ(painted(back, at), painted(model, at + box.min));
    });
}

TEST_F(PngCells, StripTooLargeForAPictureIsRefused) {
    expect_says(message_of(write_strip(folder_ / "a.png", {}, {{}, {4096, 512, 4096}}, {})),
                {"a.png", "too large"});
    EXPECT_FALSE(exists(folder_ / "a.png"));
}

TEST_F(PngCells, HeightmapScalesWhiteToItsHeight) {
    const Values expected{1, 20, 40, 60, 80, 100};
    EXPECT_EQ(column_heights(must(picture({3, 2}, ramp({3, 2, 1}, 0, 51), {.height = 100})).model.cells),
              expected);
    EXPECT_EQ(
        column_heights(must(picture({3, 2, 16}, ramp({3, 2, 1}, 0, 13107), {.height = 100})).model.cells),
        expected);
    // These differ only in their low bytes.
    EXPECT_EQ(column_heights(must(picture({3, 1, 16}, {260, 264, 400}, {.height = 16384})).model.cells),
              (Values{65, 66, 100}));
}

TEST_F(PngCells, TransparencyTellsAStripFromAHeightmapUnlessTheUserDoes) {
    const auto size = [&](const Values& values, const PictureDesc& desc = {}) {
        return must(picture({1, 2, 8, 2}, values, desc)).model.cells.box().size();
    };
    EXPECT_EQ(size({255, 255, 255, 0}), (Int3{1, 2, 1}));
    EXPECT_EQ(size({255, 255, 255, 255}), (Int3{1, 32, 2}));
    EXPECT_EQ(size({255, 255, 255, 255}, {PictureKind::kStrip}), (Int3{1, 2, 1}));
    EXPECT_EQ(size({255, 255, 255, 0}, {PictureKind::kHeightmap}), (Int3{1, 32, 2}));
    expect_says(message_of(picture({2, 3}, Values(6), {PictureKind::kStrip})), {"a.png", "2 x 3"});
}

}  // namespace
}  // namespace scree::test
