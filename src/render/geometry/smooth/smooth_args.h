#ifndef SCREE_RENDER_SMOOTH_ARGS_H
#define SCREE_RENDER_SMOOTH_ARGS_H

#include "smooth/field_mesh_args.h"

SCREE_SHARED_BEGIN

/// A mip chain of sRGB words: a square with a power-of-two side, followed by each half-size level down to one
/// texel.
struct TextureRef {
    Address texels;
    int edge;
    float repeats;  ///< Repeats per cell along the texture's width.
    float aspect;   ///< Repeats along its height, relative to those along its width.
    uint padding;
};

struct SmoothSetup {
    FieldMeshRef mesh;
    TextureRef textures[256];  // NOLINT(modernize-avoid-c-arrays): for each material.
};

SCREE_SHARED_END

#endif
