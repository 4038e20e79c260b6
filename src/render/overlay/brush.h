#pragma once

#include <scree/renderer.h>

#include "gpu/context.h"
#include "render/post/picture.h"

namespace scree {

/// Validates a preview, and packs it for the kernels.
Result<Brush> pack_brush(const BrushPreview& preview, const Box& bounds);

/// Aims the brush at `world` and draws it over `bytes`, a tone-mapped picture of `traced`, the part of the
/// world that the G-buffer shows. `scratch` must be large enough for a Brush.
void draw_brush(gpu::Commands& commands, const WorldRef& world, const WorldRef& traced, const Brush& brush,
                const gpu::Buffer& scratch, const Picture& bytes);

}  // namespace scree
