#version 460
// Intersects queued rays with posed models; see layer_rays.glsl.
#include "render/geometry/instances/instances.glsl"
#include "render/geometry/layer_rays.glsl"
