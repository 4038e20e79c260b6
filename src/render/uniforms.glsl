// What all of a sample's shaders read. Visibility::upload writes the first, upload_lighting the second, and
// upload_history the third, in real-time frames only.
#ifndef SCREE_RENDER_UNIFORMS_GLSL
#define SCREE_RENDER_UNIFORMS_GLSL

#include "render/lighting/lighting_constants.h"
#include "render/post/picture.h"

// Drawing changes no cell; see voxel/cells.glsl.
#define WORLD_IS_FIXED

layout(binding = 0, scalar) uniform SampleUniforms {
    FrameSetup FRAME;
    LightingConstants LIGHTING;
    TemporalSetup TEMPORAL;
};
#define PAST TEMPORAL.past

#endif
