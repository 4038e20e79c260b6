// Finding a picture's SurfaceBricks. The includer has included media.glsl.
#ifndef SCREE_RENDER_SURFACE_BRICKS_GLSL
#define SCREE_RENDER_SURFACE_BRICKS_GLSL

#include "render/visibility/free_surface/surface_brick.h"
#include "voxel/flow/flow.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer SurfaceBricks {
    uint count;       // It may exceed their room.
    uint has_opaque;  // Not 0 if any of them has an opaque liquid.
    SurfaceBrick at[];
};
#define SURFACE_BRICKS SurfaceBricks(FRAME.surface_bricks)
// For a brick's table_index: 1 + its index among those, or 0 if it has none.
#define SURFACE_NUMBER(index) Words(FRAME.surface_numbers).at[index]

// The cells round the field's height to a whole one, and lag a little. The surface lies this much lower, and
// so within them.
const float kSurfaceDrop = 0.7;

#endif
