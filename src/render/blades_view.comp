#version 460
// Draws blades, flowers and reeds; see layer_view.glsl.
#include "render/blades.glsl"
#include "render/layer_view.glsl"
