// Each workgroup writes the vertices of its strips, to the range that counting gave it.
#include "gpu/kernel.glsl"
#include "mesh/marching_cubes/march_args.h"

layout(local_size_x = kMarchGroup) in;
layout(push_constant, scalar) uniform Push { VertexArgs args; };
#include "mesh/normals.glsl"
#include "scan/march_grid.glsl"
#include "mesh/marching_cubes/spread.glsl"
#define VOLUME args.volume
#include "scan/volume.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer CutRef { MarchCut at; };
MarchCut CUT = CutRef(args.cut).at;

uvec3 edges;
uint first_vertex;

uvec2 items_at(uint point) {
    uint code = edge_code(edges, point);
    return uvec2(code, bitCount(code));
}

// How far a sample is above the level. Differences of these are finite, whatever the samples are.
float height_at(uint index) {
    float value = sample_at(index);
    if (!FLOAT_SAMPLES) return value - CUT.threshold;
    return clamp((is_missing(value) ? CUT.missing : value) - CUT.threshold, -1e37, 1e37);
}

// The slope along each axis of the grid, then the height.
vec4 field_at(ivec3 point) {
    uint index = sample_index(point);
    uvec3 strides = uvec3(1, args.volume.dims.x, args.volume.dims.x * args.volume.dims.y);
    vec4 field = vec4(0, 0, 0, height_at(index));
    UNROLL(axis, 3) {
        bool before = point[axis] > 0;
        bool after = point[axis] + 1 < args.volume.dims[axis];
        float rise =
            height_at(index + (after ? strides[axis] : 0)) - height_at(index - (before ? strides[axis] : 0));
        field[axis] = before && after ? rise / 2 : rise;
    }
    return field;
}

// Scales the largest component to 1, so that no later product overflows or vanishes.
vec3 tamed(vec3 vector, vec3 otherwise) {
    float largest = max(abs(vector.x), max(abs(vector.y), abs(vector.z)));
    return largest > 1e-36 ? vector / largest : otherwise;
}

void make_item(Item item, uint number) {
    ivec3 along = corner(1u << edge_of(item).y);
    ivec3 start = first_point(item.lane) + ivec3(item.point, 0, 0) + CUT.origin;
    // On a cap, one end of the edge is past the samples, and both of these are the other end.
    ivec3 from = max(start, CUT.low);
    ivec3 to = min(start + along, CUT.high - 1);
    vec4 first = field_at(from);
    vec4 second = field_at(to);
    SlicePlace lower = slice_place(from.z);
    SlicePlace upper = slice_place(to.z);

    float drop = first.w - second.w;
    float part = clamp(abs(drop) > 1e-36 ? first.w / drop : 0.5, CUT.hair, 1 - CUT.hair);
    mat3 axes = mat3(args.volume.x_step, args.volume.y_step, mix(lower.step, upper.step, part));
    vec3 outward = vec3(from == to ? (from == start ? along : -along) : (first.w > 0 ? along : -along));
    vec3 downhill = -mix(first.xyz, second.xyz, part);
    // Around a feature one sample thin, central differences can point the wrong way along the edge.
    if (dot(downhill, outward) <= 0) downhill = mix(downhill, outward * abs(drop), bvec3(along));
    vec3 offset = vec3(from.xy + (to.xy - from.xy) * part, 0);
    if (from == to) {
        downhill = outward;
        // A single layer of samples gets the thickness of a step.
        offset += outward * (dot(vec3(args.volume.dims), vec3(along)) == 1 ? 0.5 : CUT.hair);
    }
    vec3 position = lower.origin + ((upper.origin - lower.origin) * part + axes * offset);

    // Normals transform by the inverse transpose, which is this matrix over the determinant.
    axes /= length(axes[0]);
    mat3 duals = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    vec3 normal = duals * tamed(downhill, outward) * sign(dot(axes[0], duals[0]));
    Quads(args.vertices).at[first_vertex + number] = uvec4(floatBitsToUint(position), pack_normal(normal));
}

uint vertices_before(uint group) { return Words(args.grid.offsets).at[2 * group]; }

void main() {
    uint total = vertices_before(grid_group() + 1) - vertices_before(grid_group());
    if (total == 0) return;
    first_vertex =
        vertices_before(grid_group()) - vertices_before(args.grid.first_layer * gl_NumWorkGroups.x);
    uint lane = gl_LocalInvocationID.x;
    uvec4 strip = Quads(args.grid.strips).at[strip_index(lane)];
    edges = own_edges(strip.xyz, first_point(lane));
    make_items(edges.x | edges.y | edges.z, strip.w & 0xffff, total);
}
