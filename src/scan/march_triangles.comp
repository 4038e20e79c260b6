#version 460
// Each workgroup writes the triangles of its strips, to the range that counting gave it.
#include "gpu/kernel.glsl"
#include "mesh/marching_cubes/march_args.h"

layout(local_size_x = kMarchGroup) in;
layout(push_constant, scalar) uniform Push { TriangleArgs args; };
#define CASES args.cases
#include "mesh/marching_cubes/cubes.glsl"
#include "scan/march_grid.glsl"
#include "mesh/marching_cubes/spread.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) writeonly buffer Triangles { uvec3 at[]; };

uvec4 rows;
uint first_triangle;

uvec2 items_at(uint point) {
    uint cube_case = case_at(rows, point);
    return uvec2(cube_case, triangles_in(cube_case));
}

uint vertex_on(Item item, uint edge) {
    uvec3 low = corner(edge_corner(edge));
    uint index = strip_index(item.lane) + low.y * strips_in_row() + low.z * strips_in_layer();
    uvec4 strip = Quads(args.grid.strips).at[index];
    return args.first_vertex + Words(args.grid.offsets).at[index / kMarchGroup * 2] + (strip.w & 0xffff) +
           vertices_before(strip.xyz, item.point + low.x, edge_axis(edge));
}

void make_item(Item item, uint number) {
    uint edges = triangle_of(item.code, item.nth);
    uvec3 triangle;
    UNROLL(i, 3) triangle[i] = vertex_on(item, edges >> i * kEdgeBits);
    Triangles(args.indices).at[first_triangle + number] = args.mirrored != 0 ? triangle.xzy : triangle;
}

uint triangles_before(uint group) { return Words(args.grid.offsets).at[2 * group + 1]; }

void main() {
    uint total = triangles_before(grid_group() + 1) - triangles_before(grid_group());
    if (total == 0) return;
    first_triangle =
        triangles_before(grid_group()) - triangles_before(args.grid.first_layer * gl_NumWorkGroups.x);
    uint lane = gl_LocalInvocationID.x;
    uvec4 strip = Quads(args.grid.strips).at[strip_index(lane)];
    uvec4 above = Quads(args.grid.strips).at[strip_index(lane) + strips_in_layer()];
    rows = uvec4(strip.x, strip.x ^ strip.y, above.x, above.x ^ above.y);
    make_items(crossed_cubes(rows) & cubes_in_grid(first_point(lane)), strip.w >> 16, total);
}
