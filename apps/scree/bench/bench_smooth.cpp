// The benchmark of marching cubes: what the scan viewer does when its level changes.
#include <fmt/format.h>

#include <numbers>

#include "bench/bench.h"
#include "core/access.h"
#include "core/for_each.h"
#include "scan/live_surface.h"

namespace scree::cli {
namespace {

constexpr int kPeriod = 64;
constexpr double kLevel = 0.1;

Scan gyroid(int edge) {
    Scan scan{.dims = {edge, edge, edge}, .min = -1.5, .max = 1.5};
    std::vector<double> sines;
    std::vector<double> cosines;
    for (int i = 0; i < edge; ++i) {
        sines.push_back(std::sin(2 * std::numbers::pi * i / kPeriod));
        cosines.push_back(std::cos(2 * std::numbers::pi * i / kPeriod));
        scan.slice_origins.push_back(scan.z_step * i);
    }
    const Box box{{}, scan.dims};
    auto& samples = scan.samples.emplace<std::vector<float>>();
    samples.reserve(box.volume());
    for_each_in(box, [&](Int3 at) {
        samples.push_back(static_cast<float>(sines[at.x] * cosines[at.y] + sines[at.y] * cosines[at.z] +
                                             sines[at.z] * cosines[at.x]));
    });
    return scan;
}

}  // namespace

Result<BenchResult> bench_mesh_smooth(Bench& bench) {
    gpu::Context& context = *context_of(bench.device());
    const int edge = bench.workload().scan_edge;
    SCREE_ASSIGN(LiveSurface surface, LiveSurface::create(context, gyroid(edge)));
    const SurfaceDesc desc{.samples = {{}, {edge, edge, edge}}, .iso = kLevel, .open = true};
    BenchResult result;
    SCREE_ASSIGN(result.ms, bench.median_ms({}, [&] { return surface.remesh(desc); }));
    // Devices may round positions differently, but they agree on the triangles.
    const MeshCounts counts = surface.counts();
    SCREE_ASSIGN(result.hash, hash_buffer(bench.device(), surface.mesh(), counts.triangles * kTriangleBytes,
                                          counts.vertices * sizeof(MeshVertex)));
    result.note = fmt::format("{} vertices, {} triangles", counts.vertices, counts.triangles);
    return result;
}

}  // namespace scree::cli
