// The benchmarks of whole frames, as the sandbox draws them.
#include <fmt/format.h>

#include <scree/terrain.h>

#include <algorithm>
#include <chrono>
#include <numbers>
#include <utility>

#include "bench/bench.h"
#include "core/access.h"
#include "core/hash.h"
#include "gpu/context.h"
#include "system.h"

namespace scree::cli {
namespace {

/// Devices round light differently, so the hash is of the picture's mean, to 1 in 16.
Result<> describe_picture(Renderer& renderer, BenchResult& result) {
    SCREE_ASSIGN(const ByteImage picture, renderer.read_bytes());
    std::array<uint64_t, 3> means{};
    for (size_t i = 0; i < picture.values.size(); ++i) means[i % 3] += picture.values[i];
    for (uint64_t& mean : means) {
        mean /= picture.values.size() / 3;
        result.hash = mix64(result.hash ^ mean / 16);
    }
    result.note += fmt::format("mean color {}, {}, {}", means[0], means[1], means[2]);
    return {};
}

Result<BenchResult> time_turning_frames(Bench& bench, Engine& engine) {
    const auto [width, height] = bench.workload().picture;
    SCREE_ASSIGN(Renderer renderer, Renderer::create(bench.device(), {width, height, 1}));
    Shot shot = engine.shot();
    shot.auto_exposure = true;
    const auto draw = [&] {
        Camera& camera = shot.camera;
        camera.look_at = camera.position + Rotation::about({0, 1, 0}, std::numbers::pi / 360) *
                                               (camera.look_at - camera.position);
        return renderer.draw(engine.world(), shot);
    };
    BenchResult result;
    SCREE_ASSIGN(result.ms, bench.median_ms({}, draw));
    SCREE_TRY(describe_picture(renderer, result));
    return result;
}

Result<BenchResult> time_scene_at(Bench& bench, const std::string& name, uint64_t tick) {
    SCREE_ASSIGN(Scene scene, load_scene(bench.device(), {.input = name}));
    SCREE_TRY(scene.engine.run(tick));
    return time_turning_frames(bench, scene.engine);
}

/// Ends a frame as a window does: the host records the next while the GPU draws this one.
class TwoFramesInFlight {
public:
    explicit TwoFramesInFlight(Device& device) : context_(*context_of(device)) {}
    Result<> end_frame() { return context_.wait(std::exchange(last_frame_, context_.last_submitted())); }

private:
    gpu::Context& context_;
    gpu::Serial last_frame_ = 0;
};

double ms_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The frames of a flight over the valley, in their order.
struct Flight {
    std::vector<double> times;  ///< In milliseconds, on the host's clock.
    std::vector<RenderQuality> qualities;
    uint64_t hash = 0;  ///< Of the land under its end.
};

/// With `queues`, two frames are in flight. Otherwise each is waited for.
Result<Flight> fly_over_valley(Bench& bench, const RendererDesc& picture, bool queues = false) {
    constexpr int32_t kCellsPerFrame = 4;
    constexpr double kAltitude = 160;
    Device& device = bench.device();
    SCREE_ASSIGN(Scene scene, load_scene(device, {.input = "valley"}));
    Engine& engine = scene.engine;
    const int frames = bench.workload().flight_frames;
    SCREE_ASSIGN(const auto ground,
                 read_map(device, {}, engine.world().seed(), {0, 0, frames, 1, kCellsPerFrame}));
    SCREE_ASSIGN(Renderer renderer, Renderer::create(device, picture));
    const auto eye_at = [&](int frame) {
        return Vec3{1.0 * frame * kCellsPerFrame,
                    ground[frame].water.value_or(ground[frame].height + 1) + kAltitude, 0};
    };
    TwoFramesInFlight in_flight(device);
    int frame = 0;
    const auto fly = [&]() -> Result<> {
        const Vec3 eye = eye_at(frame);
        engine.follow(eye);
        engine.poll();
        engine.step();
        Shot shot = engine.shot();
        shot.camera = {eye, eye + Vec3{1, -0.2, 0}};
        shot.auto_exposure = true;
        SCREE_TRY(renderer.draw(engine.world(), shot));
        return queues ? in_flight.end_frame() : device.wait_idle();
    };
    // Warming up compiles the kernels, those of a move included.
    for (const double back : {128, 0}) {
        engine.follow(eye_at(0) - Vec3{back, 0, 0});
        SCREE_TRY(engine.arrive());
    }
    SCREE_TRY(bench.median_ms({}, fly));
    // A renderer that has a target must find its quality within the flight.
    if (picture.target_ms) {
        SCREE_ASSIGN(renderer, Renderer::create(device, picture));
    }

    Flight flight;
    for (; frame < frames; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        SCREE_TRY(fly());
        flight.qualities.push_back(renderer.quality());
        flight.times.push_back(ms_since(start));
    }
    if (const auto warnings = engine.take_warnings(); !warnings.empty()) return Error{warnings.front()};
    const Int3 below{(frames - 1) * kCellsPerFrame - 32, ground.back().height - 32, -32};
    SCREE_ASSIGN(const Census census, engine.world().count({below, below + Int3{64, 128, 64}}).wait());
    flight.hash = census.hash;
    return flight;
}

Result<BenchResult> time_flight(Bench& bench, double scale, bool queues = false) {
    const auto [width, height] = bench.workload().picture;
    SCREE_ASSIGN(Flight flight, fly_over_valley(bench, {width, height, scale}, queues));
    std::vector<double>& times = flight.times;
    std::ranges::sort(times);
    BenchResult result{.ms = times[times.size() * 99 / 100], .hash = flight.hash};
    result.note = fmt::format("wall clock, 99th percentile; median {:.2f}, longest {:.2f}",
                              times[times.size() / 2], times.back());
    return result;
}

}  // namespace

Result<BenchResult> bench_frame(Bench& bench) {
    SCREE_ASSIGN(Engine engine, bench.load("hills"));
    Box sea = engine.world().bounds();
    sea.max.y = sea.size().x * 180 / 1024;
    SCREE_TRY(engine.add(Edit{.shape = sea, .material = kWater, .filter = {kAir}}).wait());
    return time_turning_frames(bench, engine);
}

Result<BenchResult> bench_blaze(Bench& bench) { return time_scene_at(bench, "bonfire", 330); }
Result<BenchResult> bench_surge(Bench& bench) { return time_scene_at(bench, "dam", 330); }

Result<BenchResult> bench_play(Bench& bench) {
    constexpr uint64_t kFirstTick = 320;
    constexpr int kWarmUps = 10;
    SCREE_ASSIGN(Scene scene, load_scene(bench.device(), {.input = "dam"}));
    Engine& engine = scene.engine;
    const auto [width, height] = bench.workload().picture;
    SCREE_ASSIGN(Renderer renderer, Renderer::create(bench.device(), {width, height, 1}));
    SCREE_TRY(engine.run(kFirstTick));
    TwoFramesInFlight in_flight(bench.device());
    const auto play = [&](int frames) -> Result<> {
        for (int frame = 0; frame < frames; ++frame) {
            engine.poll();
            engine.step();
            Shot shot = engine.shot();
            shot.auto_exposure = true;
            SCREE_TRY(renderer.draw(engine.world(), shot));
            SCREE_TRY(in_flight.end_frame());
        }
        SCREE_TRY(engine.run(0));
        return bench.device().wait_idle();
    };
    SCREE_TRY(play(kWarmUps));
    context_of(bench.device())->wait_compiled();
    const int frames = bench.workload().play_frames;
    const auto start = std::chrono::steady_clock::now();
    SCREE_TRY(play(frames));
    BenchResult result{.ms = ms_since(start) / frames, .note = "wall clock"};
    SCREE_ASSIGN(result.hash, engine.state_hash().wait());
    return result;
}

Result<BenchResult> bench_fly(Bench& bench) { return time_flight(bench, 1); }
Result<BenchResult> bench_fly_queued(Bench& bench) { return time_flight(bench, 1, true); }
Result<BenchResult> bench_fly_half(Bench& bench) { return time_flight(bench, 0.5); }

Result<BenchResult> bench_fly_paced(Bench& bench) {
    // Sixteen times the pixels make a fast card stand in for a slow one.
    constexpr int kEnlargement = 4;
    constexpr double kTargetMs = 8;
    const auto [width, height] = bench.workload().picture;
    SCREE_ASSIGN(Flight flight, fly_over_valley(bench, {.width = width * kEnlargement,
                                                        .height = height * kEnlargement,
                                                        .target_ms = kTargetMs}));
    std::vector<double>& times = flight.times;
    ptrdiff_t skipped = 0;
    for (double ms = 0; ms < 1000 && skipped < std::ssize(times) / 2; ++skipped) ms += times[skipped];
    times.erase(times.begin(), times.begin() + skipped);
    std::ranges::sort(times);

    const std::span qualities = std::span(flight.qualities).subspan(skipped);
    const auto [lowest, highest] = std::ranges::minmax(qualities, {}, &RenderQuality::scale);
    int changes = 0;
    for (size_t i = 1; i < qualities.size(); ++i) {
        if (qualities[i].scale != qualities[i - 1].scale || qualities[i].preset != qualities[i - 1].preset)
            ++changes;
    }
    const bool low = std::ranges::count(qualities, Preset::kLow, &RenderQuality::preset) > 0;
    BenchResult result{.ms = times[times.size() * 95 / 100], .hash = flight.hash};
    result.note = fmt::format(
        "wall clock, 95th percentile; median {:.2f}; scale {:.2f} to {:.2f} in {} changes, preset {}",
        times[times.size() / 2], lowest.scale, highest.scale, changes, low ? "low" : "default");
    return result;
}

Result<BenchResult> bench_journey(Bench& bench) {
    Device& device = bench.device();
    SCREE_ASSIGN(Scene scene, load_scene(device, {.input = "valley"}));
    Engine& engine = scene.engine;
    const int moves = bench.workload().journey_moves;
    SCREE_ASSIGN(const auto ground,
                 read_map(device, {}, engine.world().seed(), {0, 0, moves, 1, kRegionEdge}));
    BenchResult result{.note = "wall clock; MB on the GPU + host at each fifth:"};
    const auto start = std::chrono::steady_clock::now();
    for (int move = 0; move < moves; ++move) {
        engine.follow({1.0 * move * kRegionEdge, ground[move].height + 160.0, 0});
        SCREE_TRY(engine.arrive());
        SCREE_TRY(engine.step().wait());
        if ((move + 1) % (moves / 5) != 0) continue;
        result.note += fmt::format(" {}+{}", device.allocated_bytes() / 1'000'000, heap_bytes() / 1'000'000);
    }
    result.ms = ms_since(start) / moves;
    const Int3 below{(moves - 1) * kRegionEdge - 32, ground.back().height + 32, -32};
    SCREE_ASSIGN(const Census census,
                 engine.world().count({below - Int3{0, 64, 0}, below + Int3{64, 64, 64}}).wait());
    result.hash = census.hash;
    return result;
}

}  // namespace scree::cli
