// The entries of a scene whose files are distance functions.
#pragma once

#include <scree/scene.h>

#include <filesystem>

#include "scene/plan/plan.h"

namespace scree::scene {

/// Compiles the file, or the built-in function of that name, and gives it the entry's keys. Adds
/// what was assumed to `warnings`.
Result<DistanceFunction> open_function(Device& device, const std::filesystem::path& path,
                                       const FileEntry& entry, double time,
                                       std::vector<std::string>& warnings);

/// `function`, placed as a live entry asks.
Result<DistanceFunction> live_function(DistanceFunction function, const FileEntry& entry,
                                       const Schedule& schedule);

/// The cells that an entry adds to the scene of `plan`.
Result<Stamp> baked_function(const DistanceFunction& function, const FileEntry& entry, const Plan& plan,
                             const SceneDesc& desc, std::vector<std::string>& warnings);

/// A view of all of a function that ends, or else one of its origin and the horizon, changed by `keys`.
Result<Camera> function_camera(const DistanceFunction& function, const CameraKeys& keys, double aspect);

}  // namespace scree::scene
