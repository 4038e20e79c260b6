#version 460
// Ends rays at smooth terrain; see layer_rays.glsl.
#include "render/smooth.glsl"
#include "render/layer_rays.glsl"
