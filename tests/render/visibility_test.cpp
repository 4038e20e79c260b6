// The G-buffer and the sun's shadows against a plain CPU tracer.
#include "render/visibility/visibility.h"

#include <scree/simulation.h>

#include <cmath>

#include "core/access.h"
#include "support/dense_world.h"
#include "support/worlds.h"
#include "voxel/store.h"

namespace scree::test {
namespace {

// Neither side is a multiple of a tile.
constexpr int kWidth = 61;
constexpr int kHeight = 43;
constexpr int kPixels = kWidth * kHeight;
constexpr Vec3 kSun{0.5, 0.6, -0.3};

struct Pixel {
    std::optional<Hit> hit;
    bool lit = false;
};

// As gbuffer.glsl lays a pixel out.
struct PackedSurface {
    float distance;
    Cell value;
    uint16_t x, z, y, normal;
};

std::optional<Hit> unpack(const PackedSurface& surface, Int3 corner) {
    if (surface.value == Cell{}) {
        EXPECT_EQ(surface.distance, INFINITY);
        return std::nullopt;
    }
    Int3 normal;
    for (int axis = 0; axis < 3; ++axis) normal[axis] = (((surface.normal >> 5 * axis & 31) ^ 16) - 16) / 15;
    return Hit{corner + Int3{surface.x, surface.y, surface.z}, normal, surface.distance,
               surface.value.material()};
}

std::vector<Pixel> trace_on_gpu(World& world, const Camera& camera, Vec3 sun) {
    constexpr uint64_t kSurfaceBytes = kPixels * sizeof(PackedSurface);
    gpu::Context& context = store_of(world)->context();
    Visibility visibility = must(Visibility::create(context, kWidth, kHeight));
    const gpu::Buffer copy = must(context.allocate(kSurfaceBytes * 2, gpu::Memory::kHost, "a test"));
    gpu::Commands& commands = *must(context.begin());
    visibility.upload(commands, visibility.frame_for(camera, sun));
    visibility.trace_view(commands, store_of(world)->ref(), true);
    commands.copy(visibility.gbuffer(), 0, copy, 0, kSurfaceBytes);
    commands.copy(visibility.sunlight(), 0, copy, kSurfaceBytes, kPixels * sizeof(float));
    must(context.wait(must(context.submit(commands))));

    std::vector<Pixel> pixels(kPixels);
    for (int i = 0; i < kPixels; ++i) {
        pixels[i] = {unpack(copy.host<PackedSurface>()[i], world.bounds().min),
                     copy.host<float>(kSurfaceBytes)[i] == 1};
    }
    return pixels;
}

bool sees_sun(const DenseWorld& model, const Ray& ray, const Hit& hit, Vec3 sun) {
    const Vec3 normal = to_vec3(hit.normal);
    return dot(normal, sun) > 0 &&
           !model.cast({ray.origin + ray.direction * hit.distance + normal * 1e-5, sun});
}

// How many pixels showed each thing.
struct Seen {
    int sky = 0;
    int lit = 0;
    int shadowed = 0;  ///< Of those that face the sun.
    int inside = 0;
};

// Floats may take either side of an edge that a ray passes within `tolerance` cells, in a few pixels.
Seen expect_agrees(World& world, const Camera& camera, Vec3 sun = kSun, double tolerance = 2e-3) {
    SCOPED_TRACE(testing::Message() << "from " << camera.position << ", orthographic "
                                    << camera.orthographic);
    const DenseWorld model(world);
    const std::vector<Pixel> pixels = trace_on_gpu(world, camera, sun);
    Seen seen;
    int grazing = 0;
    for (int i = 0; i < kPixels; ++i) {
        const std::div_t at = std::div(i, kWidth);
        const Ray ray =
            camera.ray((at.rem + 0.5) / kWidth, (at.quot + 0.5) / kHeight, 1.0 * kWidth / kHeight);
        const std::optional<Hit> expected = model.cast(ray);
        if (!same_hit(pixels[i].hit, expected, tolerance)) {
            ++grazing;
            if (is_grazing_hit(model, ray, MaterialSet::all(), pixels[i].hit, tolerance)) continue;
            ADD_FAILURE() << "pixel " << at.rem << ", " << at.quot << ": "
                          << testing::PrintToString(pixels[i].hit) << ", not "
                          << testing::PrintToString(expected);
            break;
        }
        if (!expected) {
            ++seen.sky;
        } else if (pixels[i].lit != sees_sun(model, ray, *expected, sun)) {
            ++grazing;
        } else if (expected->normal == Int3{}) {
            ++seen.inside;
        } else if (dot(to_vec3(expected->normal), sun) > 0) {
            ++(pixels[i].lit ? seen.lit : seen.shadowed);
        }
    }
    EXPECT_LE(grazing, kPixels / 400);
    return seen;
}

// Shapes and single cells over a floor.
World make_yard(Device& device, const Box& bounds, Rng& rng) {
    World world = make_world(device, bounds);
    world.edit(place(box_at(bounds.min, {bounds.size().x, 2, bounds.size().z}), kStone));
    scatter(world, rng, 24, 14, {kStone, kWood, kSand, kAir});
    scatter(world, rng, 40, 1, {kLeaves});
    return world;
}

TEST(Visibility, MatchesReferenceFromInsideAndOutsideAnywhere) {
    Device device = make_device();
    Rng rng(1);
    for (const Int3 corner : {Int3{-21, -3, 240}, Int3{1'000'000'003, -1'999'999'000, -1'000'000'005}}) {
        World world = make_yard(device, box_at(corner, {70, 33, 45}), rng);
        const Seen whole = expect_agrees(world, Camera{}.framing(world.bounds(), 1.4));
        EXPECT_GT(std::min({whole.sky, whole.lit, whole.shadowed}), 20);
        for (int shot = 0; shot < 16; ++shot) {
            const Camera camera{.position = rng.point_in(world.bounds(), rng.pick({0, 0, 40, 300})),
                                .look_at = rng.point_in(world.bounds()),
                                .fov = rng.pick({8.0, 60.0, 150.0}),
                                .orthographic = rng.pick({0.0, 0.0, 7.3, 90.7})};
            expect_agrees(world, camera, rng.point_in(box_at({}), 5));
        }
    }
}

TEST(Visibility, MatchesReferenceAlongAxesAndInsideASolid) {
    Device device = make_device();
    Rng rng(2);
    World world = make_yard(device, box_at({}, {40, 24, 40}), rng);
    const Vec3 middle{20.3, 12.37, 20.41};
    for (const Vec3 side : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        for (const double orthographic : {0.0, 43.0}) {
            const Camera camera{
                .position = middle + side * 50, .look_at = middle, .orthographic = orthographic};
            EXPECT_LT(expect_agrees(world, camera, {0, 1, -0.0}).sky, kPixels * 9 / 10);
        }
    }
    EXPECT_EQ(expect_agrees(world, {.position = {20, 60, 20}, .look_at = {21, 90, 20}}).sky, kPixels);
    EXPECT_EQ(expect_agrees(world, {.position = {5.5, 0.5, 5.5}, .look_at = middle}).inside, kPixels);
    EXPECT_GT(
        expect_agrees(world, {.position = {20.3, 0.4, 20.2}, .look_at = {30, 1, 27}, .orthographic = 20})
            .inside,
        50);
}

TEST(Visibility, ReachesAcrossALongWorld) {
    Device device = make_device();
    World world = make_world(device, box_at({-1500, 0, 0}, {3000, 12, 12}));
    Rng rng(3);
    scatter(world, rng, 150, 1, {kLeaves});
    world.edit(place(box_at({1499, 0, 0}, {1, 12, 12}), kWood));
    world.edit(place(box_at({-1500, 0, 0}, {1, 12, 12}), kStone));
    for (const double way : {1.0, -1.0}) {
        const Camera camera{.position = {-1490.2 * way, 6.3, 5.8}, .look_at = {0, 6.1, 6.05}, .fov = 0.2};
        EXPECT_LT(expect_agrees(world, camera, {-way, 0.001, 0.0005}, 1e-2).sky, kPixels / 2);
    }
}

TEST(Visibility, FollowsEditsAndTicks) {
    Device device = make_device();
    Rng rng(4);
    World world = make_yard(device, box_at({-13, 50, -9}, {30, 30, 28}), rng);
    Simulation simulation = must(Simulation::create(world));
    const Camera camera = Camera{}.framing(world.bounds(), 1.4);
    for (const int ticks : {0, 1, 7, 20}) {
        scatter(world, rng, 5, 12, {kSand, kWater, kAir});
        simulation.step(ticks);
        EXPECT_GT(expect_agrees(world, camera).lit, 50);
    }
    world.edit(erase(world.bounds()));
    EXPECT_EQ(expect_agrees(world, camera).sky, kPixels);
}

}  // namespace
}  // namespace scree::test
