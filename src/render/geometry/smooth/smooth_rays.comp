#version 460
// Ends rays at smooth terrain; see layer_rays.glsl.
#include "render/geometry/smooth/smooth.glsl"
#include "render/geometry/layer_rays.glsl"
