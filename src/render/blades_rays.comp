#version 460
// Ends rays at blades, flowers and reeds; see layer_rays.glsl.
#include "render/blades.glsl"
#include "render/layer_rays.glsl"
