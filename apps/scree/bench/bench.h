// What the benchmarks share. docs/performance.md describes each workload.
#pragma once

#include <scree/scene.h>

#include <functional>
#include <string>
#include <vector>

#include "commands/commands.h"
#include "report.h"

namespace scree::cli {

/// How large the workloads are. The defaults are those that the docs state.
struct Workload {
    int world_edge = 0;  ///< 0 leaves each scene its own size.
    Resolution picture{1920, 1080};
    uint64_t pour_ticks = 1000;
    int scan_edge = 512;
    int flight_frames = 2000;
    int play_frames = 200;
    int journey_moves = 12500;
    int rubble_pieces = 1000;
    int rubble_ticks = 600;
    int scale = 1;  ///< Multiplies the rocks, the flood's cells and the crowd. Their room grows with them.
};

/// One benchmark's device, worlds and stopwatch.
class Bench {
public:
    Bench(Device device, const BenchOptions& options, const Workload& workload)
        : device_(std::move(device)), options_(options), workload_(workload) {}

    [[nodiscard]] Device& device() { return device_; }
    [[nodiscard]] const DeviceDesc& device_desc() const { return options_.device; }
    [[nodiscard]] const Workload& workload() const { return workload_; }
    /// A built-in scene, as a user would load it.
    [[nodiscard]] Result<Engine> load(const std::string& scene);
    /// The median GPU time of `work`, in milliseconds for each of its `units`. `prepare` runs, untimed,
    /// before each run. Both must wait for what they start.
    [[nodiscard]] Result<double> median_ms(const std::function<Result<>()>& prepare,
                                           const std::function<Result<>()>& work, double units = 1);
    /// The same by the host's clock.
    [[nodiscard]] Result<double> median_host_ms(const std::function<Result<>()>& prepare,
                                                const std::function<Result<>()>& work);
    /// The kernels of one more run, in milliseconds for each unit, if a profile was asked for.
    [[nodiscard]] const std::vector<PassTime>& profile() const { return profile_; }

private:
    Result<std::vector<PassTime>> time(const std::function<Result<>()>& work, Timing timing);

    Device device_;
    const BenchOptions& options_;
    Workload workload_;
    std::vector<PassTime> profile_;
    bool warned_ = false;
};

// Each fills in the time, the hash and perhaps a note.
Result<BenchResult> bench_copy(Bench& bench);
Result<BenchResult> bench_storm_tick(Bench& bench);
Result<BenchResult> bench_rest_tick(Bench& bench);
Result<BenchResult> bench_pour_tick(Bench& bench);
Result<BenchResult> bench_flood_tick(Bench& bench);
Result<BenchResult> bench_lake_tick(Bench& bench);
Result<BenchResult> bench_edit(Bench& bench);
Result<BenchResult> bench_undo(Bench& bench);
Result<BenchResult> bench_mesh_smooth(Bench& bench);
Result<BenchResult> bench_mesh_greedy(Bench& bench);
Result<BenchResult> bench_rays(Bench& bench);
Result<BenchResult> bench_rays_shadow(Bench& bench);
Result<BenchResult> bench_sdf(Bench& bench);
Result<BenchResult> bench_collider(Bench& bench);
Result<BenchResult> bench_rubble(Bench& bench);
Result<BenchResult> bench_crowd(Bench& bench);
Result<BenchResult> bench_collapse(Bench& bench);
Result<BenchResult> bench_dig(Bench& bench);
Result<BenchResult> bench_frame(Bench& bench);
Result<BenchResult> bench_blaze(Bench& bench);
Result<BenchResult> bench_surge(Bench& bench);
Result<BenchResult> bench_play(Bench& bench);
Result<BenchResult> bench_fly(Bench& bench);
Result<BenchResult> bench_fly_queued(Bench& bench);
Result<BenchResult> bench_fly_half(Bench& bench);
Result<BenchResult> bench_fly_paced(Bench& bench);
Result<BenchResult> bench_journey(Bench& bench);
Result<BenchResult> bench_start(Bench& bench);
Result<BenchResult> bench_start_cold(Bench& bench);

/// A hash of `bytes` of a device buffer.
Result<uint64_t> hash_buffer(Device& device, const gpu::Buffer& buffer, uint64_t bytes,
                             uint64_t first_byte = 0);

}  // namespace scree::cli
