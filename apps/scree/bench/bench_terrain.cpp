// The benchmarks of what a walker needs after an edit: a collider, and a new smooth mesh.
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "bench/bench.h"
#include "core/access.h"
#include "core/for_each.h"
#include "core/hash.h"
#include "smooth/smooth_store.h"

namespace scree::cli {
namespace {

/// The samples of mesh-smooth's gyroid, with its value over its slope for the distance.
std::optional<Cell> gyroid_brick(Int3 brick, Brick& samples) {
    constexpr double kStep = 2 * std::numbers::pi / 64;
    std::array<Vec3, kBrickEdge> sines;
    std::array<Vec3, kBrickEdge> cosines;
    for (int i = 0; i < kBrickEdge * 3; ++i) {
        const int sample = brick[i % 3] * kBrickEdge + i / 3;
        const double angle = sample * kStep;
        sines[i / 3][i % 3] = std::sin(angle);
        cosines[i / 3][i % 3] = std::cos(angle);
    }
    for (int i = 0; i < kBrickCells; ++i) {
        const Vec3 s{sines[i % 8].x, sines[i / 8 % 8].y, sines[i / 64].z};
        const Vec3 c{cosines[i % 8].x, cosines[i / 8 % 8].y, cosines[i / 64].z};
        const Vec3 slope{c.x * c.y - s.z * s.x, c.y * c.z - s.x * s.y, c.z * c.x - s.y * s.z};
        const double inside =
            (s.x * c.y + s.y * c.z + s.z * c.x - 0.1) / (kStep * std::max(length(slope), 0.5));
        const auto density = static_cast<uint32_t>(std::clamp(128 + inside * kDensitySlope, 0.0, 255.0));
        samples[i] = Cell{with_density(kSoil, density)};
    }
    const bool uniform = std::ranges::count(samples, samples[0]) == kBrickCells;
    return uniform ? std::optional(samples[0]) : std::nullopt;
}

}  // namespace

Result<BenchResult> bench_collider(Bench& bench) {
    SCREE_ASSIGN(Engine engine, bench.load("hills"));
    World& world = engine.world();
    SCREE_ASSIGN(const Vec3 ground,
                 engine.ground_below({world.bounds().center().x, 1e4, world.bounds().center().z}));
    const auto low = [](double middle) { return (static_cast<int32_t>(middle) - 24) & ~15; };
    const Int3 corner{low(ground.x), low(ground.y), low(ground.z)};
    const Sphere pit{ground, 16};

    BenchResult result;
    const auto fill = [&] { return engine.add(BenchmarkTerrain{.edge = world.bounds().size().x}).wait(); };
    const auto dig = [&]() -> Result<> {
        world.edit({.shape = pit, .mode = EditMode::kErase});
        SCREE_ASSIGN(const auto colliders, read_colliders(world, {corner, corner + Int3{64, 64, 64}}).wait());
        size_t triangles = 0;
        result.hash = 0;
        for (const Collider& collider : colliders) {
            triangles += collider.triangles.size();
            result.hash = mix64(result.hash ^ collider.hash);
        }
        result.note = fmt::format("wall clock; {} triangles", triangles);
        return {};
    };
    const auto prepare = [&]() -> Result<> {
        SCREE_TRY(fill());
        return {};
    };
    SCREE_ASSIGN(result.ms, bench.median_host_ms(prepare, dig));
    return result;
}

Result<BenchResult> bench_dig(Bench& bench) {
    const int edge = bench.workload().scan_edge;
    const Box bounds{{}, {edge, edge, edge}};
    SCREE_ASSIGN(Engine engine, Engine::create(bench.device(), {.world = {.bounds = bounds}}));
    SmoothStore& store = *store_of(engine.smooth());
    SCREE_TRY(store.use(kSoil));
    const auto fill = [&](const Box& cells) -> Result<> {
        const auto put = [](Field& field, const Box& box) {
            return field.put(box, {.mode = kFieldReplace}, gyroid_brick);
        };
        SCREE_TRY(store.change(cells, true, put));
        return bench.device().wait_idle();
    };
    SCREE_TRY(fill(bounds));
    const Int3 middle{edge / 2, edge / 2, edge / 2};
    const Box around = widened({middle, middle}, 32);
    const auto dig = [&] { return engine.smooth().dig(Sphere{to_vec3(middle), 16}); };
    BenchResult result;
    SCREE_ASSIGN(result.ms, bench.median_ms([&] { return fill(around); }, dig));
    SCREE_ASSIGN(const SmoothPatch patch, engine.smooth().patch(around).wait());
    for (const bool solid : patch.solid) result.hash = mix64(result.hash + (solid ? 1 : 2));
    result.note = fmt::format("{} triangles in the 64³ cells around it", patch.corners.size() / 3);
    return result;
}

}  // namespace scree::cli
