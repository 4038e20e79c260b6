#pragma once

#include <scree/land.h>
#include <scree/result.h>

#include "render/geometry/grass/grass_map_args.h"

namespace scree::grass {

/// Returns the columns of all blade models, in blade_model order. Models in `own` replace the generated ones
/// of the same height, and are thinned out for the lower densities.
Result<std::vector<uint32_t>> blade_models(const std::vector<BladeModel>& own);

}  // namespace scree::grass
