#pragma once

#include <scree/land.h>
#include <scree/result.h>

#include "render/geometry/grass/grass_map_args.h"

namespace scree::grass {

/// The columns of all models, in the order of blade_model. Those of `own` replace the generated ones of their
/// height, and are thinned out for the lower densities.
Result<std::vector<uint32_t>> blade_models(const std::vector<BladeModel>& own);

}  // namespace scree::grass
