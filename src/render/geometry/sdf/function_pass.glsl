// Common preamble of the per-pixel kernels of one distance function. Each invocation writes only its own
// pixel.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { FunctionArgs args; };
#include "sdf/march.glsl"
