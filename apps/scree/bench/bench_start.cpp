// The benchmark of starting: from no device to the first picture of the default scene.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "bench/bench.h"

namespace scree::cli {
namespace {

Result<double> time_start(const DeviceDesc& desc, Resolution size, uint64_t& hash) {
    const auto start = std::chrono::steady_clock::now();
    SCREE_ASSIGN(Device device, Device::create(desc));
    SCREE_ASSIGN(Renderer renderer, Renderer::create(device, {size.width, size.height}));
    SCREE_ASSIGN(Scene scene, load_scene(device));
    scene.engine.step();
    SCREE_TRY(renderer.draw(scene.engine.world(), scene.engine.shot()));
    SCREE_TRY(device.wait_idle());
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    SCREE_ASSIGN(const Census census, scene.engine.world().count().wait());
    hash = census.hash;
    return taken.count();
}

}  // namespace

Result<BenchResult> bench_start(Bench& bench) {
    DeviceDesc desc = bench.device_desc();
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / fmt::format("scree-{:08x}", std::random_device()());
    if (!std::filesystem::create_directory(folder)) return Error{"cannot make a folder for the kernel cache"};
    desc.cache_folder = folder;
    BenchResult result;
    std::vector<double> times;
    Result<double> time = 0.0;
    while (time && times.size() < (bench.device().info().software ? 2 : 6)) {
        time = time_start(desc, bench.workload().picture, result.hash);
        if (time) times.push_back(*time);
    }
    std::filesystem::remove_all(folder);
    SCREE_TRY(time);
    std::sort(times.begin() + 1, times.end());
    result.ms = times[times.size() / 2];
    result.note = "wall clock";
    return result;
}

Result<BenchResult> bench_start_cold(Bench& bench) {
    DeviceDesc desc = bench.device_desc();
    desc.cache_folder.clear();
    BenchResult result{.note = "wall clock"};
    std::vector<double> times(bench.device().info().software ? 1 : 3);
    for (double& time : times) {
        SCREE_ASSIGN(time, time_start(desc, bench.workload().picture, result.hash));
    }
    std::ranges::sort(times);
    result.ms = times[times.size() / 2];
    return result;
}

}  // namespace scree::cli
