#version 460
// Draws posed models; see layer_view.glsl.
#include "render/posed.glsl"
#include "render/layer_view.glsl"
