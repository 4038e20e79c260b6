#pragma once

#include <scree/engine.h>

namespace scree::cli {

/// Gives a bare model the camera that shows the most of it, close up, and turns the default sun along with
/// that. Waits for the GPU.
Result<> auto_frame(Device& device, Engine& engine, double aspect, double fov);

}  // namespace scree::cli
