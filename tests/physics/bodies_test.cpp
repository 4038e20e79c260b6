#include <gmock/gmock.h>
#include <scree/scene.h>

#include "core/for_each.h"
#include "physics/yard.h"

namespace scree::test {
namespace {

/// A box, with a square hole from top to bottom if `rim` is less than half its width.
std::shared_ptr<const Model> block(Int3 size, MaterialId material, int rim = 99) {
    CellGrid cells = must(CellGrid::create({{}, size}));
    for_each_in(cells.box(), [&](Int3 at) {
        if (std::min({at.x, at.z, size.x - 1 - at.x, size.z - 1 - at.z}) < rim)
            cells.set(at, Cell::of(material));
    });
    return std::make_shared<const Model>(std::move(cells));
}

class Bodies : public Yard {
protected:
    void add(const Body& body) { must(engine_.physics().add_body(body)); }
    Vec3 position(size_t index) { return engine_.physics().bodies().at(index).position; }
};

TEST_F(Bodies, ARingDropsOverAPostAndABlockStaysOnIt) {
    for (const int x : {20, 60}) place({{x - 3, kFloor, 45}, {x + 3, 28, 51}});
    add({.model = block({14, 2, 14}, kStone, 2), .position = {20, 40, 48}});
    add({.model = block({14, 2, 14}, kStone), .position = {60, 40, 48}});
    EXPECT_TRUE(must(engine_.run_until_rest(600)));
    EXPECT_LT(length(position(0) - Vec3{20, kFloor + 1, 48}), 0.5);
    EXPECT_NEAR(position(1).y, 29, 0.3);
}

TEST_F(Bodies, TheyCollideWithEachOtherByTheirCells) {
    add({.model = block({6, 12, 6}, kStone), .position = {48, kFloor + 6, 48}});
    add({.model = block({16, 2, 16}, kStone, 2), .position = {48, 30, 48}});
    add({.model = block({4, 4, 4}, kStone), .position = {48, 40, 48}});
    must(engine_.run(300));
    EXPECT_NEAR(position(1).y, kFloor + 1, 0.3);
    EXPECT_NEAR(position(2).y, kFloor + 14, 0.4);
}

TEST_F(Bodies, AFastOneDoesNotPassAThinWall) {
    place({{60, 0, 0}, {61, 64, kSide}});
    add({.model = block({3, 3, 3}, kStone), .position = {20, 30, 48}, .velocity = {400, 0, 0}});
    must(engine_.run(60));
    EXPECT_LT(position(0).x, 60);
}

TEST_F(Bodies, WoodFloatsAndStoneSinks) {
    place({{20, kFloor, 38}, {54, 32, 58}});
    place({{22, kFloor, 40}, {52, 32, 56}}, kAir);
    place({{22, kFloor, 40}, {52, 30, 56}}, kWater);
    add({.model = block({6, 6, 6}, kWood), .position = {30, 20, 48}});
    add({.model = block({6, 6, 6}, kStone), .position = {44, 36, 48}});
    must(engine_.run(300));
    EXPECT_NEAR(position(0).y, 30, 2.5);
    EXPECT_NEAR(position(1).y, kFloor + 3, 0.5);
}

TEST_F(Bodies, ASleeperFallsWhenItsGroundIsDugAndLandsOnSmoothTerrain) {
    must(engine_.smooth().build(Box{{20, 0, 20}, {70, 16, 70}}, kSoil));
    place({{40, 24, 40}, {56, 26, 56}});
    add({.model = block({6, 6, 6}, kStone), .position = {48, 30, 48}});
    ASSERT_TRUE(must(engine_.run_until_rest(600)));
    place({{40, 24, 40}, {56, 26, 56}}, kAir);
    must(engine_.run(120));
    EXPECT_NEAR(position(0).y, 19, 0.4);
}

TEST_F(Bodies, ASaveKeepsThemAndThePlayer) {
    add({.model = block({6, 4, 2}, kWood), .position = {30, 30, 48}, .spin = {1, 2, 3}});
    spawn({60, 20, 60}).route = {{10, 10}};
    must(engine_.run(10));
    const ScratchFolder folder;
    must(engine_.save(folder / "yard.scree").wait());
    Engine opened = must(Engine::open(device_, folder / "yard.scree"));
    EXPECT_EQ(opened.physics().player(), engine_.physics().player());
    EXPECT_EQ(opened.physics().bodies().at(0).rotation, engine_.physics().bodies()[0].rotation);
    EXPECT_EQ(opened.physics().bodies()[0].model->cells.tight_box().size(), (Int3{6, 4, 2}));
}

TEST_F(Bodies, ATurnedOneIsDrawnTurnedAndCastsAShadow) {
    add({.model = block({40, 2, 4}, kWood),
         .position = {48, 20, 48},
         .rotation = Rotation::about({0, 1, 0}, 0.7853982)});
    Renderer renderer = must(Renderer::create(device_, {kSide, kSide}));
    Shot shot = engine_.shot();
    shot.camera = {.position = {48, 60, 48}, .look_at = {48, 0, 48}, .orthographic = kSide};
    shot.sky.sun = Vec3{1, 1, 0};
    const auto picture = [&](View view) {
        shot.view = view;
        must(renderer.draw_still(engine_.world(), shot, 1));
        return must(renderer.read_floats()).values;
    };
    const std::vector<float> depth = picture(View::kDepth);
    EXPECT_NEAR(depth[58 + 37 * kSide], 39, 0.01);
    EXPECT_NEAR(depth[58 + 58 * kSide], 52, 0.01);
    shot.preset = Preset::kLow;
    const std::vector<float> light = picture(View::kLit);
    EXPECT_LT(light[(35 + 48 * kSide) * 3L], 0.6 * light[(70 + 70 * kSide) * 3L]);
}

TEST_F(Bodies, AGameSetsPushesAndFindsThemById) {
    Physics& physics = engine_.physics();
    const BodyId id = must(physics.add_body({.model = block({8, 8, 8}, kWood), .position = {30, 30, 48}}));
    EXPECT_DOUBLE_EQ(must(physics.mass(id)), 550);
    engine_.step(8);
    must(physics.set_body(id, {.position = Vec3{60, 40, 48}, .velocity = Vec3{}}));
    must(physics.add_impulse(id, {5500, 0, 0}));
    EXPECT_NEAR(must(physics.body(id)).velocity.x, 10, 1e-9);
    EXPECT_THAT(physics.overlapping(Sphere{{65, 40, 48}, 2}), testing::ElementsAre(id));
    EXPECT_THAT(physics.overlapping(Box{{0, 0, 0}, {kSide, 36, kSide}}), testing::IsEmpty());
    must(engine_.run(30));
    EXPECT_NEAR(position(0).x, 65, 0.01);
}

TEST_F(Bodies, BadCallsAreRefusedAndChangeNothing) {
    using testing::HasSubstr;
    Physics& physics = engine_.physics();
    const BodyId id = must(physics.add_body({.model = block({4, 4, 4}, kWood), .position = {30, 30, 48}}));
    const BodyId gone = must(physics.add_body({.model = block({4, 4, 4}, kWood), .position = {40, 30, 48}}));
    const JointId loose = must(physics.add_joint({.a = id, .b = gone, .at = {35, 30, 48}}));
    const JointId ball = must(physics.add_joint({.kind = JointKind::kBall, .a = id, .at = {30, 35, 48}}));
    must(physics.remove_body(gone));
    const uint64_t before = must(engine_.state_hash().wait());
    EXPECT_THAT(message_of(physics.add_force(id, {NAN, 0, 0})), HasSubstr("must be finite"));
    EXPECT_THAT(message_of(physics.add_impulse(id, {}, Vec3{0, INFINITY, 0})), HasSubstr("must be finite"));
    EXPECT_THAT(message_of(physics.add_torque(gone, {})), HasSubstr("no body"));
    EXPECT_THAT(message_of(physics.set_body(id, {.rotation = Rotation{{}, 2}})), HasSubstr("length 1"));
    EXPECT_THAT(message_of(physics.add_joint({})), HasSubstr("names no body"));
    EXPECT_THAT(message_of(physics.add_joint({.a = id, .b = gone})), HasSubstr("does not have"));
    EXPECT_THAT(message_of(physics.add_joint({.a = id, .axis = {}})), HasSubstr("axis"));
    EXPECT_THAT(message_of(physics.set_motor(ball, 1)), HasSubstr("hinge or a slider"));
    EXPECT_THAT(message_of(physics.remove_joint(loose)), HasSubstr("no joint"));
    EXPECT_EQ(must(engine_.state_hash().wait()), before);
}

TEST_F(Bodies, JointsOfASceneLastThroughNestingSavingAndOverrides) {
    const ScratchFolder folder;
    folder.write("leaf.toml",
                 "size = [8, 8, 2]\n[[add]]\nbox = { min = [0, 0, 0], max = [8, 8, 2] }\nmaterial = 'wood'");
    const std::string door =
        "size = [32, 32, 32]\n[[body]]\nname = 'door'\nfile = 'leaf.toml'\nat = [16, 4, 15]\n"
        "[[joint]]\nkind = 'hinge'\nat = [16, 8, 16]\nmotor = 90\n";
    const auto load = [&](const std::filesystem::path& path, std::vector<std::string> overrides = {}) {
        return load_scene(device_, {.input = path.string(), .overrides = std::move(overrides)});
    };
    EXPECT_THAT(message_of(load(folder.write("bad.toml", door + "a = 'dor'"))),
                testing::HasSubstr("no body is named 'dor'"));
    folder.write("door.toml", door + "a = 'door'");
    Scene scene = must(load(
        folder.write("outer.toml", "size = [64, 32, 64]\n[[add]]\nfile = 'door.toml'\nat = [20, 4, 20]")));
    must(scene.engine.run(60));
    ASSERT_EQ(scene.engine.physics().joints().size(), 1);
    EXPECT_NEAR(scene.engine.physics().joints()[0].position, 1.57, 0.05);
    must(scene.engine.save(folder / "door.scree").wait());
    for (const auto& [change, angle] :
         {std::pair("body.0.outline=true", 2.36), {"joint.0.motor=-90", 0.79}}) {
        Scene changed = must(load(folder / "door.scree", {change}));
        must(changed.engine.run(30));
        EXPECT_NEAR(changed.engine.physics().joints().at(0).position, angle, 0.1) << change;
    }
}

class Animals : public Yard {};

TEST_F(Animals, TheyRoamAndKeepOutOfWaterAndPits) {
    place({{0, kFloor, 0}, {kSide, 30, kSide}}, kGrass);
    place({{0, 20, 0}, {20, 30, kSide}}, kWater);
    place({{76, kFloor, 0}, {kSide, 30, kSide}}, kAir);
    for (const AnimalKind kind : {AnimalKind::kSheep, AnimalKind::kDeer, AnimalKind::kFox}) {
        engine_.physics().animals().push_back({.kind = kind,
                                               .position = {48, 30, 20.0 + 25 * static_cast<int>(kind)},
                                               .seed = 5U + static_cast<int>(kind)});
    }
    std::array<double, 3> walked{};
    for (int i = 0; i < 250; ++i) {
        const std::vector<Animal> before = engine_.physics().animals();
        must(engine_.run(6));
        for (size_t k = 0; k < walked.size(); ++k) {
            const Vec3 at = engine_.physics().animals()[k].position;
            ASSERT_NEAR(at.y, 30, 0.1);
            ASSERT_TRUE(at.x > 19 && at.x < 77) << at.x;
            walked[k] += length(at - before[k].position);
        }
    }
    EXPECT_THAT(walked, testing::Each(testing::Gt(30)));
    EXPECT_EQ(engine_.physics().footprints().size(), 3);
}

TEST_F(Animals, TheyFleeThePlayer) {
    engine_.physics().animals().push_back({.kind = AnimalKind::kDeer, .position = {30, kFloor, 48}});
    spawn({18, kFloor, 48});
    must(engine_.run(90));
    EXPECT_GT(length(engine_.physics().animals()[0].position - player().position), 30);
}

}  // namespace
}  // namespace scree::test
