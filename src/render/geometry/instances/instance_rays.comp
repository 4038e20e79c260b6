#version 460
// Intersects queued rays with posed models; see layer_rays.glsl.
#define LAYER_TINTS
#include "render/geometry/instances/instances.glsl"
#include "render/geometry/layer_rays.glsl"
