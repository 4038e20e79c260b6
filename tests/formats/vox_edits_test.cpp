// Edits to a flattened .vox scene, carried back into its parts.
#include <gmock/gmock.h>
#include <scree/files.h>
#include <scree/vox_document.h>

#include <map>
#include <random>

#include "core/for_each.h"
#include "formats/vox_builder.h"
#include "support/support.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

class VoxEdits : public testing::Test {
protected:
    static constexpr Int3 kCorner{10, 20, 30};
    static constexpr Rgb kNewColor{1, 2, 3};

    /// With y up, "left" is the cells (0..2, 0, 0), and "right" is the same model, turned and 10 cells along
    /// x. Only the hidden "spare" has color 1.
    static std::string pair_of_bars() {
        using namespace vox;
        return file(
            model({3, 1, 1}, {{0, 0, 0, 5}, {1, 0, 0, 5}, {2, 0, 0, 6}}) + dot(1) + transform(0, 1) +
            group(1, {2, 4, 6}) + transform(2, 3, {}, {{"_name", "left"}}) + shape(3, 0) +
            animated(4, 5, {{{"_t", "10 0 0"}, {"_r", "17"}}, {{"_f", "1"}, {"_t", "10 0 7"}, {"_r", "17"}}},
                     {{"_name", "right"}}) +
            shape(5, 0) + transform(6, 7, {}, {{"_name", "spare"}, {"_hidden", "1"}}) + shape(7, 1));
    }

    /// Frame 0 with its low corner at kCorner, room around it, and kNewColor at the end of its palette.
    static Model editable(const VoxDocument& document, int room = 8) {
        const Model frame = must(document.frame(0));
        const Int3 margin{room, 8, 8};
        Model model{must(CellGrid::create({kCorner - margin, kCorner + frame.cells.box().size() + margin})),
                    frame.palette};
        for_each_filled(frame.cells, [&](Int3 at, Cell cell) { model.cells.set(at + kCorner, cell); });
        model.palette.push_back({kNewColor});
        return model;
    }
    static Cell new_cell(const Model& model) {
        return Cell::of(kStone, static_cast<uint16_t>(model.palette.size()));
    }

    /// What a reader finds in the file that is written after the edits.
    VoxDocument round_trip(VoxDocument& document, const Model& model, std::span<const VoxMove> moves = {}) {
        must(document.take_edits(model, MaterialTable::built_in(), kCorner, moves));
        must(document.write(folder_ / "out.vox"));
        return must(VoxDocument::read(folder_ / "out.vox"));
    }

    static void move_cells(Model& model, const VoxMove& move) {
        const CellGrid before = model.cells;
        for_each_in(move.from, [&](Int3 at) { model.cells.set(at, {}); });
        for_each_in(move.from, [&](Int3 at) {
            if (before.at(at) != Cell{})
                model.cells.set(
                    move.origin + move.steps[0] * at.x + move.steps[1] * at.y + move.steps[2] * at.z,
                    before.at(at));
        });
    }

    /// Each cell's color, counted from the low corner of their box.
    static std::map<std::array<int, 3>, std::array<int, 3>> colors_of(const Model& model) {
        std::map<std::array<int, 3>, std::array<int, 3>> colors;
        const Int3 low = model.cells.tight_box().min;
        for_each_filled(model.cells, [&](Int3 at, Cell cell) {
            const auto [r, g, b] = model.palette.at(cell.color() - 1).color;
            colors[{at.x - low.x, at.y - low.y, at.z - low.z}] = {r, g, b};
        });
        return colors;
    }
    static std::map<std::string, size_t> cells_by_part(const VoxDocument& document) {
        std::map<std::string, size_t> counts;
        for (const VoxPart& part : must(document.parts())) {
            if (part.shape) counts[part.name] += colors_of(must(document.shape(part.shape.value()))).size();
        }
        return counts;
    }

    ScratchFolder folder_;
};

TEST_F(VoxEdits, EachGoesToThePartThatItTouches) {
    VoxDocument document = must(VoxDocument::parse(pair_of_bars()));
    const std::vector<VoxPart> before = must(document.parts());
    Model model = editable(document);
    const Int3 left = kCorner + Int3{0, 0, 1};
    ASSERT_NE(model.cells.at(left), Cell{});
    for (int y = 1; y < 5; ++y) model.cells.set(left + Int3{0, y, 0}, new_cell(model));
    model.cells.set(left + Int3{2, 0, 0}, {});
    model.cells.set(left + Int3{5, 5, 0}, new_cell(model));

    const VoxDocument written = round_trip(document, model);
    EXPECT_EQ(colors_of(must(written.frame(0))), colors_of(model));
    EXPECT_THAT(cells_by_part(written), ElementsAre(Pair("added", 1), Pair("left", 6), Pair("right", 3)));
    const std::vector<VoxPart> after = must(written.parts());
    EXPECT_EQ(after[0].pivot, before[0].pivot);
    EXPECT_EQ(after[1].pivot, before[1].pivot);
    EXPECT_EQ(must(written.frame(1)).cells.box().max.y, 8);
    // The new color takes no index that the hidden part has.
    EXPECT_TRUE(written.has_hidden_parts());
    EXPECT_EQ(must(written.frame(0)).palette[0], model.palette[0]);
    EXPECT_EQ(must(written.frame(0)).palette[1].color, kNewColor);
}

TEST_F(VoxEdits, NoneLeaveTheFileAsItWas) {
    VoxDocument document = must(VoxDocument::parse(pair_of_bars()));
    round_trip(document, editable(document));
    EXPECT_EQ(read_text(folder_ / "out.vox"), pair_of_bars());
}

TEST_F(VoxEdits, CellsTooFarFromAPivotBecomeANewPart) {
    VoxDocument document = must(VoxDocument::parse(pair_of_bars()));
    Model model = editable(document, 400);
    for (int x = -400; x < 0; ++x) model.cells.set(kCorner + Int3{x, 0, 1}, new_cell(model));
    const VoxDocument written = round_trip(document, model);
    EXPECT_EQ(colors_of(must(written.frame(0))), colors_of(model));
    EXPECT_THAT(cells_by_part(written), ElementsAre(Pair("added", 273), Pair("left", 130), Pair("right", 3)));
}

TEST_F(VoxEdits, AnAnimationWithoutASceneGraphKeepsItsLaterFrames) {
    VoxDocument document = must(VoxDocument::parse(vox::file(vox::dot(1) + vox::dot(2))));
    const auto second = colors_of(must(document.frame(1)));
    Model model = editable(document);
    model.cells.set(kCorner + Int3{1, 0, 0}, new_cell(model));
    const VoxDocument written = round_trip(document, model);
    EXPECT_EQ(colors_of(must(written.frame(0))), colors_of(model));
    EXPECT_EQ(colors_of(must(written.frame(1))), second);
}

TEST_F(VoxEdits, OneToASharedNodeChangesOnlyThatUse) {
    using namespace vox;
    // Both arms are one group, whose hand rises in frame 1.
    VoxDocument document = must(VoxDocument::parse(
        file(dot(1) + transform(0, 1) + group(1, {2, 3}) + transform(2, 4) +
             transform(3, 4, {{"_t", "5 0 0"}}) + group(4, {5}) +
             animated(5, 6, {{{"_t", "0 0 0"}}, {{"_f", "1"}, {"_t", "0 0 3"}}}, {{"_name", "hand"}}) +
             shape(6, 0))));
    Model model = editable(document);
    model.cells.set(kCorner, new_cell(model));
    const VoxDocument written = round_trip(document, model);
    EXPECT_EQ(colors_of(must(written.frame(0))), colors_of(model));
    EXPECT_EQ(std::ranges::count(must(written.parts()), "hand", &VoxPart::name), 2);
    EXPECT_EQ(must(written.frame(1)).cells.tight_box(), (Box{{0, 3, 0}, {6, 4, 1}}));
}

TEST_F(VoxEdits, AMovedPartTakesItsPivotAndKeyframesAlong) {
    VoxDocument document = must(VoxDocument::parse(pair_of_bars()));
    const std::vector<VoxPart> before = must(document.parts());
    Model model = editable(document);
    // "right" runs along z. It goes beside "left", which it would otherwise join, and is then stood on end.
    const Box right{kCorner + Int3{10, 0, 0}, kCorner + Int3{11, 1, 3}};
    const Box beside{right.min - Int3{7, 0, 0}, right.max - Int3{7, 0, 0}};
    ASSERT_EQ(model.cells.tight_box().max, right.max);
    const std::vector<VoxMove> moves{{right, {-7, 0, 0}},
                                     {beside,
                                      {0, kCorner.y + kCorner.z + 2, kCorner.z + 1 - kCorner.y},
                                      {{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}}}};
    for (const VoxMove& move : moves) move_cells(model, move);
    model.cells.set(kCorner + Int3{3, 2, 1}, new_cell(model));

    const VoxDocument written = round_trip(document, model, moves);
    EXPECT_EQ(colors_of(must(written.frame(0))), colors_of(model));
    EXPECT_THAT(cells_by_part(written), ElementsAre(Pair("left", 3), Pair("right", 3)));
    const std::vector<VoxPart> after = must(written.parts());
    EXPECT_EQ(after[1].pivot.x - after[0].pivot.x, before[1].pivot.x - before[0].pivot.x - 7);
    // Its keyframe lifted it by 7 cells, which is now along z.
    EXPECT_EQ(must(written.frame(1)).cells.box().size(), (Int3{4, 3, 8}));
}

TEST_F(VoxEdits, APartThatOnlyLayInTheBoxOfAMoveStays) {
    VoxDocument document = must(VoxDocument::parse(pair_of_bars()));
    const std::vector<VoxPart> before = must(document.parts());
    Model model = editable(document);
    const std::vector<VoxMove> moves{{model.cells.tight_box(), {0, 4, 0}}};
    move_cells(model, {{kCorner, kCorner + Int3{3, 1, 3}}, {0, 4, 0}});

    const VoxDocument written = round_trip(document, model, moves);
    const std::vector<VoxPart> after = must(written.parts());
    ASSERT_EQ(after.size(), 2);
    EXPECT_EQ(after[0].pivot, (before[0].pivot + Int3{0, 4, 0}));
    EXPECT_EQ(after[1].pivot, before[1].pivot);
}

TEST_F(VoxEdits, AGroupMovesWithAllItsMembersAndASkewedMoveIsRefused) {
    using namespace vox;
    VoxDocument document = must(VoxDocument::parse(
        file(dot(1) + transform(0, 1) + group(1, {2, 8}) +
             transform(2, 3, {{"_t", "5 0 0"}, {"_r", "17"}}, {{"_name", "arm"}}) + group(3, {4, 6}) +
             transform(4, 5) + shape(5, 0) + transform(6, 7, {{"_t", "0 0 2"}}) + shape(7, 0) +
             transform(8, 9, {}, {{"_name", "body"}}) + shape(9, 0))));
    const std::vector<VoxPart> before = must(document.parts());
    Model model = editable(document);
    std::vector<VoxMove> moves{{{kCorner + Int3{2, 0, 0}, model.cells.tight_box().max}, {3, 0, 0}}};
    move_cells(model, moves[0]);
    const std::vector<VoxPart> after = must(round_trip(document, model, moves).parts());
    ASSERT_EQ(after.size(), 4);
    for (size_t i = 0; i < after.size(); ++i)
        EXPECT_EQ(after[i].pivot, (before[i].pivot + Int3{after[i].name == "arm" ? 3 : 0, 0, 0})) << i;

    moves[0].steps[0] = {1, 1, 0};
    EXPECT_THAT(document.take_edits(model, MaterialTable::built_in(), kCorner, moves).error().message,
                testing::HasSubstr("a move must keep to the axes"));
}

TEST_F(VoxEdits, RandomOnesToOverlappingTurnedPartsGiveTheEditedCells) {
    constexpr std::array kRotations{"4", "17", "33", "98", "40", "105", "9", "118"};
    for (uint32_t seed = 0; seed < 40; ++seed) {
        std::mt19937 rng(seed);
        const auto below = [&](int end) { return static_cast<int>(rng() % end); };
        const auto byte_below = [&](int end) { return static_cast<uint8_t>(below(end)); };
        std::string chunks;
        for (int number = 0; number < 2; ++number) {
            const Int3 size{1 + below(5), 1 + below(5), 1 + below(5)};
            std::vector<vox::Voxel> voxels(12);
            for (vox::Voxel& voxel : voxels)
                voxel = {byte_below(size.x), byte_below(size.y), byte_below(size.z),
                         static_cast<uint8_t>(1 + below(9))};
            chunks += vox::model(size, voxels);
        }
        chunks += vox::transform(0, 1, {{"_t", "3 -4 5"}}) + vox::group(1, {2, 4, 6, 8});
        for (int node = 2; node <= 8; node += 2) {
            const std::string shift =
                std::to_string(below(7) - 3) + " " + std::to_string(below(7) - 3) + " 1";
            chunks += vox::transform(node, node + 1, {{"_t", shift}, {"_r", kRotations.at(below(8))}}) +
                      vox::shape(node + 1, below(2));
        }
        VoxDocument document = must(VoxDocument::parse(vox::file(chunks)));
        Model model = editable(document);
        for (int edit = 0; edit < 150; ++edit) {
            model.cells.set(kCorner + Int3{below(10) - 1, below(7) - 1, below(10) - 1},
                            below(2) == 0 ? Cell{} : new_cell(model));
        }
        EXPECT_EQ(colors_of(must(round_trip(document, model).frame(0))), colors_of(model)) << seed;
        EXPECT_EQ(must(document.frame(0)).cells.box(), model.cells.tight_box()) << seed;
    }
}

}  // namespace
}  // namespace scree::test
