// World::cast against a plain CPU tracer.
#include <scree/simulation.h>

#include "core/for_each.h"
#include "support/dense_world.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

constexpr double kTolerance = 2e-3;  // In cells.

std::vector<Ray> random_rays(Rng& rng, const Box& bounds) {
    std::vector<Ray> rays(1000);
    for (Ray& ray : rays) {
        ray.origin = rng.point_in(bounds, rng.pick({0, 0, 3, 200}));
        ray.direction = (rng.point_in(bounds, 1) - ray.origin) * rng.pick({1.0, 1e-30, 1e30});
        if (rng.one_in(5)) ray.max_distance = rng.real(0, 30);
    }
    return rays;
}

void expect_random_rays_agree(World& world, Rng& rng, const MaterialSet& hits = MaterialSet::all()) {
    const DenseWorld model(world);
    const std::vector<Ray> rays = random_rays(rng, world.bounds());
    const std::vector<std::optional<Hit>> found = done(world.cast(rays, hits));
    int grazing = 0;
    int hit_count = 0;
    for (size_t i = 0; i < rays.size(); ++i) {
        const std::optional<Hit> expected = model.cast(rays[i], hits);
        hit_count += expected ? 1 : 0;
        if (same_hit(found[i], expected, kTolerance)) continue;
        ++grazing;
        ASSERT_TRUE(is_grazing_hit(model, rays[i], hits, found[i], kTolerance))
            << "from " << rays[i].origin << " along " << rays[i].direction << ": "
            << testing::PrintToString(found[i]) << ", not " << testing::PrintToString(expected);
    }
    EXPECT_LE(grazing, 5);
    EXPECT_GT(hit_count, 10);
}

TEST(Ray, RandomRaysMatchReferenceAsTheWorldChanges) {
    Device device = make_device();
    Rng rng(1);
    for (const Box& bounds : {
             box_at({-19, -5, -30}, {70, 41, 39}),
             box_at({3, -1, 5}, {35, 1, 33}),
             box_at({1'999'999'900, -1'000'000'005, 65'520}, {40, 35, 30}),
             box_at({-104, 3, 0}, {256, 12, 14}),
             box_at({0, 40, 0}, {12, 256, 14}),
             box_at({0, -4, -700}, {12, 10, 2500}),
         }) {
        SCOPED_TRACE(bounds);
        World world = make_world(device, bounds);
        const int count = std::max(20, bounds.size().z / 40);
        scatter(world, rng, count, 20, {kStone, kWater, kSand});
        expect_random_rays_agree(world, rng);
        expect_random_rays_agree(world, rng, {kStone, kSand, kAir});
        scatter(world, rng, count, 20, {kAir});
        scatter(world, rng, count, 3, {kWood});
        expect_random_rays_agree(world, rng);
        expect_random_rays_agree(world, rng, ~MaterialSet{kStone});
        // A mask bit left set would stop a ray in air.
        world.edit(erase(bounds));
        scatter(world, rng, count, 9, {kStone});
        expect_random_rays_agree(world, rng);
    }
}

TEST(Ray, SeesWhatTicksHaveMoved) {
    Device device = make_device();
    Rng rng(2);
    for (const Box& bounds : {box_at({-11, 45, 250}, {30, 37, 27}), box_at({-104, -3, 0}, {256, 12, 6})}) {
        SCOPED_TRACE(bounds);
        World world = make_world(device, bounds);
        Simulation simulation = must(Simulation::create(world));
        scatter(world, rng, 25, 14, {kStone, kWater, kSand, kSand, kLava});
        for (const int ticks : {1, 2, 8, 30}) {
            done(simulation.step(ticks));
            expect_random_rays_agree(world, rng);
            scatter(world, rng, 3, 10, {kAir, kSand});
        }
    }
}

// From cell corners, face centers and cell centers, in and around the world, along axes and diagonals.
std::vector<Ray> lattice_rays(Rng& rng, const Box& bounds) {
    std::vector<Ray> rays;
    for (int i = 0; i < 400; ++i) {
        const Vec3 within =
            rng.pick<Vec3>({{0, 0, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}, {0.5, 0.5, 0}, {0.5, 0.5, 0.5}});
        const Vec3 origin = to_vec3(rng.cell_in(bounds, 1)) + within;
        for_each_in({{-1, -1, -1}, {2, 2, 2}}, [&](Int3 way) {
            if (way == Int3{}) return;
            rays.push_back({origin, to_vec3(way)});
            rays.push_back({origin, -to_vec3(way)});  // Its zeros are negative.
        });
    }
    return rays;
}

// A diagonal ray through an edge or a corner may stop at any cell that it touches there.
bool touches(const DenseWorld& model, const Ray& ray, const Hit& hit) {
    const Vec3 within = ray.origin + normalize(ray.direction) * hit.distance - to_vec3(hit.cell);
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(within[axis] - 0.5) > 0.5 + kTolerance) return false;
        if (ray.direction[axis] == 0 && within[axis] == 1) return false;
    }
    return length(ray.direction) > 1 && hit.material != kAir && hit.material == model.material_at(hit.cell);
}

TEST(Ray, AlongEdgesAndFromFacesMatchesReference) {
    Device device = make_device();
    Rng rng(3);
    World world = make_world(device, box_at({-9, -8, 0}, {25, 19, 16}));
    scatter(world, rng, 12, 10, {kStone});
    scatter(world, rng, 60, 2, {kSand, kAir});
    const DenseWorld model(world);
    const std::vector<Ray> rays = lattice_rays(rng, world.bounds());
    const std::vector<std::optional<Hit>> found = done(world.cast(rays));
    int wrong = 0;
    for (size_t i = 0; i < rays.size() && wrong < 10; ++i) {
        std::optional<Hit> expected = model.cast(rays[i]);
        // A ray that starts on a cell's face may be said to enter by it, or to begin inside.
        if (expected && found[i] && expected->distance == 0 &&
            dot(to_vec3(found[i]->normal), rays[i].direction) < 0) {
            expected->normal = found[i]->normal;
        }
        if (same_hit(found[i], expected, kTolerance)) continue;
        const double latest = expected ? expected->distance + kTolerance : HUGE_VAL;
        if (found[i] && found[i]->distance <= latest && touches(model, rays[i], *found[i])) continue;
        ++wrong;
        ADD_FAILURE() << "from " << rays[i].origin << " along " << rays[i].direction << ": "
                      << testing::PrintToString(found[i]) << ", not " << testing::PrintToString(expected);
    }
}

TEST(Ray, DoesNotSlipBetweenCellsThatShareAnEdge) {
    Device device = make_device();
    World world = make_world(device, box_at({}, {16, 4, 16}));
    for (int x = 0; x < 16; ++x) world.edit(place(box_at({x, 0, 15 - x}, {1, 4, 1}), kStone));
    std::vector<Ray> rays;
    for (int x = 0; x < 7; ++x) {
        for (int z = 0; z < 7; ++z) {
            rays.push_back({{x + 0.5, 1.5, z + 0.5}, {1, 0, 1}});
            rays.push_back({{16.0 - x, 1.5, 16.0 - z}, {-1, 0, -1}});
        }
    }
    const std::vector<std::optional<Hit>> hits = done(world.cast(rays));
    EXPECT_EQ(std::count(hits.begin(), hits.end(), std::nullopt), 0);
}

TEST(Ray, KnownCases) {
    Device device = make_device();
    World world = make_world(device, box_at({}, {16, 16, 16}));
    world.edit(place(box_at({4, 4, 4}), kSand));
    const auto expect = [&](const Ray& ray, const std::optional<Hit>& hit) {
        EXPECT_PRED3(same_hit, done(world.cast(std::span(&ray, 1))).at(0), hit, 1e-5)
            << "from " << ray.origin;
    };
    const auto sand = [](Int3 normal, double distance) { return Hit{{4, 4, 4}, normal, distance, kSand}; };
    expect({{4.5, 10, 4.5}, {0, -7, -0.0}}, sand({0, 1, 0}, 5));
    expect({{4.5, 4.5, 4.5}, {1, 2, 3}}, sand({}, 0));
    expect({{4.5, 5, 4.5}, {0, 1, 0}}, std::nullopt);
    expect({{-3e9, 4.5, 4.5}, {1, 0, 0}}, sand({-1, 0, 0}, 3e9 + 4));
    expect({{-3e9, 4.5, 4.5}, {-1, 0, 0}}, std::nullopt);
    expect({{4.5, 1e300, 4.5}, {1, 0, 0}}, std::nullopt);
    // In a plane between cells, a ray is on the higher side.
    expect({{4, 4, 0}, {0, 0, 1}}, sand({0, 0, -1}, 4));
    expect({{5, 4, 0}, {-0.0, 0, 1}}, std::nullopt);
    expect({{4, 5, 0}, {0, -0.0, 1}}, std::nullopt);
    // A hit at max_distance counts.
    expect({{4.5, 10, 4.5}, {0, -1, 0}, 5}, sand({0, 1, 0}, 5));
    expect({{4.5, 10, 4.5}, {0, -1, 0}, 4.99}, std::nullopt);
    expect({{4.5, 4.5, 4.5}, {0, 1, 0}, 0}, sand({}, 0));
    expect({{4.5, 4.5, 4.5}, {0, 1, 0}, -1}, std::nullopt);
}

TEST(Ray, CrossesTheLongestWorldThroughCellsThatItIgnores) {
    Device device = make_device();
    World world = make_world(device, box_at({}, {16384, 8, 8}));
    world.edit(place(world.bounds(), kWater));
    world.edit(place(box_at({16383, 0, 0}, {1, 8, 8}), kStone));
    const std::vector<Ray> rays(16, {{0.5, 0.5, 0.5}, {16382.5, 7, 3}});
    for (const auto& hit : done(world.cast(rays, {kStone}))) {
        EXPECT_PRED3(same_hit, hit, (Hit{{16383, 7, 3}, {-1, 0, 0}, 16382.5, kStone}), 1e-2);
    }
}

}  // namespace
}  // namespace scree::test
