#include <gmock/gmock.h>
#include <scree/limits.h>
#include <scree/view.h>

#include <climits>
#include <cmath>

#include "core/for_each.h"
#include "core/text.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

TEST(Box, BricksRoundDownBelowZero) {
    EXPECT_EQ(bricks_of({{-9, -8, -1}, {0, 1, 8}}), (Box{{-2, -1, -1}, {0, 1, 1}}));
    EXPECT_TRUE(bricks_of({{3, 3, 3}, {3, 5, 5}}).empty());
}

TEST(Box, EmptyOnesAddNothing) {
    const Box box = box_at({5, 5, 5}, {2, 3, 4});
    EXPECT_EQ(unite(Box{}, box), box);
    EXPECT_EQ(unite(box, {{90, 0, 0}, {80, 1, 1}}), box);
    EXPECT_EQ(intersect(box, box_at({7, 5, 5})), Box{});
    EXPECT_EQ((Box{{1, 1, 1}, {0, 0, 5}}).volume(), 0U);
}

TEST(Limits, AreExactAndDoNotWrapAround) {
    const auto verdict = [](const Box& box) { return message_of(check_size(box)); };
    EXPECT_EQ(verdict(box_at({}, {kMaxSide, 64, kMaxSide})), "no error");
    EXPECT_EQ(verdict(box_at({-kMaxCoordinate, 0, kMaxCoordinate - 1})), "no error");
    EXPECT_THAT(verdict(box_at({}, {kMaxSide, 65, kMaxSide})),
                HasSubstr("16384 x 65 x 16384 cells is too large"));
    EXPECT_THAT(verdict(box_at({}, {1, kMaxSide + 1, 1})), HasSubstr("too large"));
    EXPECT_THAT(verdict({{INT_MIN, 0, 0}, {INT_MAX, 1, 1}}), HasSubstr("4294967295 x 1 x 1"));
    EXPECT_THAT(verdict(box_at({0, kMaxCoordinate, 0})), HasSubstr("of the origin"));
    EXPECT_THAT(verdict(box_at({}, {4, -1, 4})), HasSubstr("no cells"));
    EXPECT_THAT(message_of(CellGrid::create(box_at({}, {9000, 9000, 9000}))), HasSubstr("too large"));
}

TEST(CellGrid, RandomWritesMatchAPlainArray) {
    const Box box = box_at({-11, 0, 5}, {28, 16, 21});
    CellGrid grid = must(CellGrid::create(box));
    std::vector<Cell> plain(box.volume());
    const auto plain_at = [&](Int3 cell) -> Cell& {
        return plain[cell.x + 11 + 28 * (cell.y + 16 * (cell.z - 5))];
    };
    Rng rng(1);
    for (int change = 0; change < 100; ++change) {
        const Cell value = rng.pick({Cell{}, Cell::of(kSand), Cell::of(kWater, 3, 255)});
        const Int3 brick = rng.cell_in(bricks_of(box));
        Box changed = intersect(box_at(brick * 8, {8, 8, 8}), box);
        if (rng.one_in(2)) {
            changed = box_at(rng.cell_in(box));
            grid.set(changed.min, value);
        } else if (rng.one_in(2)) {
            grid.fill_brick(brick, value);
        } else {
            Brick cells;
            cells.fill(value);
            grid.set_brick(brick, cells);
        }
        for_each_in(changed, [&](Int3 cell) { plain_at(cell) = value; });
        if (change > 5 && change % 20 != 19) continue;

        Box tight;
        for_each_in(unite(box, box_at({-17, -1, -1})), [&](Int3 cell) {
            const Cell expected = box.contains(cell) ? plain_at(cell) : Cell{};
            if (grid.at(cell) != expected) ADD_FAILURE() << cell << " after change " << change;
            if (expected != Cell{}) tight = unite(tight, box_at(cell));
        });
        ASSERT_EQ(grid.tight_box(), tight);
    }
}

TEST(CellGrid, StoresOnlyMixedBricksWithAirOutsideItsBox) {
    CellGrid grid = must(CellGrid::create(box_at({}, {9, 8, 8})));
    grid.fill_brick({0, 0, 0}, Cell::of(kStone));
    grid.fill_brick({1, 0, 0}, Cell::of(kStone));
    EXPECT_EQ(grid.stored_brick({0, 0, 0}), nullptr);
    ASSERT_NE(grid.stored_brick({1, 0, 0}), nullptr);
    EXPECT_EQ(std::ranges::count(*grid.stored_brick({1, 0, 0}), Cell{}), 7 * 64);
}

TEST(MaterialTable, FindsNamesInAnyCaseAndNamesItsMistakes) {
    const MaterialTable good = MaterialTable::built_in();
    EXPECT_EQ(good.find("SaNd"), good.find(kSand));
    EXPECT_EQ(good.find("sandy"), nullptr);
    const auto verdict = [&](const Material& added, const Reaction& reaction = {}) {
        MaterialTable table = good;
        table.materials.push_back(added);
        table.reactions.push_back(reaction);
        return message_of(table.check());
    };
    const Material tar{kFirstGameMaterial, "tar", Phase::kLiquid, 900};
    EXPECT_EQ(verdict(tar), "no error");
    EXPECT_THAT(verdict({kSand, "grit"}), HasSubstr("the id 4"));
    EXPECT_THAT(verdict({64, "SAND"}), HasSubstr("named 'SAND'"));
    EXPECT_THAT(verdict({64, ""}), HasSubstr("no name"));
    EXPECT_THAT(verdict({255, "last"}), HasSubstr("ids end at 254"));
    EXPECT_THAT(verdict({64, "tar", Phase::kLiquid, NAN}), HasSubstr("density"));
    EXPECT_THAT(verdict({64, "tar", Phase::kLiquid, 900, 1.5}), HasSubstr("viscosity"));
    EXPECT_THAT(verdict(tar, {.a = tar.id, .a_becomes = 65}), HasSubstr("material 65"));
    EXPECT_THAT(verdict(tar, {.chance = -1}), HasSubstr("chance"));
}

void expect_near(Vec3 value, Vec3 expected) {
    EXPECT_LT(length(value - expected), 1e-9) << value << ", not " << expected;
}

TEST(Camera, RaysStartAtTheTopLeft) {
    Camera camera{.position = {1, 2, 3}, .look_at = {1, 2, -7}, .fov = 90};
    expect_near(camera.ray(0, 0, 2).direction, normalize({-2, 1, -1}));
    camera.orthographic = 10;
    expect_near(camera.ray(1, 1, 2).origin, {11, -3, 3});
    expect_near(camera.ray(1, 1, 2).direction, {0, 0, -1});
    camera.look_at = {1, -5, 3};
    expect_near(camera.axes().up, {0, 0, -1});
    expect_near(camera.axes().right, {1, 0, 0});
}

TEST(Camera, FramingFillsThePictureWithTheWholeBox) {
    for (const Box& box : {box_at({-5, 0, 9}, {300, 2, 10}), box_at({}, {1, 90, 1}), box_at({7, 7, 7})}) {
        for (const double aspect : {0.5, 2.0}) {
            const Camera camera = Camera{.fov = 90}.framing(box, aspect);
            const Camera::Axes axes = camera.axes();
            double widest = 0;
            for_each_in(box_at({}, {2, 2, 2}), [&](Int3 side) {
                Vec3 corner;
                for (int i = 0; i < 3; ++i)
                    corner[i] = (side[i] == 0 ? box.min : box.max)[i] - camera.position[i];
                ASSERT_GT(dot(corner, axes.forward), 0);
                const double across =
                    std::max(std::abs(dot(corner, axes.up)), std::abs(dot(corner, axes.right)) / aspect);
                widest = std::max(widest, across / dot(corner, axes.forward));
            });
            EXPECT_NEAR(widest, 0.9, 0.1) << box;
        }
    }
}

TEST(Camera, CheckNamesTheMistake) {
    EXPECT_EQ(message_of(Camera{}.check()), "no error");
    EXPECT_THAT(message_of(Camera{.position = {NAN, 0, 0}}.check()), HasSubstr("finite"));
    EXPECT_THAT(message_of(Camera{.look_at = {}}.check()), HasSubstr("own position"));
    EXPECT_THAT(message_of(Camera{.up = {}}.check()), HasSubstr("up"));
    EXPECT_THAT(message_of(Camera{.fov = 180}.check()), HasSubstr("fov is 180"));
    EXPECT_THAT(message_of(Camera{.orthographic = -1}.check()), HasSubstr("orthographic"));
}

TEST(Sky, SunCrossesFromPlusXToMinusX) {
    expect_near(Sky{6}.sun_direction(), {1, 0, 0});
    expect_near(Sky{12}.sun_direction(), {0, std::sqrt(0.75), 0.5});
    expect_near(Sky{18}.sun_direction(), {-1, 0, 0});
    expect_near(Sky{6, Vec3{0, 3, 4}}.sun_direction(), {0, 0.6, 0.8});
}

TEST(Text, BytesTakeTheLargestUnitThatFits) {
    EXPECT_EQ(format_bytes(1023), "1023 B");
    EXPECT_EQ(format_bytes(1024), "1 KiB");
    EXPECT_EQ(format_bytes(uint64_t{3} << 29), "1.5 GiB");
}

}  // namespace
}  // namespace scree::test
