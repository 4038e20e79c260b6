// A live function gives the picture that its baked cells give.
#include <scree/renderer.h>

#include "support/support.h"

namespace scree::test {
namespace {

class Live : public testing::Test {
protected:
    static constexpr int kWidth = 64;
    static constexpr int kHeight = 48;
    static constexpr int kPixels = kWidth * kHeight;

    DistanceFunction compile(const std::string& distance, const std::string& more = {}) {
        return must(DistanceFunction::compile(
            device_, "float scene(vec3 p, float time) { return " + distance + "; }\n" + more));
    }

    World baked(const DistanceFunction& function, const Box& box) {
        World world = must(World::create(device_, {.bounds = box}));
        must(world.stamp({std::make_shared<const Model>(must(function.bake(box))), box.min}).wait());
        return world;
    }

    std::vector<float> picture(World& world, const Shot& shot) {
        must(renderer_.draw_still(world, shot, 1));
        return must(renderer_.read_floats()).values;
    }

    std::vector<float> live_depth(const DistanceFunction& function, const Camera& camera) {
        return picture(empty_, {.camera = camera, .view = View::kDepth, .functions = {function}});
    }

    /// Compares the pixels whose live surface is in `world`, of which there must be `least`. Where the live
    /// ray passes through the world, the baked one must too.
    void expect_same_depth(const DistanceFunction& function, World& world, const Camera& camera, int least) {
        const std::vector<float> live = live_depth(function, camera);
        const std::vector<float> stored = picture(world, {.camera = camera, .view = View::kDepth});
        int hits = 0;
        int wrong = 0;
        for (int i = 0; i < kPixels; ++i) {
            const int row = i / kWidth;
            const Ray ray =
                camera.ray((i % kWidth + 0.5) / kWidth, (row + 0.5) / kHeight, 1.0 * kWidth / kHeight);
            const Vec3 point = ray.origin + ray.direction * (live[i] + 1e-3);
            const bool inside =
                max(to_vec3(world.bounds().min), min(point, to_vec3(world.bounds().max))) == point &&
                is_finite(point);
            hits += inside ? 1 : 0;
            if (inside ? std::abs(live[i] - stored[i]) > 1e-3 : std::isfinite(stored[i])) ++wrong;
        }
        EXPECT_GE(hits, least);
        // The two round differently, which can decide a ray that touches an edge.
        EXPECT_LE(wrong, 1);
    }

    Device device_ = make_device();
    World empty_ = must(World::create(device_, {.bounds = {{}, {1, 1, 1}}}));
    Renderer renderer_ = must(Renderer::create(device_, {kWidth, kHeight}));
};

constexpr Box kBaked{{-40, -24, -40}, {40, 40, 40}};
constexpr Camera kAbove{.position = {31.3, 35.7, 36.1}, .look_at = {0, 0, 0}};

TEST_F(Live, DepthEqualsThatOfTheBakedCells) {
    const std::vector<Camera> cameras{
        kAbove,
        {.position = {-39, 3, 30}, .look_at = {20, 2, -20}, .fov = 20},  // From a corner of cells, skimming.
        {.position = {0.25, 39.5, 0.25}, .look_at = {0.25, 0, 0.25}, .orthographic = kHeight},
        {.position = {0.4, -0.7, 0.2}, .look_at = {9, 3, 1}},  // Inside the solid.
    };
    for (const std::string distance : {
             "smin(sdSphere(p - vec3(0, 9 * time, 0), 11), p.y, 8)",
             "min(sdBox(rotateY(opRepeat(p, vec3(17, 0, 13)), 0.5), vec3(3, 12, 2)), p.y - 0.5)",
             "min(opShell(sdSphere(p, 19), 0.4), sdSphere(p, 4))",  // Thinner than a cell, so full of holes.
             "(p.y - 2 - 8 * fbm(p / 16, 2)) / 2",
         }) {
        SCOPED_TRACE(distance);
        DistanceFunction function = compile(distance);
        function.time = 1.5;
        function.cell_size = 0.9;
        World world = baked(function, kBaked);
        for (const Camera& camera : cameras) expect_same_depth(function, world, camera, kPixels / 10);
    }
}

TEST_F(Live, DepthEqualsThatOfTheBakedCellsFarFromTheOrigin) {
    DistanceFunction function = compile("min(sdSphere(opRepeat(p, vec3(32, 0, 32)), 9), p.y)");
    const auto compare_at = [&](Int3 shift) {
        World world = baked(function, {kBaked.min + shift, kBaked.max + shift});
        expect_same_depth(function, world, {kAbove.position + to_vec3(shift), to_vec3(shift)}, kPixels / 3);
    };
    compare_at({3'000'000, 0, -1'000'000});
    // Here floats are 4 cells apart, and both kinds of cells are as coarse.
    compare_at({-40'000'000, 0, 0});
    function.origin = {1'000'000'000, -70'000, -1'000'000'000};
    compare_at(function.origin);
}

TEST_F(Live, StepScaleMendsAnOverstatedDistance) {
    DistanceFunction function = compile("8 * opShell(sdSphere(p, 20), 2)");
    World world = baked(function, kBaked);
    const std::vector<float> torn = live_depth(function, kAbove);
    function.step_scale = 1.0 / 8;
    expect_same_depth(function, world, kAbove, kPixels / 10);
    EXPECT_NE(torn, live_depth(function, kAbove));
}

TEST_F(Live, EndsForAnyValueAndReachesTheHorizon) {
    DistanceFunction function = compile(
        "time < 1 ? -1 : time < 2 ? 1e-3 : time < 3 ? uintBitsToFloat(0x7fc00000u) : time < 4 ? 1e38 : p.y - "
        "0.5");
    for (const double time : {0, 1, 2, 3}) {
        function.time = time;
        EXPECT_EQ(live_depth(function, kAbove), std::vector<float>(kPixels, time == 0 ? 0 : INFINITY));
    }

    // The plane lies on the centers of layer 0, so the floor is at 1. Rays near the horizon run out of exact
    // steps.
    function.time = 4;
    const Camera level{.position = {0.3, 11, 0.3}, .look_at = {100, 11, 70}, .fov = 0.3};
    const std::vector<float> depth = live_depth(function, level);
    for (int y = 0; y < kHeight; ++y) {
        const double fall = -level.ray(0.5 / kWidth, (y + 0.5) / kHeight, 1.0 * kWidth / kHeight).direction.y;
        EXPECT_NEAR(10 / depth[y * kWidth], std::max(fall, 0.0), 1e-7) << y;
    }
}

TEST_F(Live, SharesLightAndShadowsWithStoredCells) {
    // A live ball and a live post shade a stored floor, and a stored beam shades the ball.
    const DistanceFunction ball =
        compile("sdSphere(p - vec3(0, 6, 0), 9)",
                "vec3 scene_color(vec3 p, float time) { return vec3(1, p.y / 16, 0); }");
    DistanceFunction post = ball;
    post.cell_size = 2;
    post.origin = {-14, 0, 6};
    World mixed = must(World::create(device_, {.bounds = kBaked}));
    World all = baked(ball, kBaked);
    must(all.stamp({std::make_shared<const Model>(must(post.bake(kBaked))), kBaked.min}).wait());
    for (World* world : {&mixed, &all}) {
        for (const Box& box : {Box{kBaked.min, {40, 0, 40}}, Box{{4, 22, -20}, {8, 24, 20}}}) {
            must(world->edit({.shape = box, .color = Rgb{90, 120, 200}}).wait());
        }
    }
    Shot shot{.camera = {.position = {-1.7, 38.1, 12.2}, .look_at = {-4, 0, 0}, .fov = 40},
              .sky = {.sun = Vec3{0.5, 0.8, 0.1}},
              .preset = Preset::kLow};
    const std::vector<float> stored = picture(all, shot);
    shot.functions = {ball, post};
    for (const DrawMethod method : {DrawMethod::kRays, DrawMethod::kGreedy}) {
        shot.method = method;
        const std::vector<float> live = picture(mixed, shot);
        int wrong = 0;
        // Only the haze differs.
        for (size_t i = 0; i < live.size(); ++i) wrong += std::abs(live[i] - stored[i]) > 0.01 ? 1 : 0;
        EXPECT_LE(wrong, 6);
    }
}

}  // namespace
}  // namespace scree::test
