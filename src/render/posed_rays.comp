#version 460
// Ends rays at posed models; see layer_rays.glsl.
#include "render/posed.glsl"
#include "render/layer_rays.glsl"
