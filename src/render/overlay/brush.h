#pragma once

#include <scree/renderer.h>

#include "gpu/context.h"
#include "render/post/picture.h"

namespace scree {

/// Validates a preview, and packs it for the kernels.
Result<Brush> pack_brush(const BrushPreview& preview, const Box& bounds);

/// Writes the brush to `aimed`, with the cell of `world` that it points at.
void aim_brush(gpu::Commands& commands, const WorldRef& world, const Brush& brush, const gpu::Buffer& aimed);
/// Draws it over `bytes`, a tone-mapped picture of `traced`, the part of the world that the G-buffer shows.
void draw_brush(gpu::Commands& commands, const WorldRef& traced, const gpu::Buffer& aimed,
                const Picture& bytes);

}  // namespace scree
