#version 460
// Intersects queued rays with smooth terrain; see layer_rays.glsl.
#include "render/geometry/smooth/smooth.glsl"
#include "render/geometry/layer_rays.glsl"
