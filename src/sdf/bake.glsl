#version 460
// Each workgroup samples one brick, and each invocation a row of it. They write only that brick's words.
#include "gpu/kernel.glsl"
#include "sdf/function_setup.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push { BakeArgs args; };
#include "sdf/function.glsl"

shared uint least;
shared uint most;

// A sample of several cells is 1 if any of them may be solid.
uint sample_at(ivec3 place) {
    ivec3 cell = args.corner + place * args.stride + args.stride / 2;
    float distance = user_distance(point_at(center_of(cell), vec3(0)));
    if (args.stride > 1) return distance * function_trust <= args.stride ? 1 : 0;
    return is_solid_distance(distance) ? value_of(cell) : 0;
}

void main() {
    uint row = gl_LocalInvocationIndex;
    if (row == 0) {
        least = ~0u;
        most = 0;
    }
    barrier();
    uvec3 counts = uvec3(args.bricks);
    uint number = args.first + gl_WorkGroupID.x;
    ivec3 brick =
        args.low_brick + ivec3(number % counts.x, number / counts.x % counts.y, number / counts.x / counts.y);
    uint values[8];
    uvec2 range = uvec2(~0u, 0);
    [[dont_unroll]] for (int x = 0; x < 8; ++x) {
        uint value = sample_at(brick * 8 + ivec3(x, gl_LocalInvocationID.xy));
        values[x] = value;
        range = uvec2(min(range.x, value), max(range.y, value));
    }
    atomicMin(least, range.x);
    atomicMax(most, range.y);
    barrier();
    if (row == 0) Words(args.entries).at[gl_WorkGroupID.x] = least == most ? most : kUnevenBrick;
    if (least == most) return;
    UNROLL(x, 8) Words(args.cells).at[gl_WorkGroupID.x * 512 + row * 8 + x] = values[x];
}
