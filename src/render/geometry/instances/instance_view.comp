#version 460
// Draws posed models; see layer_view.glsl.
#define INSTANCES_FOR_GBUFFER
#include "render/geometry/instances/instances.glsl"
#include "render/geometry/layer_view.glsl"
