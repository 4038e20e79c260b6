#version 460
// Traces queued rays in a world that has a flow field; see cast_rays.glsl.
const bool kHasFreeSurface = true;
#include "render/visibility/cast_rays.glsl"
