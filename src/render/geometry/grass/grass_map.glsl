// The start of the kernels that make the lawn.
#include "gpu/kernel.glsl"
#include "render/geometry/grass/grass_map_args.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push { LawnArgs args; };
layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer LawnRef { Lawn at; };
Lawn LAWN = LawnRef(args.lawn).at;

bool on_lawn(ivec2 at) { return all(lessThan(uvec2(at), uvec2(LAWN.edge))); }
uvec2 sod_at(ivec2 at) { return Pairs(LAWN.sods).at[clamp(at.x, 0, LAWN.edge - 1) + clamp(at.y, 0, LAWN.edge - 1) * LAWN.edge]; }
