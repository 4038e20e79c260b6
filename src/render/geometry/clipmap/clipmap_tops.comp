#version 460
// Each workgroup finds the maximum height in one ring of the clipmap, and writes it to that ring's `max.y`.
#include "gpu/kernel.glsl"
#include "stream/stream_args.h"

layout(local_size_x = 64) in;
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer ClipmapRef { ClipmapSetup at; };
layout(push_constant, scalar) uniform Push { ClipmapRef far; };

shared int highest;

void main() {
    int ring = int(gl_WorkGroupID.x), edge = far.at.edge, top = kNoWater;
    if (gl_LocalInvocationID.x == 0) highest = kNoWater;
    barrier();
    for (uint i = gl_LocalInvocationID.x; i < edge * edge / 4096; i += 64) {
        top = max(top, int(Words(far.at.peaks).at[first_peak(edge, ring, 3) + i]));
    }
    // Clamped, because peaks that have not been generated yet may hold anything.
    atomicMax(highest, min(top, 32767));
    barrier();
    if (gl_LocalInvocationID.x != 0) return;
    far.at.rings[ring].max.y = highest;
    atomicMax(far.at.top, highest);
}
