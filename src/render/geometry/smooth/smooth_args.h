#ifndef SCREE_RENDER_SMOOTH_ARGS_H
#define SCREE_RENDER_SMOOTH_ARGS_H

#include "smooth/field_mesh_args.h"

SCREE_SHARED_BEGIN

/// A square of sRGB words with a power of two on a side, and after it each half as large, down to one.
struct TextureRef {
    Address texels;
    int edge;
    float repeats;  ///< In a cell, along its width,
    float aspect;   ///< and how many times as often along its height.
    uint padding;
};

struct SmoothSetup {
    FieldMeshRef mesh;
    TextureRef textures[256];  // NOLINT(modernize-avoid-c-arrays): for each material.
};

SCREE_SHARED_END

#endif
