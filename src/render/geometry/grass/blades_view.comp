#version 460
// Draws blades, flowers and reeds; see layer_view.glsl.
#include "render/geometry/grass/blades.glsl"
#include "render/geometry/layer_view.glsl"
