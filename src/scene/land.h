// Scenes whose world has no end.
#pragma once

#include <scree/scene.h>

#include "scene/plan/plan.h"

namespace scree::scene {

/// Gives the plan's player a place to start, if it has none.
Result<Engine> build_endless(Device& device, Plan& plan, const std::vector<Addition>& additions,
                             const SceneDesc& desc);

/// The columns of a .vox file that is one tile of blades.
Result<std::vector<uint32_t>> read_blades(const std::filesystem::path& path);

}  // namespace scree::scene
