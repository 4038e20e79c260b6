#version 460
// Each invocation finds the crossed edges of one strip, counts its vertices and triangles, and writes that
// strip. A layer's totals are sums, so the order of their atomic additions does not matter.
#include "gpu/kernel.glsl"
#include "mesh/marching_cubes/march_args.h"

layout(local_size_x = kMarchGroup) in;
layout(push_constant, scalar) uniform Push { CountArgs args; };
#define CASES args.cases
#include "mesh/marching_cubes/cubes.glsl"
#include "scan/march_grid.glsl"
#include "mesh/marching_cubes/prefix_sum.glsl"

// Of the 32 points from `first` on.
uint signs_from(ivec3 first) {
    ivec3 start = first + args.origin;
    ivec3 known = clamp(start, args.low, args.high - 1);
    uint bit = known.x + args.width * (known.y + args.height * known.z);
    uint64_t words = packUint2x32(uvec2(Words(args.signs).at[bit / 32], Words(args.signs).at[bit / 32 + 1]));
    uint signs = (uint(words >> bit % 32) & low_bits(args.high.x - known.x)) << max(known.x - start.x, 0);
    return start.yz == known.yz && start.x < args.high.x ? signs : 0;
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    ivec3 first = first_point(lane);
    uvec4 rows;
    UNROLL(i, 4) rows[i] = signs_from(first + corner(2 * i));
    uvec3 strip = uvec3(rows.x, (rows.x ^ rows.y) & points_in_grid(first + ivec3(0, 1, 0)),
                        (rows.x ^ rows.z) & points_in_grid(first + ivec3(0, 0, 1)));
    ivec3 vertices = bitCount(own_edges(strip, first));
    uvec2 count = uvec2(vertices.x + vertices.y + vertices.z, 0);
    for (uint cubes = crossed_cubes(rows) & cubes_in_grid(first); cubes != 0; cubes &= cubes - 1) {
        count.y += triangles_in(case_at(rows, findLSB(cubes)));
    }

    uvec2 before = sum_before(count);
    Quads(args.grid.strips).at[strip_index(lane)] = uvec4(strip, before.x | before.y << 16);
    if (lane != kMarchGroup - 1) return;
    count += before;
    Pairs(args.grid.offsets).at[grid_group()] = count;
    UNROLL(i, 2) atomicAdd(Words(args.totals).at[2 * grid_layer() + i], count[i]);
}
