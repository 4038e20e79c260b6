#version 460
// Ends rays at posed models; see layer_rays.glsl.
#include "render/geometry/instances/instances.glsl"
#include "render/geometry/layer_rays.glsl"
