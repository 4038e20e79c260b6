#version 460
// Intersects queued rays with blades, flowers and reeds; see layer_rays.glsl.
#include "render/geometry/grass/blades.glsl"
#include "render/geometry/layer_rays.glsl"
