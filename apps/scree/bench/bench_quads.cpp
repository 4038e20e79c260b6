// The benchmark of the greedy mesher: the GPU's share of mesh_world.
#include <fmt/format.h>

#include "bench/bench.h"
#include "core/hash.h"
#include "mesh/quads/world_quads.h"

namespace scree::cli {

Result<BenchResult> bench_mesh_greedy(Bench& bench) {
    SCREE_ASSIGN(Engine engine, bench.load("hills"));
    std::vector<MeshQuad> quads;
    const auto mesh = [&]() -> Result<> {
        SCREE_ASSIGN(quads, world_quads(engine.world(), {.method = MeshMethod::kGreedy}));
        return {};
    };
    BenchResult result;
    SCREE_ASSIGN(result.ms, bench.median_ms({}, mesh));
    uint64_t faces = 0;
    for (const MeshQuad& quad : quads) {
        result.hash = mix64(mix64(result.hash ^ quad.xz ^ uint64_t{quad.shape} << 32) ^ quad.value);
        faces += quad_width(quad) * quad_height(quad);
    }
    result.note = fmt::format("{} quads from {} faces", quads.size(), faces);
    return result;
}

}  // namespace scree::cli
