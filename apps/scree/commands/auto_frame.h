#pragma once

#include <scree/engine.h>

namespace scree::cli {

/// Frames a model that has no camera: picks the close-up view that shows the most of it, and turns the
/// default sun to match. Waits for the GPU.
Result<> auto_frame(Device& device, Engine& engine, double aspect, double fov);

}  // namespace scree::cli
