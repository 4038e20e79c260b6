// The benchmarks of rigid bodies: a cloud of rocks that falls into a heap on bumpy ground, and a tower that
// collapses.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include "bench/bench.h"
#include "core/for_each.h"
#include "core/hash.h"

namespace scree::cli {
namespace {

constexpr int kRubbleWorldSide = 384;

/// Seeded rocks, which are the same on every platform.
class RockMaker {
public:
    static constexpr double kMaxRadius = 19;

    struct Rock {
        std::shared_ptr<const Model> model;
        double radius = 0;  ///< Around the center of its tight box.
    };

    /// From -1 to 1.
    double noise() { return static_cast<double>(mix64(++count_) % 2001) / 1000 - 1; }
    Vec3 noise_vector() { return {noise(), noise(), noise()}; }

    /// The Voronoi cell of the origin among random sites, with 30 to 3,000 cells.
    Result<Rock> make() {
        constexpr Box kRoom{{-20, -20, -20}, {20, 20, 20}};
        while (true) {
            const double first = noise();
            const double size = (first + noise()) / 2;
            const double scale = 9 * (1 + 1.1 * size + 0.6 * size * size);
            std::vector<Vec3> sites;
            while (sites.size() < 16) {
                const Vec3 site = noise_vector();
                if (length(site) > 0.4 && length(site) < 1) sites.push_back(site * scale);
            }
            std::vector<Int3> cells;
            Box tight;
            for_each_in(kRoom, [&](Int3 cell) {
                const auto is_nearer = [&](Vec3 site) {
                    return 2 * dot(to_vec3(cell), site) >= dot(site, site);
                };
                if (std::ranges::any_of(sites, is_nearer)) return;
                cells.push_back(cell);
                tight = unite(tight, {cell, cell + Int3{1, 1, 1}});
            });
            SCREE_ASSIGN(CellGrid grid, CellGrid::create(tight));
            double radius = 0;
            for (const Int3 cell : cells) {
                grid.set(cell, Cell::of(kStone));
                radius = std::max(radius, length(to_vec3(cell) + Vec3{0.5, 0.5, 0.5} - tight.center()) + 0.5);
            }
            if (cells.size() >= 30 && cells.size() <= 3000 && radius < std::min(scale, kMaxRadius))
                return Rock{std::make_shared<const Model>(Model{std::move(grid)}), radius};
        }
    }

private:
    uint64_t count_ = 0;
};

Result<> add_bumpy_ground(Engine& engine) {
    const int side = engine.world().bounds().size().x;
    const auto wave = [](int i, int period) { return std::abs(i % (2 * period) - period); };
    SCREE_ASSIGN(CellGrid ground, CellGrid::create({{}, {side, 8, side}}));
    for_each_in(ground.box(), [&](Int3 at) {
        if (at.y < 2 + (wave(at.x, 13) + wave(at.z, 17) + wave(at.x + 2 * at.z, 23) / 2) / 7)
            ground.set(at, Cell::of(kStone));
    });
    SCREE_TRY(engine.add(Stamp{std::make_shared<const Model>(Model{std::move(ground)})}).wait());
    return {};
}

/// Each rock goes to the lowest place that is found clear of the others.
Result<> add_rocks(Engine& engine, int count) {
    const double side = engine.world().bounds().size().x;
    RockMaker maker;
    // Each rock is listed in all the cubes from which another could reach it.
    std::map<std::array<int32_t, 3>, std::vector<Sphere>> placed;
    constexpr double kCubeEdge = 32;
    const auto cube_of = [](Vec3 at) {
        return Int3{static_cast<int32_t>(at.x / kCubeEdge), static_cast<int32_t>(at.y / kCubeEdge),
                    static_cast<int32_t>(at.z / kCubeEdge)};
    };
    const auto rocks_in = [&](Int3 cube) -> std::vector<Sphere>& { return placed[{cube.x, cube.y, cube.z}]; };
    for (int i = 0; i < count; ++i) {
        SCREE_ASSIGN(const RockMaker::Rock rock, maker.make());
        Vec3 at;
        const auto is_in_the_way = [&](const Sphere& other) {
            const double reach = other.radius + rock.radius;
            return dot(other.center - at, other.center - at) <= reach * reach;
        };
        for (int tries = 0; tries == 0 || std::ranges::any_of(rocks_in(cube_of(at)), is_in_the_way);
             ++tries) {
            at = maker.noise_vector() * (side / 6) + Vec3{1, 0, 1} * (side / 2);
            at.y = 10 + rock.radius + tries / 4.0;
        }
        const Vec3 reach = Vec3{1, 1, 1} * (rock.radius + RockMaker::kMaxRadius);
        for_each_in({cube_of(at - reach), cube_of(at + reach) + Int3{1, 1, 1}},
                    [&](Int3 cube) { rocks_in(cube).push_back({at, rock.radius}); });
        const Vec3 axis = normalize(maker.noise_vector() + Vec3{0, 1e-4, 0});
        SCREE_TRY(engine.physics().add_body(
            {.model = rock.model, .position = at, .rotation = Rotation::about(axis, 3 * maker.noise())}));
    }
    return {};
}

/// Builds the tower in the middle of `hills`, on a plinth that reaches into the ground, and gives its box.
Result<Box> add_tower(Engine& engine) {
    const Box& bounds = engine.world().bounds();
    // It is stated for a world 1,024 cells wide, and shrinks with a smaller one.
    const auto scaled = [&](int cells, int least) { return std::max(cells * bounds.size().x / 1024, least); };
    const Int3 half{scaled(32, 4), 0, scaled(32, 4)};
    const Int3 middle{bounds.max.x / 2, 0, bounds.max.z / 2};
    SCREE_ASSIGN(const Census site,
                 engine.world().count({middle - half, middle + half + Int3{0, bounds.max.y, 0}}).wait());
    const Box tower{middle - half + Int3{0, site.bounds.max.y, 0},
                    middle + half + Int3{0, site.bounds.max.y + scaled(200, 8), 0}};
    const Int3 wall{scaled(4, 1), 0, scaled(4, 1)};
    engine.set_collapse(false);
    engine.add(Edit{.shape = Box{middle - half, tower.max}});
    SCREE_TRY(
        engine.add(Edit{.shape = Box{tower.min + wall, tower.max - wall}, .mode = EditMode::kErase}).wait());
    engine.set_collapse(true);
    return intersect(tower, bounds);
}

}  // namespace

Result<BenchResult> bench_collapse(Bench& bench) {
    using Clock = std::chrono::steady_clock;
    BenchResult result;
    // The first run compiles the kernels and fills the staging ring.
    for (int run = 0; run < 2; ++run) {
        SCREE_ASSIGN(Engine engine, bench.load("hills"));
        SCREE_ASSIGN(Box dug, add_tower(engine));
        SCREE_TRY(engine.run(16));
        dug.max.y = dug.min.y + std::max(dug.size().y / 25, 2);
        engine.add(Edit{.shape = dug, .mode = EditMode::kErase});
        const int ticks = bench.workload().rubble_ticks / 2;
        int still = 0;
        double total_ms = 0;
        result.ms = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            const Clock::time_point start = Clock::now();
            SCREE_TRY(engine.run(1));
            const double ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
            result.ms = std::max(result.ms, ms);
            total_ms += ms;
            const std::vector<Body> bodies = engine.physics().bodies();
            if (still == tick && (bodies.empty() || bodies.front().velocity == Vec3{})) ++still;
        }
        SCREE_ASSIGN(result.hash, engine.state_hash().wait());
        result.note = fmt::format(
            "wall clock, the longest tick; mean {:.2f}; it moves in tick {}, and ends as {} pieces",
            total_ms / ticks, still + 1, engine.physics().bodies().size());
    }
    return result;
}

Result<BenchResult> bench_rubble(Bench& bench) {
    using Clock = std::chrono::steady_clock;
    // Enough for the first readbacks to arrive, and their kernels to be compiled.
    constexpr uint64_t kWarmUpTicks = 5;
    const Workload& workload = bench.workload();
    const auto side = static_cast<int>(kRubbleWorldSide * std::sqrt(workload.scale));
    const Box bounds{{}, {side, kRubbleWorldSide, side}};
    SCREE_ASSIGN(Engine engine, Engine::create(bench.device(), {.world = {bounds}}));
    SCREE_TRY(add_bumpy_ground(engine));
    SCREE_TRY(add_rocks(engine, workload.rubble_pieces * workload.scale));
    SCREE_TRY(engine.run(kWarmUpTicks));

    BenchResult result;
    double longest_ms = 0;
    for (int tick = 0; tick < workload.rubble_ticks; ++tick) {
        const Clock::time_point start = Clock::now();
        SCREE_TRY(engine.run(1));
        const double ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
        result.ms += ms / workload.rubble_ticks;
        longest_ms = std::max(longest_ms, ms);
    }
    SCREE_ASSIGN(result.hash, engine.state_hash().wait());
    const std::vector<Body> pieces = engine.physics().bodies();
    result.note = fmt::format("wall clock; the longest tick took {:.2f} ms, and {} of {} pieces sleep",
                              longest_ms, std::ranges::count(pieces, true, &Body::asleep), pieces.size());
    return result;
}

}  // namespace scree::cli
