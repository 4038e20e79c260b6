#version 460
// Draws the clipmap into the G-buffer; see layer_view.glsl.
#define CLIPMAP_FROM_BEAM
#include "render/geometry/clipmap/clipmap_trace.glsl"
#include "render/geometry/layer_view.glsl"
