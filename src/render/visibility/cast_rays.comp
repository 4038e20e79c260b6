#version 460
// Traces queued rays in a world where no liquid moves; see cast_rays.glsl.
const bool kHasFreeSurface = false;
#include "render/visibility/cast_rays.glsl"
