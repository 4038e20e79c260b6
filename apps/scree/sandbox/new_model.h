#pragma once

#include <scree/scene.h>

#include <array>

namespace scree::sandbox {

/// The sizes that the user can choose from.
inline constexpr std::array kNewModelEdges{32, 64, 128, 256};

/// An empty model with room for `edge` cells each way, on a floor that is not exported. Waits for the GPU.
[[nodiscard]] Result<Scene> new_model(Device& device, int edge, double aspect);

}  // namespace scree::sandbox
