#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "bench/bench.h"

namespace scree::cli {
namespace {

constexpr int kChasers = 256;
constexpr double kCrowdSpacing = 6;
constexpr int kTicksBetweenDigs = 30;

/// The one in front comes first, and walks toward the far corner.
Result<> add_crowd(Engine& engine, int chasers) {
    const auto row = static_cast<int>(std::ceil(std::sqrt(chasers)));
    const Vec3 size = to_vec3(engine.world().bounds().size());
    const Vec3 corner{size.x / 8, size.y, size.z / 8};
    // They stand closer in the small world of a software device.
    const double spacing = std::min(kCrowdSpacing, size.x / (2 * row));
    const double ahead = (row + 4) * spacing;
    SCREE_ASSIGN(const Vec3 start, engine.ground_below(corner + Vec3{ahead, 0, ahead}));
    SCREE_ASSIGN(const Vec3 goal, engine.ground_below({size.x * 7 / 8, size.y, size.z * 7 / 8}));
    SCREE_ASSIGN(const CharacterId leader,
                 engine.physics().add_character({start + Vec3{0, 2, 0}, {.goal = goal}}));
    for (int i = 0; i < chasers; ++i) {
        SCREE_ASSIGN(const Vec3 feet,
                     engine.ground_below(corner + to_vec3(Int3{i % row, 0, i / row}) * spacing));
        SCREE_TRY(engine.physics().add_character({feet + Vec3{0, 2, 0}, {.chase = leader}}));
    }
    return {};
}

/// Half way from the last chaser, who starts nearest, to the leader.
void dig_in_the_way(Engine& engine) {
    const std::vector<Character> all = engine.physics().characters();
    Vec3 above = (all.front().position + all.back().position) * 0.5;
    above.y = engine.world().bounds().max.y - 0.5;
    engine.world().edit_at({{above, {0, -1, 0}}},
                           {.shape = Sphere{{0.5, 0.5, 0.5}, 6}, .mode = EditMode::kErase});
}

}  // namespace

Result<BenchResult> bench_crowd(Bench& bench) {
    using Clock = std::chrono::steady_clock;
    // Enough for the first readbacks and floors to arrive, and their kernels to be compiled.
    constexpr uint64_t kWarmUpTicks = 5;
    SCREE_ASSIGN(Engine engine, bench.load("hills"));
    const int chasers = kChasers * bench.workload().scale;
    SCREE_TRY(add_crowd(engine, chasers));
    SCREE_TRY(engine.run(kWarmUpTicks));
    const std::vector<Character> before = engine.physics().characters();

    BenchResult result;
    double longest_ms = 0;
    const int ticks = bench.workload().rubble_ticks;
    for (int tick = 0; tick < ticks; ++tick) {
        const Clock::time_point start = Clock::now();
        if (tick % kTicksBetweenDigs == 0) dig_in_the_way(engine);
        SCREE_TRY(engine.run(1));
        const double ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
        result.ms += ms / ticks;
        longest_ms = std::max(longest_ms, ms);
    }
    SCREE_ASSIGN(result.hash, engine.state_hash().wait());
    const std::vector<Character> after = engine.physics().characters();
    double gone = 0;
    for (size_t i = 1; i < after.size(); ++i) gone += length(after[i].position - before[i].position);
    result.note = fmt::format(
        "wall clock; the longest tick took {:.2f} ms; the leader got {:.0f} cells far, and the chasers "
        "{:.0f}",
        longest_ms, length(after[0].position - before[0].position), gone / chasers);
    return result;
}

}  // namespace scree::cli
