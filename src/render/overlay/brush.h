#pragma once

#include <scree/renderer.h>

#include "gpu/context.h"
#include "render/post/picture.h"
#include "render/visibility/visibility.h"

namespace scree {

/// Checks a preview, and puts it as the kernels want it.
Result<Brush> pack_brush(const BrushPreview& preview, const Box& bounds);

/// Aims the brush at `world`, and draws it over `bytes`, a finished picture of the part that `visibility` has
/// `traced`. `scratch` has room for a Brush.
void draw_brush(gpu::Commands& commands, const WorldRef& world, const WorldRef& traced,
                const Visibility& visibility, const Brush& brush, const gpu::Buffer& scratch,
                const Picture& bytes);

}  // namespace scree
