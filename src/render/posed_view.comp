#version 460
// Draws posed models; see layer_view.glsl.
#define POSED_FOR_GBUFFER
#include "render/posed.glsl"
#include "render/layer_view.glsl"
