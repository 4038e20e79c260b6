// The sandbox's strokes and cameras, with no window.
#include <scree/engine.h>

#include "sandbox/camera_controller.h"
#include "sandbox/tools/stroke.h"
#include "sandbox/ui/without_options.h"
#include "support/support.h"

namespace scree::test {
namespace {

using namespace sandbox;

class Strokes : public testing::Test {
protected:
    static Ray toward(Vec3 point) {
        const Vec3 eye{24.3, 70, 90};
        return {eye, point - eye};
    }
    World& world() { return engine_.world(); }
    void fill(const Box& box, MaterialId material) {
        must(world().edit({.shape = box, .material = material}).wait());
    }
    Census count(const Box& box) { return must(world().count(box).wait()); }
    Census above(int32_t level) { return count({{0, level, 0}, {48, 48, 48}}); }

    /// Presses at `from`, and drags to `to` over `frames`, with a tick in each if `running`.
    void draw(const Brush& brush, Vec3 from, Vec3 to, int frames, bool running = false) {
        Stroke stroke(world(), brush, toward(from));
        for (int frame = 1; !stroke.finished(); ++frame) {
            must(world().finish());
            must(stroke.poll());
            if (frame > frames) stroke.end();
            if (running) engine_.simulation().step();
            stroke.drag(toward(from + (to - from) * (1.0 * frame / std::max(frames, 1))), 1.0 / 60, running);
        }
    }

    static constexpr Vec3 kMiddle{24.5, 4, 24.5};
    static constexpr Box kFloor{{0, 0, 0}, {48, 4, 48}};
    Device device_ = make_device();
    Engine engine_ = must(Engine::create(device_, {.world = {.bounds = {{0, 0, 0}, {48, 48, 48}}}}));
};

TEST_F(Strokes, HeldPourStreamsAndStaysUnderThePointer) {
    fill(kFloor, kStone);
    draw({.size = 3, .cube = true}, kMiddle, kMiddle, 60, true);
    const Census sand = above(4);
    EXPECT_GT(sand.materials[kSand], 10 * 27);
    EXPECT_NEAR(sand.bounds.center().z, kMiddle.z, 2.5);
    EXPECT_EQ(count(kFloor).materials[kStone], kFloor.volume());

    // Into a deep lake, water falls on the surface where the pointer is.
    fill({{0, 4, 0}, {48, 28, 48}}, kWater);
    const Vec3 surface{24.5, 28, 24.5};
    draw({.material = kWater, .size = 3, .cube = true}, surface, surface, 8, true);
    EXPECT_GT(above(30).materials[kWater], 2 * 27);
    EXPECT_NEAR(above(30).bounds.center().z, surface.z, 2);
}

TEST_F(Strokes, AClickOfFireLightsWood) {
    fill(kFloor, kWood);
    draw({.material = kFire, .size = 5}, kMiddle, kMiddle, 1);
    EXPECT_GT(count(kFloor).materials[kBurningWood], 4);
}

TEST_F(Strokes, BuildsAnUnbrokenWallThatDoesNotClimbAndThenDigsAndPaints) {
    // With nothing to hit, the wall stands on the world's floor.
    const Brush wood{.tool = Tool::kBuild, .material = kWood, .size = 3, .cube = true};
    draw(wood, {4.5, 0, 10.5}, {40.5, 0, 10.5}, 4);
    const Box wall{{3, 0, 9}, {42, 3, 12}};
    EXPECT_EQ(above(0).bounds, wall);
    EXPECT_EQ(above(0).materials[kWood], wall.volume());

    fill(kFloor, kStone);
    draw(wood, kMiddle, kMiddle + Vec3{0.3, 0, 0}, 30);
    EXPECT_EQ(above(4).bounds, (Box{{23, 4, 23}, {26, 7, 26}}));

    const Vec3 spot{10.5, 4, 40.5};
    const Census before = count(kFloor);
    draw({.tool = Tool::kPaint, .size = 3}, spot, spot, 5);
    EXPECT_NE(count(kFloor).hash, before.hash);
    EXPECT_EQ(count(kFloor).materials, before.materials);

    draw({.tool = Tool::kDig, .size = 1}, spot, spot, 5);
    EXPECT_EQ(count(kFloor).materials[kAir], 1) << "a click digs once";
    draw({.tool = Tool::kDig, .size = 1}, spot, spot, 40);
    EXPECT_GT(count(kFloor).materials[kAir], 3) << "holding tunnels";
}

TEST_F(Strokes, ADragWithinOneFrameLeavesNoGapsOnEitherSideOfTheMirror) {
    fill(kFloor, kStone);
    // The button is up again before the first dab has landed.
    const auto flick = [&](Tool tool, double z) {
        Stroke stroke(world(),
                      {.tool = tool, .material = kWood, .size = 1, .cube = true, .mirror = Mirror{2, 48}},
                      toward({2.5, 4, z}));
        stroke.drag(toward({45.5, 4, z}), 1.0 / 60, false);
        stroke.end();
        while (!stroke.finished()) {
            must(world().finish());
            must(stroke.poll());
        }
    };
    flick(Tool::kBuild, 10.5);
    flick(Tool::kDig, 20.5);
    flick(Tool::kPaint, 30.5);
    for (const int z : {10, 37}) EXPECT_EQ(count({{2, 4, z}, {46, 5, z + 1}}).materials[kWood], 44);
    EXPECT_EQ(above(4).cells, 88);
    for (const int z : {20, 27}) EXPECT_EQ(count({{2, 3, z}, {46, 4, z + 1}}).cells, 0);
    EXPECT_EQ(count(kFloor).materials[kAir], 88) << "the groove is one cell deep";
    for (const int z : {30, 17}) {
        for (const Cell cell : must(world().read({{2, 3, z}, {46, 4, z + 1}}).wait()))
            EXPECT_NE(cell.color(), 0);
    }
}

TEST(WindowMessages, AdviseNoOptions) {
    EXPECT_EQ(without_options("a.nii: picked the level 3, of values from 0 to 9; --iso sets another"),
              "a.nii: picked the level 3, of values from 0 to 9");
    EXPECT_EQ(without_options("using series 2; 'scree info' lists them, and --series picks another"),
              "using series 2");
    EXPECT_EQ(without_options("it is read as a heightmap; --set as=strip reads it as a strip. Paused."),
              "it is read as a heightmap; a scene file can set 'as'. Paused.");
    EXPECT_EQ(without_options("Saved my --best.vox"), "Saved my --best.vox");
}

TEST(CameraController, TurnsAboutItselfWhenFlyingAndAboutItsTargetWhenOrbiting) {
    const Camera start{.position = {0, 10, 20}, .look_at = {0, 0, 0}};
    const Box bounds{{0, 0, 0}, {64, 64, 64}};
    CameraController flying(start, bounds, false);
    flying.turn({100, 0});
    EXPECT_EQ(flying.camera().position, start.position);
    EXPECT_GT(flying.camera().look_at.x, 1);

    CameraController orbiting(start, bounds, true);
    orbiting.turn({100, 100'000});
    EXPECT_EQ(orbiting.camera().look_at, start.look_at);
    EXPECT_NEAR(length(orbiting.camera().position), length(start.position), 1e-9);
    orbiting.zoom(1000, {});
    EXPECT_EQ(message_of(orbiting.camera().check()), "no error");
    orbiting.go_home();
    EXPECT_EQ(orbiting.camera(), start);
}

}  // namespace
}  // namespace scree::test
