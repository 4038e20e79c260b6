#version 460
// Draws the far land; see layer_view.glsl.
#define FAR_FROM_BEAM
#include "render/geometry/clipmap/clipmap_trace.glsl"
#include "render/geometry/layer_view.glsl"
