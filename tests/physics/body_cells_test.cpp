// Splitting and fracture of a body's cells, and rays against them.
#include "physics/rigid/fracture/body_cells.h"

#include <gtest/gtest.h>

#include "core/for_each.h"
#include "physics/rigid/shape/body_ray.h"
#include "support/rng.h"

namespace scree::test {
namespace {

using physics::Blow;
using physics::Parts;

constexpr double kSpeedAfterOneStorey = 56;
constexpr std::array<Int3, 6> kStepsAcrossFaces{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

double usual_strength(MaterialId material) {
    return material == kGlass ? 0.1 : material == kStone ? 0.45 : material == kWood ? 0.6 : 1;
}

void paint_cells(Model& model, const Box& box, MaterialId material) {
    for_each_in(intersect(box, model.cells.box()), [&](Int3 at) {
        model.cells.set(at, Cell::of(material, static_cast<uint16_t>((at.x + at.y + at.z) & 1)));
    });
}

Model block_of(const Box& box, MaterialId material) {
    Model model{*CellGrid::create(box), {Look{{1, 2, 3}}}};
    paint_cells(model, box, material);
    return model;
}

Model without_cells(Model model, const Box& box) {
    paint_cells(model, box, kAir);
    return model;
}

Model hollow_house(MaterialId material) {
    return without_cells(block_of({{-20, 0, -20}, {20, 30, 20}}, material), {{-18, 0, -18}, {18, 28, 18}});
}

std::vector<Box> boxes_of_models(const Parts& parts) {
    std::vector<Box> boxes;
    boxes.reserve(parts.models.size());
    for (const auto& model : parts.models) boxes.push_back(model->cells.box());
    return boxes;
}

/// The number of cells in each face-connected component, by a plain flood fill.
std::vector<size_t> component_sizes(const CellGrid& grid) {
    CellGrid rest = grid;
    std::vector<size_t> sizes;
    for_each_filled(grid, [&](Int3 start, Cell) {
        std::vector<Int3> found;
        const auto take = [&](Int3 at) {
            if (rest.at(at) == Cell{}) return;
            rest.set(at, {});
            found.push_back(at);
        };
        take(start);
        size_t count = 0;
        for (; !found.empty(); ++count) {
            const Int3 at = found.back();
            found.pop_back();
            for (const Int3 step : kStepsAcrossFaces) take(at + step);
        }
        if (count > 0) sizes.push_back(count);
    });
    std::ranges::sort(sizes, std::greater<>());
    return sizes;
}

/// Checks that the parts hold each cell of `whole` once, in tight grids, and gives the size of each model.
std::vector<size_t> expect_partition(const Model& whole, const Parts& parts) {
    CellGrid rest = whole.cells;
    int wrong = 0;
    const auto take = [&](Int3 at, Cell cell) {
        if (cell == Cell{} || rest.at(at) != cell) ++wrong;
        rest.set(at, {});
    };
    std::vector<size_t> sizes;
    for (const auto& model : parts.models) {
        sizes.push_back(0);
        Box tight;
        for_each_filled(model->cells, [&](Int3 at, Cell cell) {
            take(at, cell);
            tight = unite(tight, {at, at + Int3{1, 1, 1}});
            ++sizes.back();
        });
        EXPECT_EQ(model->cells.box(), tight);
        EXPECT_EQ(model->palette, whole.palette);
        EXPECT_GT(sizes.back(), physics::kMaxCrumbCells);
    }
    for (const physics::Crumb& crumb : parts.crumbs) take(crumb.at, crumb.cell);
    EXPECT_EQ(wrong, 0);
    EXPECT_TRUE(rest.tight_box().empty());
    EXPECT_TRUE(std::ranges::is_sorted(sizes, std::greater<>()));
    return sizes;
}

std::vector<size_t> expect_fragments(const Model& whole, const Parts& parts) {
    EXPECT_LE(parts.models.size(), physics::kMaxFragments);
    for (const auto& model : parts.models) EXPECT_EQ(component_sizes(model->cells).size(), 1U);
    return expect_partition(whole, parts);
}

std::optional<Parts> land_on_corner(const Model& model, double speed, uint64_t seed = 0) {
    return physics::fracture_model(model, {to_vec3(model.cells.box().min), {0, 1, 0}, speed, 1, seed},
                                   usual_strength);
}

TEST(SplitModel, CutBeamGivesTwoModelsAndItsTipCrumbles) {
    const Model beam = block_of({{-20, 0, 0}, {20, 2, 2}}, kWood);
    const Model cut = without_cells(without_cells(beam, {{-9, 0, 0}, {-8, 2, 2}}), {{16, 0, 0}, {17, 2, 2}});
    const Parts parts = physics::split_model(beam, cut);
    EXPECT_EQ(boxes_of_models(parts),
              (std::vector<Box>{{{-8, 0, 0}, {16, 2, 2}}, {{-20, 0, 0}, {-9, 2, 2}}}));
    EXPECT_EQ(parts.crumbs.size(), 12U);
    expect_partition(cut, parts);
}

TEST(SplitModel, LoopThatIsCutOnceStaysWhole) {
    const Model loop = without_cells(block_of({{}, {60, 2, 60}}, kWood), {{2, 0, 2}, {58, 2, 58}});
    const Parts parts = physics::split_model(loop, without_cells(loop, {{30, 0, 0}, {32, 2, 2}}));
    EXPECT_EQ(boxes_of_models(parts), std::vector{loop.cells.box()});
}

TEST(SplitModel, FloatingBitsStayWithTheNearestPart) {
    Model model = without_cells(block_of({{}, {40, 9, 4}}, kWood), {{0, 4, 0}, {40, 9, 4}});
    paint_cells(model, {{2, 6, 0}, {3, 7, 1}}, kLamp);
    paint_cells(model, {{32, 6, 0}, {38, 9, 4}}, kLeaves);
    EXPECT_EQ(physics::split_model(model, without_cells(model, {{20, 0, 0}, {21, 1, 1}})).models.size(), 1U);
    const Parts parts = physics::split_model(model, without_cells(model, {{16, 0, 0}, {20, 4, 4}}));
    EXPECT_EQ(boxes_of_models(parts), (std::vector<Box>{{{20, 0, 0}, {40, 9, 4}}, {{}, {16, 7, 4}}}));
    EXPECT_TRUE(parts.crumbs.empty());
}

TEST(SplitModel, RandomRemovalsMatchPlainFloodFill) {
    for (int seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Rng rng(seed);
        Model model = block_of(rng.box_near({{-9, -9, -9}, {9, 9, 9}}, 22), kStone);
        for (int step = 0; step < 4; ++step) {
            Model after = model;
            for (int i = rng.between(1, 12); i > 0; --i)
                paint_cells(after, rng.box_near(model.cells.box(), rng.pick({1, 12})), kAir);
            const Parts parts = physics::split_model(model, after);
            std::vector<size_t> sizes = component_sizes(after.cells);
            std::erase_if(sizes, [](size_t size) { return size <= physics::kMaxCrumbCells; });
            ASSERT_EQ(expect_partition(after, parts), sizes);
            if (parts.models.empty()) break;
            model = *parts.models[0];
        }
    }
}

TEST(Fracture, SmallThingsSurviveAThrowUnlessTheyAreGlass) {
    for (const Box& box : {Box{{}, {6, 6, 6}}, Box{{}, {24, 6, 24}}}) {
        for (const MaterialId material : {kStone, kWood})
            EXPECT_FALSE(land_on_corner(block_of(box, material), 115));
        EXPECT_TRUE(land_on_corner(block_of(box, kGlass), 79));
    }
}

TEST(Fracture, HouseThatDropsOneStoreyBreaksIntoSeveralSlabs) {
    for (const MaterialId material : {kStone, kWood}) {
        const Model house = hollow_house(material);
        const std::optional<Parts> parts = land_on_corner(house, kSpeedAfterOneStorey);
        ASSERT_TRUE(parts);
        const std::vector<size_t> sizes = expect_fragments(house, *parts);
        EXPECT_GE(std::ranges::count_if(sizes, [](size_t size) { return size > 300; }), 8);
        EXPECT_FALSE(parts->crumbs.empty());
        EXPECT_LT(parts->crumbs.size(), 100U);
    }
}

TEST(Fracture, HouseWithstandsAPebbleAndMetalAnything) {
    const Blow pebble{{0, 30, 0}, {0, 1, 0}, 200, 0.001};
    EXPECT_FALSE(physics::fracture_model(hollow_house(kStone), pebble, usual_strength));
    EXPECT_FALSE(land_on_corner(hollow_house(kMetal), 480));
}

TEST(Fracture, PaneGoesBeforeTheWall) {
    Model house = hollow_house(kStone);
    paint_cells(house, {{-8, 8, -20}, {8, 20, -18}}, kGlass);
    EXPECT_EQ(physics::weakest_strength(house, usual_strength), 0.1);
    EXPECT_FALSE(land_on_corner(house, physics::least_breaking_speed(0.1, house.cells.box().size())));
    const std::optional<Parts> parts = land_on_corner(house, 20);
    ASSERT_TRUE(parts);
    EXPECT_GE(parts->models.size(), 3U);
    for (size_t i = 1; i < parts->models.size(); ++i)
        for_each_filled(parts->models[i]->cells, [](Int3, Cell cell) { ASSERT_EQ(cell.material(), kGlass); });
}

TEST(Fracture, RandomBlowsKeepEveryCellAndPartNoMetal) {
    for (uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        Rng rng(seed);
        const Box box{{-13, -5, -3}, {19, 5, 17}};
        Model model = block_of(box, kStone);
        for (int i = 0; i < 200; ++i)
            paint_cells(model, rng.box_near(box, rng.pick({2, 9})),
                        rng.pick({kAir, kAir, kGlass, kWood, kMetal}));
        const auto parts = physics::fracture_model(
            model, {rng.point_in(box), {1, 0, 0}, rng.real(60, 480), 1, seed}, usual_strength);
        ASSERT_TRUE(parts);
        expect_fragments(model, *parts);
        for (const auto& part : parts->models) {
            for_each_filled(part->cells, [&](Int3 at, Cell cell) {
                for (const Int3 step : kStepsAcrossFaces) {
                    if (cell.material() != kMetal || model.cells.at(at + step).material() != kMetal) continue;
                    ASSERT_NE(part->cells.at(at + step), Cell{});
                }
            });
        }
    }
}

TEST(Fracture, FragmentsStopBreaking) {
    std::vector<std::shared_ptr<const Model>> falling{std::make_shared<const Model>(hollow_house(kStone))};
    uint64_t blows = 0;
    for (; !falling.empty() && blows < 200; ++blows) {
        const auto parts = land_on_corner(*falling.back(), kSpeedAfterOneStorey, blows);
        falling.pop_back();
        if (parts) falling.insert(falling.end(), parts->models.begin(), parts->models.end());
    }
    EXPECT_LT(blows, 60U);
}

TEST(BodyRay, PassesMaterialsThatItDoesNotHit) {
    Model model = block_of({{-20, 0, 0}, {20, 4, 4}}, kAir);
    paint_cells(model, {{-18, 0, 0}, {-17, 4, 4}}, kGlass);
    paint_cells(model, {{17, 0, 0}, {20, 4, 4}}, kStone);
    const auto hit = physics::cast_into(model.cells, {-30, 1, 1}, {1, 0, 0}, 100, {kStone});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->cell, (Int3{17, 1, 1}));
    EXPECT_EQ(hit->normal, (Int3{-1, 0, 0}));
    EXPECT_EQ(hit->distance, 47);
    EXPECT_FALSE(physics::cast_into(model.cells, {-30, 1, 1}, {1, 0, 0}, 46, {kStone}));
    EXPECT_FALSE(physics::cast_into(model.cells, {-30, 4, 1}, {1, 0, 0}, 100, {kStone}));
    EXPECT_FALSE(physics::cast_into(model.cells, {20, 1, 1}, {1, 0, 0}, 100, {kStone}));
    EXPECT_EQ(physics::cast_into(model.cells, {18.5, 1, 1}, {1, 0, 0}, 1, {kStone})->normal, Int3{});
}

/// The nearest of `cells` along a ray, by a slab test against each.
std::optional<physics::ModelHit> nearest_by_slab_test(const std::vector<Int3>& cells, Vec3 origin,
                                                      Vec3 direction) {
    std::optional<physics::ModelHit> nearest;
    for (const Int3 cell : cells) {
        physics::ModelHit hit{cell};
        double leaves = 1e9;
        for (int axis = 0; axis < 3; ++axis) {
            const double low = (cell[axis] - origin[axis]) / direction[axis];
            const double high = (cell[axis] + 1 - origin[axis]) / direction[axis];
            leaves = std::min(leaves, std::max(low, high));
            if (std::min(low, high) <= hit.distance) continue;
            hit = {cell, {}, std::min(low, high)};
            hit.normal[axis] = low < high ? -1 : 1;
        }
        if (hit.distance < leaves && (!nearest || hit.distance < nearest->distance)) nearest = hit;
    }
    return nearest;
}

TEST(BodyRay, MatchesSlabTestOfEveryCell) {
    Rng rng(1);
    const Box box{{-21, -13, -5}, {19, 22, 30}};
    Model model{*CellGrid::create(box)};
    for (int i = 0; i < 16; ++i) paint_cells(model, rng.box_near(box, 6), kStone);
    std::vector<Int3> cells;
    for_each_filled(model.cells, [&](Int3 at, Cell) { cells.push_back(at); });
    for (int i = 0; i < 400; ++i) {
        const Vec3 origin = rng.point_in(box, 10);
        const Int3 target = cells[rng.between(0, static_cast<int>(cells.size()))];
        const Vec3 direction = normalize(rng.point_in({target, target + Int3{1, 1, 1}}, 2) - origin);
        const auto expected = nearest_by_slab_test(cells, origin, direction);
        const auto hit = physics::cast_into(model.cells, origin, direction, 1e9, MaterialSet::all());
        ASSERT_EQ(hit.has_value(), expected.has_value());
        if (!hit) continue;
        EXPECT_EQ(hit->cell, expected->cell);
        EXPECT_EQ(hit->normal, expected->normal);
        EXPECT_NEAR(hit->distance, expected->distance, 1e-9);
    }
}

}  // namespace
}  // namespace scree::test
