// The benchmarks of ticks and edits.
#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "bench/bench.h"
#include "core/access.h"
#include "gpu/copy_args.h"
#include "gpu/shaders.h"
#include "voxel/query/query_args.h"
#include "voxel/shaders.h"
#include "voxel/store.h"

namespace scree::cli {
namespace {

// Workloads are stated for an edge of 1,024 cells, and shrink with the world.
double scale_of(const World& world) { return world.bounds().size().x / 1024.0; }

using Work = std::function<Result<>(Engine&)>;

// Times `work` on a world that is loaded and prepared anew for each run, and hashes the last one.
Result<BenchResult> time_on_fresh(Bench& bench, const std::function<Result<Engine>()>& make, const Work& work,
                                  double units, const Work& prepare = {}) {
    std::optional<Engine> engine;
    const auto load = [&]() -> Result<> {
        engine.reset();
        SCREE_ASSIGN(engine, make());
        return prepare ? prepare(engine.value()) : Result<>{};
    };
    BenchResult result;
    SCREE_ASSIGN(result.ms, bench.median_ms(load, [&] { return work(engine.value()); }, units));
    SCREE_ASSIGN(const Census census, engine.value().world().count().wait());
    result.hash = census.hash;
    return result;
}

Result<BenchResult> time_on_fresh(Bench& bench, const std::string& scene, const Work& work, double units,
                                  const Work& prepare = {}) {
    return time_on_fresh(bench, [&] { return bench.load(scene); }, work, units, prepare);
}

Result<BenchResult> time_pour(Bench& bench, const Work& prepare = {}) {
    const uint64_t ticks = bench.workload().pour_ticks;
    const auto pour = [ticks](Engine& engine) -> Result<> {
        const double scale = scale_of(engine.world());
        SCREE_TRY(
            engine.add_emitter(Emitter::spring(Sphere{Vec3{512, 400, 512} * scale, 16 * scale}, kWater, 4)));
        return engine.simulation().step(ticks).wait();
    };
    return time_on_fresh(bench, "hills", pour, static_cast<double>(ticks), prepare);
}

}  // namespace

Result<BenchResult> bench_copy(Bench& bench) {
    SCREE_ASSIGN(Engine engine, bench.load("storm"));
    gpu::Context& context = *context_of(bench.device());
    const Box box = engine.world().bounds();
    const uint64_t bytes = box.volume() * sizeof(Cell);
    SCREE_ASSIGN(const gpu::Buffer cells, context.allocate(bytes, gpu::Memory::kDevice, "the cells"));
    SCREE_ASSIGN(const gpu::Buffer twin, context.allocate(bytes, gpu::Memory::kDevice, "their copy"));
    SCREE_ASSIGN(gpu::Commands* const gather, context.begin());
    gather->dispatch(voxel_shaders::kRead,
                     BoxArgs{store_of(engine.world())->ref(), cells.address(), box.min, box.max},
                     gpu::linear_groups(gpu::divide_up(box.volume(), 256)));
    SCREE_TRY(context.submit(*gather));

    const auto copy = [&]() -> Result<> {
        SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
        commands->pass("copy");
        const auto quads = static_cast<uint32_t>(bytes / 16);
        commands->dispatch(gpu_shaders::kCopy, CopyArgs{cells.address(), twin.address(), quads},
                           gpu::linear_groups(gpu::divide_up(quads, kCopyGroup)));
        SCREE_TRY(context.submit(*commands));
        return {};
    };
    BenchResult result;
    SCREE_ASSIGN(result.ms, bench.median_ms({}, copy));
    SCREE_ASSIGN(result.hash, hash_buffer(bench.device(), twin, bytes));
    result.note = fmt::format("{:.0f} GB/s, read and written", static_cast<double>(bytes) * 2e-6 / result.ms);
    return result;
}

Result<BenchResult> bench_storm_tick(Bench& bench) {
    constexpr uint64_t kTicks = 64;
    return time_on_fresh(
        bench, "storm", [](Engine& engine) { return engine.simulation().step(kTicks).wait(); }, kTicks);
}

Result<BenchResult> bench_rest_tick(Bench& bench) {
    constexpr uint64_t kMaxTicks = 1'000'000;
    SCREE_ASSIGN(Engine engine, bench.load("hills"));
    const double scale = scale_of(engine.world());
    SCREE_TRY(
        engine.add(Edit{.shape = Sphere{Vec3{512, 400, 512} * scale, 48 * scale}, .material = kSand}).wait());
    SCREE_ASSIGN(const bool rests, engine.simulation().step_until_rest(kMaxTicks).wait());
    if (!rests) return Error{"the sand did not settle"};
    const uint64_t settled_at = engine.world().tick();

    std::chrono::duration<double, std::milli> wall{};
    const auto tick = [&] {
        const auto start = std::chrono::steady_clock::now();
        Result<> done = engine.simulation().step().wait();
        wall = std::chrono::steady_clock::now() - start;
        return done;
    };
    BenchResult result;
    SCREE_ASSIGN(result.ms, bench.median_ms({}, tick));
    SCREE_ASSIGN(const Census census, engine.world().count().wait());
    result.hash = census.hash;
    result.note =
        fmt::format("settled at tick {}; {:.3f} ms from the call to the ticket", settled_at, wall.count());
    return result;
}

Result<BenchResult> bench_pour_tick(Bench& bench) { return time_pour(bench); }

Result<BenchResult> bench_flood_tick(Bench& bench) {
    int side = 0;
    {
        SCREE_ASSIGN(Engine hills, bench.load("hills"));
        side = static_cast<int>(
            std::lround(hills.world().bounds().size().x * std::cbrt(bench.workload().scale)));
    }
    const uint64_t ticks = bench.workload().pour_ticks * 3 / 5;
    return time_on_fresh(
        bench, [&] { return Engine::create(bench.device(), {.world = {{{}, {side, side / 4, side}}}}); },
        [&](Engine& engine) { return engine.simulation().step(ticks).wait(); }, static_cast<double>(ticks),
        [&](Engine& engine) -> Result<> {
            SCREE_TRY(
                engine.add(Edit{.shape = Box{{}, {side / 4, side / 8, side}}, .material = kWater}).wait());
            return {};
        });
}

Result<BenchResult> bench_lake_tick(Bench& bench) {
    const auto pour_on_lake = [&](double side) {
        const auto flood = [side](Engine& engine) -> Result<> {
            const auto box = [scale = scale_of(engine.world())](double width, double bottom, double top) {
                const auto cells = [&](double length) { return static_cast<int32_t>(length * scale); };
                return Box{{cells(512 - width / 2), cells(bottom), cells(512 - width / 2)},
                           {cells(512 + width / 2), cells(top), cells(512 + width / 2)}};
            };
            engine.add(Edit{.shape = box(1024, 0, 368), .material = kStone});
            engine.add(Edit{.shape = box(side, 360, 368), .mode = EditMode::kErase});
            SCREE_TRY(engine.add(Edit{.shape = box(side, 296, 360), .material = kWater}).wait());
            return engine.simulation().step(16).wait();
        };
        return time_pour(bench, flood);
    };
    SCREE_ASSIGN(const BenchResult pond, pour_on_lake(256));
    SCREE_ASSIGN(BenchResult lake, pour_on_lake(1024));
    lake.note = fmt::format("{:.4f} ms on a lake a sixteenth as large", pond.ms);
    return lake;
}

Result<BenchResult> bench_edit(Bench& bench) {
    uint64_t dug = 0;
    const auto dig = [&](Engine& engine) -> Result<> {
        const Aim aim{engine.notes().camera.value_or(Camera{}).ray(0.5, 0.5, 1)};
        const Edit edit{.shape = Sphere{{0.5, 0.5, 0.5}, 32 * scale_of(engine.world())},
                        .mode = EditMode::kErase};
        SCREE_ASSIGN(const EditReport report, engine.world().edit_at(aim, edit).wait());
        dug = report.removed[kStone];
        return {};
    };
    SCREE_ASSIGN(BenchResult result, time_on_fresh(bench, "hills", dig, 1));
    result.note = fmt::format("{} cells dug", dug);
    return result;
}

Result<BenchResult> bench_undo(Bench& bench) {
    SCREE_ASSIGN(Engine engine, bench.load("storm"));
    World& world = engine.world();
    SCREE_TRY(engine.checkpoint().wait());
    const Aim aim{engine.notes().camera.value_or(Camera{}).ray(0.5, 0.5, 1)};
    const auto dig_at = [&](double height) {
        return world.edit_at(
            aim, {.shape = Sphere{{0.5, height, 0.5}, 32 * scale_of(world)}, .mode = EditMode::kErase});
    };
    // Digging again after the checkpoint gives the undo something to write back.
    const auto dig_and_undo = [&] {
        dig_at(0.5);
        engine.checkpoint();
        dig_at(-8 * scale_of(world));
        return engine.undo().wait();
    };
    const auto fill_hole = [&]() -> Result<> {
        SCREE_TRY(engine.undo().wait());
        return engine.checkpoint().wait();
    };
    BenchResult result{.note = "wall clock"};
    SCREE_ASSIGN(result.ms, bench.median_host_ms(fill_hole, dig_and_undo));
    SCREE_ASSIGN(const Census census, world.count().wait());
    result.hash = census.hash;
    return result;
}

}  // namespace scree::cli
