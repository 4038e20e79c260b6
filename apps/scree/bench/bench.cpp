#include "bench/bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "console.h"
#include "core/access.h"
#include "core/hash.h"
#include "gpu/context.h"
#include "system.h"

namespace scree::cli {
namespace {

struct Benchmark {
    std::string_view name;
    Result<BenchResult> (*run)(Bench&);
    bool async_queue = true;
};

constexpr auto kBenchmarks = std::to_array<Benchmark>({
    {"copy", bench_copy},
    {"storm-tick", bench_storm_tick},
    {"rest-tick", bench_rest_tick},
    {"rays", bench_rays},
    {"rays-shadow", bench_rays_shadow},
    {"edit", bench_edit},
    {"undo", bench_undo},
    {"pour-tick", bench_pour_tick},
    {"flood-tick", bench_flood_tick},
    {"lake-tick", bench_lake_tick},
    {"mesh-smooth", bench_mesh_smooth},
    {"mesh-greedy", bench_mesh_greedy},
    {"sdf", bench_sdf},
    {"collider", bench_collider},
    {"rubble", bench_rubble},
    {"collapse", bench_collapse},
    {"crowd", bench_crowd},
    {"dig", bench_dig},
    {"frame", bench_frame},
    {"blaze", bench_blaze},
    {"surge", bench_surge},
    {"play", bench_play},
    {"play-serial", bench_play, false},
    {"fly", bench_fly},
    {"fly-queued", bench_fly_queued},
    {"fly-half", bench_fly_half},
    {"fly-paced", bench_fly_paced},
    {"journey", bench_journey},
    {"start", bench_start},
    {"start-cold", bench_start_cold},
});

Result<std::vector<Benchmark>> choose(const std::vector<std::string>& names) {
    if (names.empty()) return std::vector(kBenchmarks.begin(), kBenchmarks.end());
    std::vector<Benchmark> chosen;
    for (const std::string& name : names) {
        const auto* found = std::ranges::find(kBenchmarks, name, &Benchmark::name);
        if (found == kBenchmarks.end()) {
            std::string known;
            for (const Benchmark& benchmark : kBenchmarks) known += fmt::format(" {}", benchmark.name);
            return Error{fmt::format("there is no benchmark '{}'; choose from:{}", name, known)};
        }
        chosen.push_back(*found);
    }
    return chosen;
}

/// At their stated sizes, the workloads take a software device far longer than a minute.
Workload choose_workload(const DeviceInfo& device, const BenchOptions& options) {
    if (!device.software) return {};
    const auto gives_size = [](const std::string& assignment) { return assignment.starts_with("size"); };
    if (std::ranges::any_of(options.overrides, gives_size)) {
        if (!options.runs) print_warning("a software device times 3 runs, not 21");
        return {};
    }
    constexpr Workload kSmall{.world_edge = 64,
                              .picture = {480, 270},
                              .pour_ticks = 64,
                              .scan_edge = 128,
                              .flight_frames = 20,
                              .play_frames = 4,
                              .journey_moves = 10,
                              .rubble_pieces = 60,
                              .rubble_ticks = 90};
    print_warning(fmt::format(
        "a software device gets few runs, short flights, little rubble, worlds {} cells wide, pictures "
        "of {}x{}, pours "
        "of {} ticks and "
        "a scan {} samples wide; --set size=[1024,512,1024] gives the full workloads",
        kSmall.world_edge, kSmall.picture.width, kSmall.picture.height, kSmall.pour_ticks, kSmall.scan_edge));
    return kSmall;
}

}  // namespace

Result<Engine> Bench::load(const std::string& scene) {
    SceneDesc desc{.input = scene, .overrides = options_.overrides};
    if (const int edge = workload_.world_edge; edge > 0) {
        desc.overrides.insert(desc.overrides.begin(), fmt::format("size=[{0},{1},{0}]", edge, edge / 2));
    }
    SCREE_ASSIGN(Scene loaded, load_scene(device_, desc));
    if (!std::exchange(warned_, true)) std::ranges::for_each(loaded.warnings, print_warning);
    return std::move(loaded.engine);
}

Result<std::vector<PassTime>> Bench::time(const std::function<Result<>()>& work, Timing timing) {
    device_.set_timing(timing);
    const Result<> done = work();
    device_.set_timing(Timing::kOff);
    SCREE_TRY(done);
    SCREE_TRY(device_.wait_idle());
    return device_.take_timings();
}

Result<double> Bench::median_ms(const std::function<Result<>()>& prepare,
                                const std::function<Result<>()>& work, double units) {
    std::vector<double> times(options_.runs.value_or(device_.info().software ? 3 : 21));
    const auto warm_ups = static_cast<int>(std::clamp<size_t>(times.size() / 5, 1, 4));
    for (int run = -warm_ups; run < std::ssize(times); ++run) {
        if (prepare) SCREE_TRY(prepare());
        SCREE_ASSIGN(const std::vector<PassTime> passes, time(work, Timing::kPasses));
        if (passes.empty()) return Error{"this device has no timestamps"};
        if (run < 0) continue;
        for (const PassTime& pass : passes) times[run] += pass.ms / units;
    }
    if (options_.profile) {
        if (prepare) SCREE_TRY(prepare());
        SCREE_ASSIGN(profile_, time(work, Timing::kKernels));
        for (PassTime& kernel : profile_) kernel.ms /= units;
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

Result<double> Bench::median_host_ms(const std::function<Result<>()>& prepare,
                                     const std::function<Result<>()>& work) {
    std::vector<double> times;
    SCREE_TRY(median_ms(prepare, [&] {
        const auto start = std::chrono::steady_clock::now();
        Result<> done = work();
        times.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        return done;
    }));
    std::ranges::sort(times);
    return times[times.size() / 2];
}

Result<uint64_t> hash_buffer(Device& device, const gpu::Buffer& buffer, uint64_t bytes, uint64_t first_byte) {
    constexpr uint64_t kPieceBytes = uint64_t{32} << 20;
    gpu::Context& context = *context_of(device);
    SCREE_ASSIGN(const gpu::Buffer piece,
                 context.allocate(kPieceBytes, gpu::Memory::kHost, "a benchmark's output"));
    uint64_t hash = 0;
    for (uint64_t offset = 0; offset < bytes; offset += kPieceBytes) {
        const uint64_t piece_bytes = std::min(kPieceBytes, bytes - offset);
        SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
        commands->copy(buffer, first_byte + offset, piece, 0, piece_bytes);
        SCREE_TRY(context.submit(*commands));
        SCREE_TRY(context.wait_idle());
        for (const uint64_t word : std::span(piece.host<uint64_t>(), piece_bytes / sizeof(uint64_t))) {
            hash = mix64(hash ^ word);
        }
    }
    return hash;
}

Result<> run_bench(const BenchOptions& options) {
    SCREE_ASSIGN(const std::vector<Benchmark> chosen, choose(options.names));
    // A driver's own cache of kernels would hide what starting costs. It reads these when it is loaded.
    if (std::ranges::any_of(chosen, [](const Benchmark& one) { return one.name.starts_with("start"); })) {
        set_environment("__GL_SHADER_DISK_CACHE", "0");
        set_environment("MESA_SHADER_CACHE_DISABLE", "true");
    }
    std::vector<BenchResult> results;
    DeviceInfo info;
    Workload workload;
    for (const Benchmark& benchmark : chosen) {
        // A device of its own makes the peak of memory this benchmark's.
        DeviceDesc desc = options.device;
        desc.async_queue = benchmark.async_queue;
        SCREE_ASSIGN(Device device, Device::create(desc));
        info = device.info();
        if (results.empty()) workload = choose_workload(info, options);
        workload.scale = options.scale;
        if (results.empty() && !options.json) fmt::print("{} ({})\n", info.name, info.driver);
        Bench bench(std::move(device), options, workload);
        Result<BenchResult> result = benchmark.run(bench);
        if (!result) return Error{fmt::format("{}: {}", benchmark.name, result.error().message)};
        result->name = benchmark.name;
        result->gpu_bytes = bench.device().peak_bytes();
        if (!options.json) {
            fmt::print("{:<12} {:9.4f} ms {:8.1f} MB  {:016x}  {}\n", result->name, result->ms,
                       static_cast<double>(result->gpu_bytes) / 1e6, result->hash, result->note);
        }
        for (const PassTime& kernel : bench.profile()) {
            fmt::print(options.json ? stderr : stdout, "  {:<20} {:9.4f} ms\n", kernel.name, kernel.ms);
        }
        std::fflush(stdout);
        results.push_back(std::move(*result));
    }
    if (options.json) print_bench_json(info, results);
    return {};
}

}  // namespace scree::cli
