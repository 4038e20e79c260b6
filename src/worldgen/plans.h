#pragma once

#include "voxel/edit/edit_plan.h"
#include "worldgen/noise/noise_args.h"

namespace scree {

struct NoiseGround {
    NoiseSource source;
    int32_t highest = 0;  ///< All is air from this level on.
};
Result<NoiseGround> noise_ground(const NoiseTerrain& terrain, uint64_t seed);

Result<EditPlan> plan_terrain(WorldStore& store, const NoiseTerrain& terrain);
Result<EditPlan> plan_terrain(WorldStore& store, const BenchmarkTerrain& terrain);
Result<EditPlan> plan_terrain(WorldStore& store, const Valley& valley);

Result<EditPlan> plan_addition(WorldStore& store, const Addition& addition);

}  // namespace scree
