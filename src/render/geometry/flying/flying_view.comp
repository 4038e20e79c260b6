#version 460
// Draws flying cells; see layer_view.glsl.
#include "render/geometry/flying/flying.glsl"
#include "render/geometry/layer_view.glsl"
