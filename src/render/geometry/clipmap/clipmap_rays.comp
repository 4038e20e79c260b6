#version 460
// Intersects queued rays with the clipmap; see layer_rays.glsl.
#include "render/geometry/clipmap/clipmap_trace.glsl"
#include "render/geometry/layer_rays.glsl"
