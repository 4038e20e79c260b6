// How loose materials behave.
#include "sim/tank.h"

namespace scree::test {
namespace {

// Counted from the middle of the world.
Vec3 center_of_mass(const DenseWorld& cells, MaterialId material) {
    Vec3 sum;
    double count = 0;
    for_each_in(cells.bounds(), [&](Int3 cell) {
        if (cells.material_at(cell) != material) return;
        sum = sum + to_vec3(cell) + Vec3{0.5, 0.5, 0.5} - cells.bounds().center();
        ++count;
    });
    return sum * (1 / count);
}

// Quarter turns about the y axis.
Box turned(Box box, int turns) {
    for (; turns > 0; --turns) box = {{box.min.z, box.min.y, -box.max.x}, {box.max.z, box.max.y, -box.min.x}};
    return box;
}

Vec3 turned_back(Vec3 point, int turns) {
    for (; turns > 0; --turns) point = {-point.z, point.y, point.x};
    return point;
}

TEST(Sand, FreeGrainDropsOneCellATickAlsoAtWalls) {
    Device device = make_device();
    for (const Box& bounds : {box_at({}, {16, 24, 16}), box_at({-5, -9, 1'000'000'003}, {13, 21, 11}),
                              box_at({7, 1, 8}, {1, 20, 1})}) {
        Tank tank(device, bounds);
        std::vector<Int3> grains;
        for_each_in(box_at({}, {3, 1, 3}), [&](Int3 third) {
            const Int3 last = bounds.size() - Int3{1, 1, 1};
            grains.push_back(bounds.min + Int3{last.x * third.x / 2, last.y, last.z * third.z / 2});
            tank.world.edit(place(box_at(grains.back()), kSand));
        });
        const uint64_t count = done(tank.world.count()).cells;
        // A new grain may wait one tick for the blocks to line up with it.
        done(tank.simulation.step());
        const int start = done(tank.world.count()).bounds.min.y;
        ASSERT_GE(start, bounds.max.y - 2);
        for (int tick = 1; tick < bounds.size().y + 2; ++tick) {
            done(tank.simulation.step());
            const DenseWorld cells(tank.world);
            ASSERT_EQ(cells.count(bounds).cells, count);
            for (const Int3 grain : grains) {
                ASSERT_EQ(cells.material_at({grain.x, std::max(start - tick, bounds.min.y), grain.z}), kSand)
                    << "from " << grain << ", in tick " << tick;
            }
        }
    }
}

TEST(Sand, ColumnSlumpsIntoACenteredPile) {
    Device device = make_device();
    Tank tank(device, box_at({}, {32, 40, 32}));
    tank.world.edit(place(box_at({13, 6, 13}, {6, 32, 6}), kSand));
    ASSERT_TRUE(done(tank.simulation.step_until_rest(2000)));
    const DenseWorld cells(tank.world);
    EXPECT_EQ(cells.count(cells.bounds()).materials[kSand], 6U * 32 * 6);
    EXPECT_EQ(count_pairs(cells, kSand, -kUp, kAir), 0);
    for (const Int3 side : kFaces) {
        if (side.y != 0) continue;
        EXPECT_EQ(count_pairs(cells, kSand, side - kUp, kAir), 0) << "a step of two toward " << side;
    }
    EXPECT_GE(cells.count(cells.bounds()).bounds.max.y, 7) << "sand must not level out";
    EXPECT_NEAR(center_of_mass(cells, kSand).x, 0, 0.5);
    EXPECT_NEAR(center_of_mass(cells, kSand).z, 0, 0.5);
}

TEST(Sand, SinksAndLiftsTheWater) {
    Device device = make_device();
    Tank tank(device, box_at({}, {16, 32, 16}));
    tank.world.edit(place(box_at({}, {16, 8, 16}), kWater));
    tank.world.edit({.shape = box_at({4, 20, 4}, {8, 8, 8}), .material = kSand, .color = Rgb{9, 9, 9}});
    done(tank.simulation.step(400));
    const DenseWorld cells(tank.world);
    EXPECT_EQ(cells.count(cells.bounds()).materials[kSand], 512U);
    EXPECT_EQ(cells.count(cells.bounds()).materials[kWater], 2048U);
    EXPECT_EQ(count_pairs(cells, kSand, -kUp, kWater), 0);
    EXPECT_GT(cells.count(box_at({0, 9, 0}, {16, 1, 16})).materials[kWater], 128U);
    int miscolored = 0;
    for_each_in(cells.bounds(), [&](Int3 cell) {
        if (cells.at(cell).look.has_value() != (cells.material_at(cell) == kSand)) ++miscolored;
    });
    EXPECT_EQ(miscolored, 0) << "paint moves with its grain";
}

TEST(Sand, FallsWhenItsSupportOneBrickBelowIsDugOut) {
    Device device = make_device();
    for (const int width : {1, 8, 16}) {
        Tank tank(device, box_at({}, {width, 24, width}));
        const Box support = box_at({0, 7, 0}, {width, 1, width});
        tank.world.edit(place(support, kStone));
        tank.world.edit(place(box_at({0, 8, 0}, {width, 8, width}), kSand));
        done(tank.simulation.step(40));
        ASSERT_TRUE(done(tank.simulation.activity()).at_rest);
        done(tank.simulation.step(40));

        tank.world.edit(erase(support));
        EXPECT_FALSE(done(tank.simulation.activity()).at_rest);
        EXPECT_TRUE(done(tank.simulation.step_until_rest(200)));
        EXPECT_EQ(done(tank.world.count(box_at({}, {width, 7, width}))).cells, 7U * width * width);
        EXPECT_EQ(done(tank.world.count()).cells, 8U * width * width);
    }
}

TEST(Lava, BecomesStoneOnlyWhereItSharesAFaceWithWater) {
    Device device = make_device();
    // The lava lies at a brick's corner, so that half of its neighbors are in other bricks.
    const Int3 lava{8, 8, 7};
    Tank tank(device, box_at({}, {16, 16, 16}));
    for_each_in(box_at({-1, -1, -1}, {3, 3, 3}), [&](Int3 offset) {
        if (offset == Int3{}) return;
        tank.world.edit(place(tank.world.bounds(), kSoil));
        tank.world.edit(place(box_at(lava), kLava));
        tank.world.edit(place(box_at(lava + offset), kWater));
        EXPECT_TRUE(done(tank.simulation.step_until_rest(16)));
        const Census census = done(tank.world.count());
        EXPECT_EQ(census.materials[length(to_vec3(offset)) == 1 ? kStone : kLava], 1U) << offset;
        EXPECT_EQ(census.materials[kWater], 1U);
    });
}

TEST(Lava, QuenchedLakeKeepsItsCellsAndTouchesNoWater) {
    Device device = make_device();
    Tank tank(device, box_at({}, {16, 24, 16}));
    tank.world.edit(place(box_at({}, {16, 8, 16}), kLava));
    tank.world.edit(place(box_at({0, 12, 0}, {16, 4, 16}), kWater));
    done(tank.simulation.step(200));
    const DenseWorld cells(tank.world);
    const MaterialCounts counts = cells.count(cells.bounds()).materials;
    EXPECT_EQ(counts[kWater], 1024U);
    EXPECT_EQ(counts[kLava] + counts[kStone], 2048U);
    EXPECT_GE(counts[kStone], 256U);
    EXPECT_GT(counts[kLava], 0U);
    for (const Int3 face : kFaces) EXPECT_EQ(count_pairs(cells, kLava, face, kWater), 0) << face;
}

TEST(Materials, AGamesOwnRowsMoveAndReact) {
    constexpr MaterialId kCork = kFirstGameMaterial;
    constexpr MaterialId kSalt = kLastGameMaterial;
    WorldDesc desc{.bounds = box_at({}, {8, 24, 8})};
    desc.materials.materials.push_back({kCork, "cork", Phase::kPowder, 240});
    desc.materials.materials.push_back({kSalt, "salt", Phase::kPowder, 2200});
    desc.materials.reactions.push_back(
        {.a = kSalt, .b = kGrass, .a_becomes = kAir, .b_becomes = kSoil, .chance = 0.5});
    Device device = make_device();
    World world = must(World::create(device, desc));
    Simulation simulation = must(Simulation::create(world));
    const auto layers = [](int y, int count) { return box_at({0, y, 0}, {8, count, 8}); };
    world.edit(place(layers(0, 8), kGrass));
    world.edit(place(layers(8, 4), kWater));
    world.edit(place(layers(12, 1), kCork));
    done(simulation.step(40));
    EXPECT_EQ(done(world.count(layers(12, 1))).materials[kCork], 64U);

    world.edit(erase(layers(8, 16)));
    world.edit(place(layers(8, 2), kSalt));
    EXPECT_TRUE(done(simulation.step_until_rest(400)));
    EXPECT_EQ(done(world.count(layers(7, 1))).materials[kSoil], 64U);
    EXPECT_EQ(done(world.count()).materials[kSalt], 64U);
}

TEST(Walls, SitAtTheStatedSize) {
    Device device = make_device();
    for (const Box& bounds :
         {box_at({}, {5, 21, 3}), box_at({-6, -3, 7}, {11, 19, 1}), box_at({1, 1, 1}, {1, 18, 9})}) {
        for (const MaterialId material : {kSand, kWater}) {
            SCOPED_TRACE(testing::Message() << bounds << ", material " << int{material});
            Tank tank(device, bounds);
            const Int3 size = bounds.size();
            const Box top{bounds.min + kUp * 7, bounds.max};
            tank.world.edit(place(top, material));
            done(tank.simulation.step(80));
            EXPECT_EQ(done(tank.world.count()).materials[material], top.volume());
            const Box floor = box_at(bounds.min, {size.x, 4, size.z});
            EXPECT_EQ(done(tank.world.count(floor)).cells, floor.volume());
        }
    }
}

TEST(Walls, HoldEverythingInAWorldOneCellHigh) {
    Device device = make_device();
    Tank tank(device, box_at({-3, 5, 0}, {13, 1, 10}));
    tank.world.edit(place(box_at({-3, 5, 0}, {3, 1, 10}), kSand));
    tank.world.edit(place(box_at({6, 5, 0}, {4, 1, 10}), kWater));
    done(tank.simulation.step(60));
    EXPECT_EQ(done(tank.world.count(box_at({-3, 5, 0}, {3, 1, 10}))).materials[kSand], 30U);
    EXPECT_EQ(done(tank.world.count()).materials[kWater], 40U);
}

// Runs `build` in four rotations, and expects `material` to end alike in each.
template <class Build>
void expect_alike_when_turned(Device& device, MaterialId material, Build build) {
    constexpr int kSeeds = 5;  // One run strays by up to a cell; the mean shows a bias.
    std::array<Vec3, 4> centers{};
    std::array<double, 4> counts{};
    for (int run = 0; run < 4 * kSeeds; ++run) {
        const int turns = run % 4;
        Tank tank(device, box_at({-12, 0, -12}, {24, 20, 24}), run);
        build([&](const Box& part, MaterialId what) { tank.world.edit(place(turned(part, turns), what)); });
        done(tank.simulation.step(64));
        const DenseWorld cells(tank.world);
        centers[turns] =
            centers[turns] + turned_back(center_of_mass(cells, material), turns) * (1.0 / kSeeds);
        counts[turns] += static_cast<double>(cells.count(cells.bounds()).materials[material]);
    }
    const Vec3 mean = (centers[0] + centers[1] + centers[2] + centers[3]) * 0.25;
    const double mean_count = (counts[0] + counts[1] + counts[2] + counts[3]) / 4;
    for (int turns = 0; turns < 4; ++turns) {
        EXPECT_LT(length(centers[turns] - mean), 0.75) << centers[turns] << " after " << turns << " turns";
        EXPECT_NEAR(counts[turns], mean_count, mean_count * 0.2) << "after " << turns << " turns";
        // Each scene is its own mirror image in z.
        EXPECT_NEAR(centers[turns].z, 0, 0.75) << "after " << turns << " turns";
    }
}

TEST(Symmetry, PoursAreAlikeInFourRotations) {
    Device device = make_device();
    for (const MaterialId material : {kSand, kWater}) {
        SCOPED_TRACE(int{material});
        expect_alike_when_turned(device, material, [&](const auto& add) {
            add(box_at({5, 0, -12}, {7, 6, 24}), kStone);
            add(box_at({-1, 7, -4}, {8, 12, 8}), material);
        });
    }
}

TEST(Symmetry, QuenchIsAlikeInFourRotations) {
    Device device = make_device();
    expect_alike_when_turned(device, kStone, [](const auto& add) {
        add(box_at({-12, 0, -12}, {11, 6, 24}), kLava);
        add(box_at({1, 0, -12}, {11, 8, 24}), kWater);
    });
}

}  // namespace
}  // namespace scree::test
