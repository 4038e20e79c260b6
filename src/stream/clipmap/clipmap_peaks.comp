#version 460
// Builds the maximum-height mipmaps. A workgroup finds the highest levels in one square of 64 x 64 clipmap
// columns, and an invocation in 4 x 4 of them. The maxima also cover the coarser columns that may be drawn in
// place of these.
#include "stream/clipmap/clipmap.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant, scalar) uniform Push { ClipmapArgs args; };

shared int highest[17];

void put(int mip, ivec2 column, int level) {
    Words(args.peaks).at[first_peak(args.edge, 0, mip) + far_index(column >> 2 * mip, args.edge >> 2 * mip)] =
        uint(level);
}

void main() {
    ivec2 own = ivec2(gl_LocalInvocationID.xy),
          first = (args.first.xz & ~63) + ivec2(gl_GlobalInvocationID.xy) * 4;
    if (gl_LocalInvocationIndex < 17) highest[gl_LocalInvocationIndex] = kNoWater;
    barrier();
    int peak = kNoWater, part = (own.x >> 2) + (own.y & 12);
    UNROLL(i, 16)
        peak =
            max(peak, far_peak(load_far(args.columns, far_index(first + ivec2(i & 3, i >> 2), args.edge))));
    if (args.coarser != 0) {
        UNROLL(i, 4)
            peak = max(peak, far_peak(load_far(args.coarser,
                                               far_index((first >> 1) + ivec2(i & 1, i >> 1), args.edge))));
    }
    put(1, first, peak);
    atomicMax(highest[part], peak);
    atomicMax(highest[16], peak);
    barrier();
    if ((own & 3) == ivec2(0)) put(2, first, highest[part]);
    if (own == ivec2(0)) put(3, first, highest[16]);
}
