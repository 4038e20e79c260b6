#version 460
// Intersects queued rays with flying cells; see layer_rays.glsl.
#include "render/geometry/flying/flying.glsl"
#include "render/geometry/layer_rays.glsl"
