// The start of a kernel in which each invocation works on one pixel, with one distance function, and writes
// only that pixel.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { FunctionArgs args; };
#include "sdf/march.glsl"
