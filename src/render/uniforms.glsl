// What all of a sample's shaders read. Visibility::upload writes the first, and upload_lighting the second.
#ifndef SCREE_RENDER_UNIFORMS_GLSL
#define SCREE_RENDER_UNIFORMS_GLSL

#include "render/lighting/lighting_constants.h"

// Drawing changes no cell; see voxel/cells.glsl.
#define WORLD_IS_FIXED

layout(binding = 0, scalar) uniform SampleUniforms {
    FrameSetup FRAME;
    LightingConstants LIGHTING;
};

#endif
