#version 460
// Draws smooth terrain; see layer_view.glsl.
#include "render/smooth.glsl"
#include "render/layer_view.glsl"
