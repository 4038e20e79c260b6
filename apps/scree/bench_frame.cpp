// The benchmarks of whole frames, as the sandbox draws them.
#include <fmt/core.h>

#include <numbers>

#include "bench.h"
#include "core/hash.h"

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

}  // namespace

Result<BenchResult> bench_frame(Bench& bench) {
    SCREE_ASSIGN(Engine engine, bench.load("hills"));
    Box sea = engine.world().bounds();
    sea.max.y = sea.size().x * 180 / 1024;
    SCREE_TRY(engine.add(Edit{.shape = sea, .material = kWater, .filter = {kAir}}).wait());
    const auto [width, height] = bench.workload().picture;
    SCREE_ASSIGN(Renderer renderer, Renderer::create(bench.device(), {width, height}));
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

}  // namespace scree::cli
