#pragma once

#include <scree/engine.h>

#include "sandbox/tools/brush.h"

namespace scree::sandbox {

/// Throws a body along `ray`. A ball brush throws a ring and a cube a crate, of the brush's size, and of its
/// material if that is solid. A brush that `copies` throws one like the world's first body.
Result<> throw_body(Engine& engine, const Brush& brush, const Ray& ray);

}  // namespace scree::sandbox
