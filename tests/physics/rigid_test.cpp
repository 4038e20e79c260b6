// Contacts, the solver, and bodies that break off and split.
#include <gmock/gmock.h>

#include "core/tasks.h"
#include "physics/testbed.h"
#include "support/rng.h"

namespace scree::test {
namespace {

class Rigid : public testing::Test, protected Testbed {};

Rotation random_rotation(Rng& rng) {
    const Vec3 axis = normalize(rng.point_in({{-4, -4, -4}, {4, 4, 4}}));
    return Rotation::about(axis, rng.real(0, 6.28));
}

/// A cube with some corners cut off.
std::shared_ptr<const Model> random_rock(Rng& rng, int side) {
    std::array<Vec3, 5> cuts;
    for (Vec3& cut : cuts) cut = normalize(rng.point_in({{-4, -4, -4}, {4, 4, 4}}));
    return model_of({{}, {side, side, side}}, kStone, [&](Int3 at) {
        const Vec3 arm = to_vec3(at) - Vec3{1, 1, 1} * (side / 2.0 - 0.5);
        return std::ranges::all_of(cuts, [&](Vec3 cut) { return dot(arm, cut) < 0.35 * side; });
    });
}

void drop_heap(Testbed& bed, int count, Vec3 middle = {}) {
    Rng rng(4);
    for (int i = 0; i < count; ++i) {
        const Int3 place{i % 5 - 2, i / 25, i / 5 % 5 - 2};
        const auto model = random_rock(rng, 4 + i % 3);
        bed.add({.model = model,
                 .position = middle + to_vec3(place * 9) + Vec3{0, 6, 0},
                 .rotation = random_rotation(rng)});
    }
}

double upright(const Body& body) { return (body.rotation * Vec3{0, 1, 0}).y; }

TEST_F(Rigid, AStackOfTenStandsAndSleeps) {
    Rng rng(1);
    for (int i = 0; i < 10; ++i) {
        const Vec3 at{rng.real(-0.5, 0.5), 4.1 + 8.1 * i, rng.real(-0.5, 0.5)};
        add({.model = cuboid({8, 8, 8}),
             .position = at,
             .rotation = Rotation::about({0, 1, 0}, rng.real(-0.2, 0.2))});
    }
    EXPECT_TRUE(settle(900));
    EXPECT_LT(length(body(9).position - Vec3{0, 75.6, 0}), 1.5);
}

TEST_F(Rigid, ARingDropsOverAPostOfJustItsSize) {
    paint({{-2, 0, -2}, {2, 24, 2}}, Phase::kSolid);
    const auto is_rim = [](Int3 at) { return !Box{{2, 0, 2}, {6, 2, 6}}.contains(at); };
    add({.model = model_of({{}, {8, 2, 8}}, kStone, is_rim), .position = {0, 34, 0}});
    EXPECT_TRUE(settle(300));
    EXPECT_NEAR(body(0).position.y, 1, 0.1);
}

TEST_F(Rigid, AHeavyBlockRestsOnFourSmallCubes) {
    for (const Vec3 at : {Vec3{-10, 1, -10}, {10, 1, -10}, {-10, 1, 10}, {10, 1, 10}})
        add({.model = cuboid({2, 2, 2}), .position = at});
    add({.model = cuboid({31, 31, 31}), .position = {0, 22, 0}});
    EXPECT_TRUE(settle(600));
    EXPECT_NEAR(body(4).position.y, 17.5, 0.4);
}

TEST_F(Rigid, NothingIsShotOrRammedThroughAThinWall) {
    paint({{60, 0, -3000}, {61, 400, 3000}}, Phase::kSolid);
    Rng rng(2);
    for (int i = 0; i < 90; ++i) {
        const auto model =
            i % 4 == 0 ? cuboid({1, 1, 1}) : (i % 4 == 1 ? cuboid({1, 1, 9}) : random_rock(rng, 6));
        const Vec3 start{rng.real(0, 8), 40, 40.0 * (i - 45)};
        const Rotation turn = random_rotation(rng);
        if (i % 3 == 0) {
            add({.model = model,
                 .position = start,
                 .rotation = turn,
                 .velocity = {kMaxSpeed, 0, 0},
                 .spin = {3, 9, 5}});
            continue;
        }
        add({.model = cuboid({12, 12, 12}), .position = start, .velocity = {kMaxSpeed, 0, 0}});
        add({.model = model, .position = {53, start.y, start.z}, .rotation = turn, .asleep = i % 3 == 1});
    }
    world().watch_sleepers(false);
    run(60);
    for (const Body& one : state().bodies) EXPECT_LT(one.position.x, 60) << one.id;
}

TEST_F(Rigid, AHeapResumesExactlyWhateverTheIdsAre) {
    drop_heap(*this, 60);
    join({.kind = JointKind::kRope, .a = 30, .b = 31, .at = body(29).position, .to = body(30).position});
    for (const int ticks : {3, 40, 120}) {
        run(ticks);
        Testbed resumed;
        resumed.resume_from(*this);
        MoverState renamed = state();
        for (Body& one : renamed.bodies) one.id = 1000 - one.id;
        must(resumed.world().restore(renamed));
        for (Testbed* bed : {&resumed, static_cast<Testbed*>(this)}) {
            if (ticks > 100) bed->world().blast({10, 0, 10}, 8);
            bed->run(30);
        }
        EXPECT_EQ(resumed.hash(), hash()) << ticks;
    }
}

/// One of all that can happen to bodies between two ticks.
void change_at_random(Testbed& bed, Rng& rng) {
    const auto pick = [&] { return bed.body(rng.between(0, static_cast<int>(bed.state().bodies.size()))); };
    const Body one = pick();
    const Body other = pick();
    const Vec3 point = rng.point_in({{-20, -2, -20}, {20, 6, 20}});
    const auto kind = static_cast<JointKind>(rng.between(0, 5));
    const int choice = rng.between(0, 8);
    if (choice == 0) bed.world().blast(point, 5);
    if (choice == 1) bed.world().apply(physics::RemoveBody{one.id});
    if (choice == 2)
        must(bed.world().replace_model(one.id, {cuboid({2, 4, 4}), model_of({{2, 0, 0}, {4, 4, 4}}, kWood)}));
    if (choice == 3) bed.world().apply(physics::SetBody{one.id, {.velocity = point, .kinematic = false}});
    if (choice == 4)
        bed.world().apply(physics::PushBody{one.id, point * 1e4, {}, one.position + Vec3{1, 0, 0}});
    if (choice == 5 && one.id != other.id)
        bed.world().apply(physics::AddJoint{
            {.kind = kind, .a = one.id, .b = other.id, .at = one.position, .break_force = 1e6}});
    if (choice < 6) return;
    const Box box = rng.box_near({{-20, -4, -20}, {20, 2, 20}}, 10);
    bed.paint(box, rng.pick({Phase::kGas, Phase::kPowder, Phase::kLiquid, Phase::kSolid}));
    bed.world().wake(box);
}

TEST_F(Rigid, RandomChangesResumeExactlyAtAnyTick) {
    drop_heap(*this, 40);
    spawn({30, 0, 0});
    world().watch_sleepers(false);
    for (uint64_t round = 0; round < 80; ++round) {
        Testbed resumed;
        resumed.world().watch_sleepers(false);
        resumed.resume_from(*this);
        for (Testbed* bed : {&resumed, static_cast<Testbed*>(this)}) {
            Rng rng(round);
            change_at_random(*bed, rng);
            bed->run(rng.pick({1, 3, 10, 60}));
        }
        ASSERT_EQ(resumed.hash(), hash()) << round;
        ASSERT_EQ(resumed.player().position, player().position) << round;
    }
}

TEST_F(Rigid, AHollowTowerTopplesOntoRoughGroundAndSleeps) {
    Rng rng(3);
    for (int i = 0; i < 300; ++i) paint(rng.box_near({{40, -2, -20}, {260, 2, 80}}, 8), Phase::kSolid);
    paint({{0, 0, 0}, {20, 30, 64}}, Phase::kSolid);
    const Box tower{{0, 30, 0}, {64, 230, 64}};
    const auto is_wall = [](Int3 at) { return std::min({at.x, at.z, 63 - at.x, 63 - at.z}) < 2; };
    must(world().add_piece({.model = model_of(tower, kStone, is_wall), .position = tower.center()}));
    EXPECT_TRUE(settle(900));
    EXPECT_LT(upright(body(0)), 0.2);
    EXPECT_NEAR(body(0).position.y, 39, 7);
}

TEST_F(Rigid, ThreadsChangeNothingAndNeverBlock) {
    Testbed threaded;
    threaded.world().bodies().set_threads(8);
    world().bodies().set_threads(1);
    const uint64_t blocked = blocking_calls();
    for (Testbed* bed : {&threaded, static_cast<Testbed*>(this)}) {
        drop_heap(*bed, 400);
        bed->run(90);
    }
    EXPECT_EQ(threaded.hash(), hash());
    EXPECT_EQ(blocking_calls(), blocked);
    EXPECT_EQ(hash(), 0x98f59a0d8c39fce6) << "it should be the same with every compiler";
}

TEST_F(Rigid, AHeapSleepsAtTheEdgeOfTheLargestWorld) {
    drop_heap(*this, 50, {1'999'999'000, 0, -1'999'999'000});
    EXPECT_TRUE(settle(900));
    for (const Body& one : state().bodies)
        EXPECT_THAT(one.position.y, testing::AllOf(testing::Gt(0.5), testing::Lt(14)));
}

TEST_F(Rigid, ItFallsWhenItsGroundGoesJustBeforeItSleeps) {
    for (int ticks = 20; ticks < 34; ++ticks) {
        Testbed bed;
        bed.add({.model = cuboid({4, 4, 4}), .position = {8, 2, 8}});
        bed.run(ticks);
        bed.paint({{0, -10, 0}, {16, 0, 16}}, Phase::kGas);
        EXPECT_TRUE(bed.settle(200));
        EXPECT_NEAR(bed.body(0).position.y, -8, 0.1) << ticks;
    }
}

TEST_F(Rigid, AnUnwatchedSleeperNeedsNoTilesUntilItIsWoken) {
    world().watch_sleepers(false);
    for (const double y : {2, 6}) add({.model = cuboid({4, 4, 4}), .position = {8, y, 8}});
    ASSERT_TRUE(settle(200));
    run(6);
    EXPECT_TRUE(world().tiles_needed(5).empty());
    EXPECT_TRUE(state().contacts.awake.pairs.empty());
    const Box pit{{0, -10, 0}, {16, 0, 16}};
    paint(pit, Phase::kGas);
    world().wake(pit);
    EXPECT_TRUE(settle(300));
    EXPECT_NEAR(body(1).position.y, -4, 0.2);
}

TEST_F(Rigid, RemovingABodyDropsWhatItBore) {
    for (const double y : {2, 6, 10}) add({.model = cuboid({4, 4, 4}), .position = {8, y, 8}});
    add({.model = cuboid({4, 4, 4}), .position = {40, 2, 8}});
    ASSERT_TRUE(settle(200));
    world().apply(physics::RemoveBody{1});
    EXPECT_TRUE(body(2).asleep);
    EXPECT_TRUE(settle(200));
    EXPECT_NEAR(body(1).position.y, 6, 0.2);
}

TEST_F(Rigid, MassAndInertiaFollowTheMaterials) {
    Model hammer{must(CellGrid::create({{-3, 5, 60}, {17, 7, 62}}))};
    for_each_in(hammer.cells.box(),
                [&](Int3 at) { hammer.cells.set(at, Cell::of(at.x < 7 ? kWood : kMetal)); });
    const auto shape = must(physics::BodyShape::of(hammer, MaterialTable::built_in()));
    EXPECT_DOUBLE_EQ(shape.mass_of({}), 40 * (550 + 7800) / 512.0);
    EXPECT_NEAR(shape.by_materials.center.x, 5.0 * (7800 - 550) / (7800 + 550), 1e-4);
    EXPECT_DOUBLE_EQ(shape.mass_of({.density = 512}), 80);
    EXPECT_NEAR(shape.distribution_of({.density = 512}).inertia.y.y, (20 * 20 + 2 * 2) / 12.0, 1e-4);
}

TEST_F(Rigid, ItLiesOnSmoothTerrainByItsFaceAndIsNotShotThroughIt) {
    set_smooth([](Vec3 at) { return length(at - Vec3{0, -10, 0}) - 30; });
    add({.model = cuboid({24, 2, 24}), .position = {0, 26, 0}});
    EXPECT_TRUE(settle(600));
    EXPECT_NEAR(body(0).position.y, 21, 0.2);
    set_smooth([](Vec3 at) { return std::abs(at.y - 20) - 1; });
    add({.model = cuboid({3, 3, 3}), .position = {60, 63, 0}, .velocity = {0, -kMaxSpeed, 0}});
    EXPECT_TRUE(settle(600));
    EXPECT_NEAR(body(1).position.y, 22.5, 0.1);
}

TEST_F(Rigid, PowderBearsItAndNeverLiftsIt) {
    paint({{-50, 0, -50}, {50, 20, 50}}, Phase::kPowder);
    add({.model = cuboid({6, 6, 6}, kMetal), .position = {0, 25, 0}});
    add({.model = cuboid({6, 6, 6}), .position = {20, 40, 0}, .velocity = {0, -110, 0}});
    EXPECT_TRUE(settle(300));
    EXPECT_NEAR(body(0).position.y, 23, 0.1);
    EXPECT_THAT(body(1).position.y, testing::AllOf(testing::Gt(12), testing::Lt(21)));
    for (int y = 21; y < 40; ++y) {
        paint({{-50, 0, -50}, {50, y, 50}}, Phase::kPowder);
        run(10);
    }
    EXPECT_NEAR(body(0).position.y, 23, 0.15);
}

TEST_F(Rigid, WoodFloatsAndSleepsAndStoneSinks) {
    paint({{-50, 0, -50}, {50, 20, 50}}, Phase::kLiquid);
    add({.model = cuboid({16, 4, 16}, kWood),
         .position = {0, 26, 0},
         .rotation = Rotation::about({1, 0, 0}, 0.6)});
    add({.model = cuboid({6, 6, 6}, kWood), .position = {-30, 10, 0}, .spin = {1, 0, 2}});
    add({.model = cuboid({6, 6, 6}), .position = {30, 26, 0}});
    EXPECT_TRUE(settle(2000));
    EXPECT_NEAR(body(0).position.y, 20 + 2 - 4 * 0.55, 0.15);
    EXPECT_GT(upright(body(0)), 0.999);
    EXPECT_NEAR(body(1).position.y, 19.7, 0.5);
    EXPECT_NEAR(body(2).position.y, 3, 0.1);
}

TEST_F(Rigid, AFloodLiftsACrateThatHasNoLiquidInIt) {
    add({.model = cuboid({8, 4, 8}, kWood), .position = {0, 2, 0}});
    ASSERT_TRUE(settle(100));
    paint({{-50, 0, -50}, {50, 3, 50}}, Phase::kLiquid);
    paint({{-4, 0, -4}, {4, 4, 4}}, Phase::kGas);
    EXPECT_TRUE(settle(600));
    EXPECT_NEAR(body(0).position.y, 2.8, 0.15);
}

TEST_F(Rigid, APieceStaysOnItsStumpEvenWhileItsCellsAreStillInTheTiles) {
    const Box tower{{0, 8, 0}, {6, 108, 6}};
    paint({{0, 0, 0}, tower.max}, Phase::kSolid);
    add({.model = cuboid({2, 2, 2}), .position = {3, 109, 3}});
    run(10);
    paint(tower, Phase::kGas);
    const BodyId id = must(world().add_piece({.model = model_of(tower, kStone), .position = tower.center()}));
    EXPECT_EQ(id, physics::kFirstPieceId);
    for (int tick = 0; tick < 200; ++tick) {
        run(1);
        ASSERT_LT(length(body(1).position - tower.center()), 0.15) << tick;
    }
    EXPECT_TRUE(world().at_rest());
}

TEST_F(Rigid, ATreeStandsIfItIsBalancedAndTopplesIfNot) {
    for (const int lean : {0, 5}) {
        const Vec3 crown{2.0 + lean, 70, 2.0 + 100 * lean};
        const Box trunk{{0, 4, 100 * lean}, {4, 70, 100 * lean + 4}};
        paint({{0, 0, trunk.min.z}, {4, 4, trunk.max.z}}, Phase::kSolid);
        const auto tree =
            model_of({trunk.min - Int3{20, 0, 20}, trunk.max + Int3{20, 20, 20}}, kWood, [&](Int3 at) {
                return trunk.contains(at) || length(to_vec3(at) + Vec3{0.5, 0.5, 0.5} - crown) < 12;
            });
        must(world().add_piece({.model = tree, .position = tree->cells.tight_box().center()}));
    }
    EXPECT_TRUE(settle(1200));
    EXPECT_GT(upright(body(0)), 0.9999);
    EXPECT_LT(upright(body(1)), 0.3);
}

TEST_F(Rigid, PartsStayWhereTheirCellsWereAndGoOnWithTheMotion) {
    const BodyId id =
        add({.model = cuboid({20, 2, 2}), .position = {0, 50, 0}, .velocity = {5, 0, 0}, .spin = {0, 1, 2}});
    add({.model = cuboid({2, 2, 2}), .position = {40, 1, 0}});
    run(10);
    const physics::ModelTransform before = world().bodies().world_from_model(body(0));
    const Vec3 far_end = before.to_world({16, 1, 1});
    const Vec3 velocity = world().bodies().velocity_at(0, far_end);
    join({.kind = JointKind::kBall, .a = id, .at = far_end});
    EXPECT_THAT(message_of(world().replace_model(id, {cuboid({2, 2, 2}), model_of({{}, {2, 2, 2}}, kAir)})),
                testing::HasSubstr("no cells"));
    const std::vector<BodyId> ids =
        must(world().replace_model(id, {cuboid({8, 2, 2}), model_of({{12, 0, 0}, {20, 2, 2}}, kStone)}));
    EXPECT_THAT(ids, testing::ElementsAre(id, body(2).id));
    EXPECT_LT(length(body(0).position - before.to_world({4, 1, 1})), 1e-9);
    EXPECT_LT(length(body(2).position - far_end), 1e-9);
    EXPECT_LT(length(body(2).velocity - velocity), 1e-4);
    EXPECT_EQ(state().joints.at(0).a, ids[1]);
    EXPECT_LT(length(state().joints[0].at - far_end), 1e-9);
    must(world().replace_model(ids[1], {}));
    EXPECT_EQ(state().bodies.size(), 2);
    EXPECT_TRUE(state().joints.empty());
}

TEST_F(Rigid, NewMaterialsWakeNothingAndNewCellsDo) {
    const BodyId id = add({.model = cuboid({6, 6, 6}, kWood), .position = {0, 3, 0}});
    add({.model = cuboid({4, 4, 4}), .position = {0, 8, 0}});
    ASSERT_TRUE(settle(200));
    const auto hull = world().bodies().frame_of(body(0)).shape->hull;
    must(world().replace_model(id, {cuboid({6, 6, 6}, kBurningWood)}));
    EXPECT_TRUE(world().at_rest());
    EXPECT_EQ(world().bodies().frame_of(body(0)).shape->hull, hull);
    must(world().replace_model(id, {cuboid({6, 3, 6}, kBurningWood)}));
    EXPECT_TRUE(settle(200));
    EXPECT_NEAR(body(1).position.y, 5, 0.2);
}

TEST_F(Rigid, ALandingIsAnImpactAndRestIsNot) {
    const BodyId id = add({.model = cuboid({4, 4, 4}), .position = {0, 42, 0}, .density = 512});
    std::vector<physics::Impact> impacts;
    for (int tick = 0; tick < 150; ++tick) {
        run(1);
        impacts.insert(impacts.end(), world().impacts().begin(), world().impacts().end());
    }
    ASSERT_THAT(impacts.size(), testing::AnyOf(1, 2));
    const double speed = std::sqrt(2 * physics::kGravity * 40);
    EXPECT_EQ(impacts[0].body, id);
    EXPECT_NEAR(impacts[0].speed, speed, 3);
    EXPECT_NEAR(impacts[0].normal.y, 1, 1e-3);
    EXPECT_NEAR(impacts.back().point.y, 0, 0.2);
    EXPECT_NEAR(impacts[0].impulse + (impacts.size() > 1 ? impacts[1].impulse : 0), 64 * speed, 6.4 * speed);
}

TEST_F(Rigid, ABlastThrowsACrateOutOfItsCrater) {
    add({.model = cuboid({6, 6, 6}, kMetal), .position = {16, 3, 0}, .density = 500});
    add({.model = cuboid({6, 6, 6}), .position = {-40, 3, 0}});
    run(40);
    paint({{-16, -8, -16}, {16, 0, 16}}, Phase::kGas);
    world().blast({}, 16);
    EXPECT_TRUE(body(1).asleep);
    EXPECT_TRUE(settle(600));
    EXPECT_NEAR(body(0).position.x - 16, 28, 10);
}

TEST_F(Rigid, ADamagedStateIsRefused) {
    drop_heap(*this, 30);
    join({.kind = JointKind::kBall, .a = 1, .at = body(0).position});
    run(40);
    const std::array<std::function<void(MoverState&)>, 6> damages{
        [](MoverState& bad) { bad.contacts.awake.pairs.at(0).b = 30; },
        [](MoverState& bad) { bad.contacts.awake.pairs.at(0).first = ~0U; },
        [](MoverState& bad) { bad.contacts.awake.points.at(0).impulse = NAN; },
        [](MoverState& bad) { bad.bodies[0].next_in_island = 30; },
        [](MoverState& bad) { bad.joints[0].body_a = kNoBody; },
        [](MoverState& bad) { bad.joints[0].frame_a.w = 3; }};
    const uint64_t before = hash();
    for (const auto& damage : damages) {
        MoverState bad = state();
        damage(bad);
        EXPECT_FALSE(world().restore(bad));
    }
    EXPECT_EQ(hash(), before);
}

}  // namespace
}  // namespace scree::test
