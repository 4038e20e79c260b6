#include <scree/terrain.h>

#include <bit>

#include "core/access.h"
#include "core/try.h"
#include "worldgen/benchmark/benchmark_args.h"
#include "worldgen/plans.h"
#include "worldgen/shaders.h"

namespace scree {

Result<EditPlan> plan_terrain(WorldStore& store, const BenchmarkTerrain& terrain) {
    const int32_t edge = terrain.edge;
    if (edge < 16 || edge > 1024 || !std::has_single_bit(static_cast<uint32_t>(edge))) {
        return fail(
            "storm and hills are N x N/2 x N cells, where N is a power of two from 16 to 1024, not {}", edge);
    }
    return EditPlan::over(store, {{0, 0, 0}, {edge, edge / 2, edge}}, terrain.filter,
                          worldgen_shaders::kBenchmark, BenchmarkSource{edge, terrain.storm ? 1U : 0U});
}

Ticket<EditReport> generate(World& world, const BenchmarkTerrain& terrain) {
    return queue_edit(*store_of(world), plan_terrain(*store_of(world), terrain));
}

}  // namespace scree
