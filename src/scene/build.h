// From a plan to a world on the GPU.
#pragma once

#include <scree/scene.h>

#include <filesystem>
#include <string>
#include <vector>

#include "scene/plan/plan.h"

namespace scree::scene {

/// `additions` holds what each of the plan's entries adds.
Result<Engine> build_world(Device& device, const Plan& plan, std::vector<Addition> additions,
                           const SceneDesc& desc, std::vector<std::string>& warnings);

/// Opens a save, in the box that `plan`, which holds the overrides, asks for.
Result<Engine> resume_world(Device& device, const std::filesystem::path& path, const Plan& plan,
                            const SceneDesc& desc, std::vector<std::string>& warnings);

}  // namespace scree::scene
