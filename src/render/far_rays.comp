#version 460
// Ends rays at the far land; see layer_rays.glsl.
#include "render/far.glsl"
#include "render/layer_rays.glsl"
