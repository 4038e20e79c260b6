#version 460
// Ends rays at the far land; see layer_rays.glsl.
#include "render/geometry/clipmap/clipmap_trace.glsl"
#include "render/geometry/layer_rays.glsl"
