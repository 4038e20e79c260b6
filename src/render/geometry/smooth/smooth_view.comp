#version 460
// Draws smooth terrain; see layer_view.glsl.
#include "render/geometry/smooth/smooth.glsl"
#include "render/geometry/layer_view.glsl"
