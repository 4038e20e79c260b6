#include <gmock/gmock.h>
#include <scree/export.h>
#include <scree/files.h>

#include <bit>
#include <map>
#include <random>

#include "core/for_each.h"
#include "formats/vox_builder.h"
#include "support/support.h"

namespace scree::test::vox {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

/// Color indices by position.
using Cells = std::map<std::array<int, 3>, int>;

class Vox : public testing::Test {
protected:
    Result<Model> read(const std::string& bytes) {
        // Overwriting in place would make the file system flush each time.
        std::filesystem::remove(folder_ / "my módel.VOX");
        return read_vox(folder_.write("my módel.VOX", bytes));
    }
    std::string error_of(const std::string& chunks) { return message_of(read(file(chunks))); }

    Cells cells_of(const std::string& chunks) {
        const Model loaded = must(read(file(chunks)));
        EXPECT_EQ(loaded.cells.box(), loaded.cells.tight_box());
        Cells cells;
        for_each_in(loaded.cells.box(), [&](Int3 at) {
            const Cell cell = loaded.cells.at(at);
            if (cell.material() == kStone) cells[{at.x, at.y, at.z}] = cell.color();
        });
        return cells;
    }

    ScratchFolder folder_;
};

/// Two models, each placed by its own transform.
std::string pair_of(const std::string& models, const Keys& first, const Keys& second) {
    return models + transform(0, 1) + group(1, {2, 4}) + transform(2, 3, first) + shape(3, 0) +
           transform(4, 5, second) + shape(5, 1);
}

std::string busy_scene() {
    return pair_of(model({3, 2, 1}, {{0, 0, 0, 1}, {2, 1, 0, 2}}) + dot(3), {{"_r", "17"}},
                   {{"_t", "4 5 6"}}) +
           material(1, {{"_type", "_metal"}, {"_metal", "0.5"}}) + chunk("RGBA", std::string(1024, 'x'));
}

TEST_F(Vox, TurnsZUpIntoYUpWithoutMirroring) {
    EXPECT_EQ(cells_of(model({9, 9, 9}, {{1, 1, 1, 1}, {2, 1, 1, 2}, {1, 3, 1, 3}, {1, 1, 4, 4}})),
              (Cells{{{0, 0, 2}, 1}, {{1, 0, 2}, 2}, {{0, 0, 0}, 3}, {{0, 3, 2}, 4}}));
}

TEST_F(Vox, FollowsThePivotRuleForAllRotationsAndMirrorings) {
    const Vec3 from_pivot{2.5 - 1, 0.5 - 2, 3.5 - 2};
    for (int code = 0; code < 128; ++code) {
        const Int3 column{code & 3, code >> 2 & 3, 3 - (code & 3) - (code >> 2 & 3)};
        if (column.x == 3 || column.y == 3 || column.x == column.y) continue;
        Int3 at;
        for (int row = 0; row < 3; ++row) {
            const double sign = (code >> (4 + row) & 1) != 0 ? -1 : 1;
            at[row] = static_cast<int>(std::floor(sign * from_pivot[column[row]] + 5));
        }
        const std::string scene = pair_of(model({3, 5, 4}, {{2, 0, 3, 1}}) + dot(2),
                                          {{"_r", std::to_string(code)}, {"_t", "5 5 5"}}, {});
        EXPECT_EQ(cells_of(scene), (Cells{{{0, 0, at.y}, 2}, {{at.x, at.z, 0}, 1}})) << code;
    }
}

TEST_F(Vox, LeavesOutEverythingBelowAHiddenGroupOrLayer) {
    const auto scene = [](const Keys& attributes, int layer) {
        return dot(1) + dot(2) + transform(0, 1) + group(1, {2, 4}) + transform(2, 3) + shape(3, 0) +
               transform(4, 5, {{"_t", "1 0 0"}}, attributes, layer) + group(5, {6}) +
               transform(6, 7, {}, {}, 0) + shape(7, 1) +
               chunk("LAYR", word(3) + dictionary({{"_hidden", "1"}}) + word(-1));
    };
    EXPECT_EQ(cells_of(scene({{"_hidden", "0"}}, 2)).size(), 2);
    EXPECT_EQ(cells_of(scene({{"_hidden", "1"}}, 2)), (Cells{{{0, 0, 0}, 1}}));
    EXPECT_EQ(cells_of(scene({}, 3)), (Cells{{{0, 0, 0}, 1}}));
}

TEST_F(Vox, LastInstanceInTheGraphWinsAnOverlap) {
    const std::string shapes = dot(1) + dot(2) + transform(0, 1) + shape(2, 0) + shape(3, 1);
    EXPECT_EQ(cells_of(shapes + group(1, {2, 3})), (Cells{{{0, 0, 0}, 2}}));
    EXPECT_EQ(cells_of(shapes + group(1, {3, 2})), (Cells{{{0, 0, 0}, 1}}));
}

TEST_F(Vox, UsesTheFirstFrame) {
    EXPECT_EQ(cells_of(chunk("PACK", word(2)) + dot(7) + dot(8)), (Cells{{{0, 0, 0}, 7}}));
    const std::string models =
        word(2) + word(0) + dictionary({{"_f", "9"}}) + word(1) + dictionary({{"_f", "4"}});
    const std::string scene =
        dot(1) + dot(2) + transform(0, 1) + group(1, {2, 3}) + shape(2, 0) +
        animated(3, 4, {{{"_f", "5"}, {"_t", "7 0 0"}}, {{"_f", "0"}, {"_t", "2 0 0"}}}) +
        chunk("nSHP", word(4) + dictionary({}) + models);
    EXPECT_EQ(cells_of(scene), (Cells{{{0, 0, 0}, 1}, {{2, 0, 0}, 2}}));
}

TEST_F(Vox, ReadsAModelOfTheFullSize) {
    const Model loaded = must(read(file(model({256, 256, 256}, {{0, 0, 0, 1}, {255, 255, 255, 255}}))));
    EXPECT_EQ(loaded.cells.box(), (Box{{}, {256, 256, 256}}));
    EXPECT_EQ(loaded.cells.at({255, 255, 0}), Cell::of(kStone, 255));
}

TEST_F(Vox, HasTheDefaultPalette) {
    const Model loaded = must(read(file(dot(1))));
    const std::map<int, Rgb> known{{1, {255, 255, 255}}, {2, {255, 255, 204}}, {7, {255, 204, 255}},
                                   {215, {0, 0, 51}},    {216, {238, 0, 0}},   {235, {0, 17, 0}},
                                   {238, {0, 0, 187}},   {255, {17, 17, 17}}};
    for (const auto& [index, color] : known) EXPECT_EQ(loaded.palette[index - 1].color, color) << index;
}

TEST_F(Vox, NumbersColorsAsTheEditorShowsThem) {
    std::string order;
    for (int shown = 1; shown <= 256; ++shown) order += static_cast<char>(shown);
    std::swap(order[1], order[8]);
    const Model loaded = must(read(file(dot(2) + chunk("RGBA", "abc_def_") + chunk("IMAP", order))));
    EXPECT_EQ(loaded.cells.at({}).color(), 9);
    EXPECT_EQ(loaded.palette[8].color, (Rgb{'d', 'e', 'f'}));
}

TEST_F(Vox, ReadsNewAndOldMaterials) {
    const auto real = [](float value) { return word(std::bit_cast<int32_t>(value)); };
    const std::string materials =
        material(1, {{"_type", "_metal"}, {"_metal", "0.75"}, {"_rough", "0.25"}, {"_alpha", "1"}}) +
        material(2, {{"_type", "_glass"}, {"_weight", "0.5"}}) +
        material(3, {{"_type", "_emit"}, {"_emit", "0.5"}, {"_flux", "2"}}) +
        material(4, {{"_type", "_diffuse"}, {"_rough", "0.1"}, {"_metal", "1"}}) +
        material(256, {{"_type", "_metal"}}) +
        chunk("MATT", word(5) + word(1) + real(0.5F) + word(3) + real(1) + real(0.25F));
    const Model loaded = must(read(file(dot(1) + materials + chunk("RGBA", std::string(1024, '\0')))));
    EXPECT_EQ(loaded.palette[0], (Look{.roughness = 0.25F, .metal = 0.75F}));
    EXPECT_EQ(loaded.palette[1], (Look{.roughness = 0, .transparency = 0.5F}));
    EXPECT_EQ(loaded.palette[2], (Look{.emission = 2}));
    EXPECT_EQ(loaded.palette[3], Look());
    EXPECT_EQ(loaded.palette[4], (Look{.roughness = 0.25F, .metal = 0.5F}));
}

TEST_F(Vox, AMediaMaterialIsSeeThroughAndStaysSoWhenWritten) {
    const Model loaded = must(read(file(dot(1) + material(1, {{"_type", "_media"}, {"_d", "0.1"}}))));
    EXPECT_TRUE(loaded.palette[0].cloud);
    EXPECT_NEAR(loaded.palette[0].transparency, 0.905, 0.001);
    must(write_vox(folder_ / "again.vox", loaded, MaterialTable::built_in()));
    const Look again = must(read_vox(folder_ / "again.vox")).palette[0];
    EXPECT_TRUE(again.cloud);
    EXPECT_NEAR(again.transparency, 0.905, 0.001);
}

TEST_F(Vox, ToleratesTheOdditiesOfExporters) {
    const Cells expected{{{0, 0, 0}, 1}, {{2, 0, 0}, 2}};
    EXPECT_EQ(cells_of(chunk("what", "ever", "junk") + pair_of(dot(1) + dot(2), {}, {{"_t", "2 0 0"}})),
              expected);
    EXPECT_EQ(cells_of(pair_of(dot(1) + dot(2), {{"_r", "0"}, {"_t", ""}}, {{"_t", " +2.0  0 0"}})),
              expected);
    EXPECT_EQ(cells_of(model({1, 1, 1}, {{0, 0, 0, 9}, {0, 0, 0, 1}, {2, 0, 0, 2}, {5, 0, 0, 0}})), expected);

    EXPECT_TRUE(read(file(dot(1)) + "trailing bytes, which are no chunk"));
    for (const int64_t stated : {int64_t{0}, int64_t{24}, std::ssize(file(dot(1)))}) {
        EXPECT_TRUE(read("VOX " + word(200) + "MAIN" + word(0) + word(stated) + dot(1))) << stated;
    }
}

TEST_F(Vox, RejectsEveryTruncatedPrefix) {
    for (const std::string& whole : {file(busy_scene()), file(dot(1))}) {
        ASSERT_TRUE(read(whole));
        for (size_t size = 1; size < whole.size(); ++size) {
            ASSERT_THAT(message_of(read(whole.substr(0, size))), HasSubstr("cut short")) << size;
        }
    }
}

TEST_F(Vox, DamagedBytesGiveATightModelOrOneLine) {
    std::mt19937 random(1);
    const std::string whole = file(busy_scene());
    for (int round = 0; round < 1000; ++round) {
        std::string damaged = whole;
        for (int hits = 0; hits < 2; ++hits)
            damaged[random() % (whole.size() - 1024)] = static_cast<char>(random());
        const Result<Model> loaded = read(damaged);
        if (loaded) {
            ASSERT_EQ(loaded->cells.tight_box(), loaded->cells.box());
        } else {
            ASSERT_EQ(loaded.error().message.find('\n'), std::string::npos);
        }
    }
}

TEST_F(Vox, NamesTheFileAndTheCause) {
    const std::string path = (folder_ / "my módel.VOX").string();
    EXPECT_EQ(message_of(read_vox(path)), path + ": cannot read: No such file or directory");
    EXPECT_EQ(message_of(read("")), path + ": the file is empty");
    EXPECT_THAT(message_of(read("size = 3")), AllOf(StartsWith(path), HasSubstr("not a MagicaVoxel file")));
    EXPECT_THAT(message_of(read_vox(folder_.path())), HasSubstr("folder"));
    EXPECT_THAT(error_of(""), HasSubstr("no model"));
    EXPECT_THAT(error_of(model({2, 2, 2}, {})), HasSubstr("no visible voxels"));
    EXPECT_THAT(error_of(dot(1) + transform(0, 9)), HasSubstr("node 9"));
    EXPECT_THAT(error_of(dot(1) + transform(0, 1) + shape(1, 5)), HasSubstr("model 5"));
    EXPECT_THAT(error_of(dot(1) + transform(0, 1, {{"_r", "5"}}) + shape(1, 0)), HasSubstr("rotation"));
    EXPECT_THAT(error_of(dot(1) + chunk("XYZI", word(1 << 30))), HasSubstr("promises more"));
    EXPECT_THAT(error_of(model({1 << 30, 1, 1}, {})), HasSubstr("claims a size"));
}

TEST_F(Vox, RefusesACycle) {
    EXPECT_THAT(error_of(dot(1) + transform(0, 1) + group(1, {2}) + transform(2, 1)), HasSubstr("cycle"));
}

/// Each level holds the next one `copies` times.
std::string nested(int levels, int copies) {
    std::string nodes = shape(levels, 0);
    for (int level = 0; level < levels; ++level) nodes += group(level, std::vector<int>(copies, level + 1));
    return nodes;
}

TEST_F(Vox, RefusesNestingPastTheLimits) {
    EXPECT_THAT(error_of(dot(1) + nested(80, 2)), HasSubstr("too many instances"));
    EXPECT_THAT(error_of(model({1, 1, 1}, std::vector<Voxel>(4096, {0, 0, 0, 1})) + nested(20, 2)),
                HasSubstr("too many voxels"));
    EXPECT_THAT(error_of(model({1, 1, 1}, {}) + nested(80, 2)), HasSubstr("no visible voxels"));
    EXPECT_EQ(cells_of(dot(1) + nested(kMaxVoxDepth, 1)).size(), 1);
    EXPECT_THAT(error_of(dot(1) + nested(kMaxVoxDepth + 1, 1)), HasSubstr("too deeply"));
}

TEST_F(Vox, RefusesModelsTooFarApart) {
    const auto apart = [](const std::string& first, const std::string& second) {
        return pair_of(dot(1) + dot(2), {{"_t", first}}, {{"_t", second}});
    };
    EXPECT_THAT(error_of(apart("-2147483648 0 0", "2147483647 0 0")), HasSubstr("4294967296 x 1 x 1"));
    EXPECT_THAT(error_of(apart("0 0 0", "9000 9000 9000")), HasSubstr("too large"));
    EXPECT_EQ(must(read(file(apart("0 0 0", "1499 1499 1499")))).cells.box().volume(), 3'375'000'000);
}

}  // namespace
}  // namespace scree::test::vox
