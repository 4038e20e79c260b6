#version 460
// Each workgroup runs marching cubes on one brick of a density field, and writes only that brick's span and
// its bit of a node. A vertex's place follows, in integers, from the two samples of its edge, so bricks meet
// without cracks.
#include "gpu/kernel.glsl"
#include "smooth/field_spans.glsl"
#include "mesh/normals.glsl"
#include "mesh/marching_cubes/march_args.h"

const uint kGroup = 256;
layout(local_size_x = kGroup) in;
layout(push_constant, scalar) uniform Push { FieldMeshArgs args; };
#include "smooth/field.glsl"
#define CASES args.cases
#include "mesh/marching_cubes/cubes.glsl"

// The cubes' corners, and one more sample on each side for their gradients.
const int kHeld = 11;
const ivec3 kStrides = ivec3(1, kHeld, kHeld* kHeld);

shared uvec2 entries[27];
shared uint kinds;  // Of those bricks: 1 if some have air, 2 if some have anything else.
shared uint densities[kHeld * kHeld * kHeld];  // The soft layer's, and the hard layer's << 8.
shared uint count_bits[3][16];                 // Masks of each bit of the cubes' numbers of triangles.
shared uvec2 before[17];                       // For each mask, the cubes and triangles that come before it.
shared uint first_unit;

ivec3 brick;

// `place` counts from the first sample cached in shared memory.
ivec3 cell_of(ivec3 place) { return brick * 8 - 2 + place; }
int held_at(ivec3 place) { return place.x + kStrides.y * place.y + kStrides.z * place.z; }
uvec2 entries_at(ivec3 place) {
    ivec3 near = place + 6 >> 3;
    return entries[near.x + 3 * near.y + 9 * near.z];
}
bool is_inside(int at) { return (densities[at] & 0x8080u) != 0; }
int density_in(int at, uint layer) { return int(densities[at] >> 8 * layer & 255); }

vec3 slope_at(int at, uint layer) {
    vec3 slope;
    UNROLL(i, 3) slope[i] = density_in(at - kStrides[i], layer) - density_in(at + kStrides[i], layer);
    return slope;
}

// How far a layer reaches along an edge, in 255ths.
int reach_of(int inner, int outer, uint layer) {
    int from = density_in(inner, layer), fall = from - density_in(outer, layer);
    return from < kInsideDensity ? 0 : clamp(((2 * from - 255) * 255 + fall) / (2 * max(fall, 1)), 1, 254);
}

uvec2 make_vertex(ivec3 cube, uint edge) {
    ivec3 from = corner(edge_corner(edge)), outward = corner(1u << edge_axis(edge));
    if (!is_inside(held_at(cube + 1 + from))) {
        from += outward;
        outward = -outward;
    }
    ivec3 place = cube + 1 + from;
    int inner = held_at(place), outer = held_at(place + outward);
    ivec2 reaches = ivec2(reach_of(inner, outer, kSoftLayer), reach_of(inner, outer, kHardLayer));
    uint layer = reaches.y >= reaches.x ? kHardLayer : kSoftLayer;
    int reach = max(reaches.x, reaches.y);
    vec3 normal = mix(slope_at(inner, layer), slope_at(outer, layer), reach / 255.0);
    // What is too thin to have a slope faces along its edges.
    normal += vec3(outward) * max(1 - dot(normal, vec3(outward)), 0);
    if (!in_field(cell_of(place + outward))) {
        // The world's sides cut the terrain off flat.
        reach = 127;
        normal = vec3(outward);
    }
    uvec2 both = entries_at(place);
    uint value = sample_in(layer == kHardLayer ? both.y : both.x, cell_of(place));
    uvec3 point = uvec3(from * 255 + outward * reach);
    return uvec2(point.x | point.y << 8 | point.z << 16 | value << 24,
                 value >> 8 & 0xffffu | packSnorm4x8(vec4(square_from_direction(normal), 0, 0)) << 16);
}

uint case_of(ivec3 cube) {
    uint code = 0;
    UNROLL(i, 8) code |= is_inside(held_at(cube + 1 + corner(i))) ? 1u << i : 0;
    return code;
}

// The cubes and the triangles among `bits` of a mask.
uvec2 counts_in(uint mask, uint bits) {
    uvec3 planes = uvec3(count_bits[0][mask], count_bits[1][mask], count_bits[2][mask]) & bits;
    ivec3 ones = bitCount(planes);
    return uvec2(bitCount(planes.x | planes.y | planes.z), ones.x + 2 * ones.y + 4 * ones.z);
}

// Allocates the brick's span. Spans are never freed: one that has become too small is replaced by one with
// spare capacity.
void place_span() {
    uvec2 total = uvec2(0);
    for (uint mask = 0; mask < 16; ++mask) {
        before[mask] = total;
        total += counts_in(mask, ~0u);
    }
    before[16] = total;
    uint words = total.x == 0 ? 0 : kSpanMaskWords + total.x + total.y * kSpanTriangleWords;
    uint units = (words + kSpanUnitWords - 1) / kSpanUnitWords;
    uvec2 span = Pairs(args.spans).at[brick_number(brick)];
    uint held = span.y >> 16;
    if (units > held) {
        held = held == 0 ? units : min(2 * units, kMaxSpanUnits);
        span.x = atomicAdd(Words(args.heap).at[0], held);
    }
    if ((words == 0) != ((span.y & 0xffffu) == 0)) {
        atomicXor(Words(args.nodes).at[span_node(brick, args.field.bricks)], 1u << span_bit(brick));
    }
    Pairs(args.spans).at[brick_number(brick)] = uvec2(span.x, words | held << 16);
    first_unit = span.x;
}

void write_cube(uint number) {
    ivec3 cube = sample_place(number);
    uint code = case_of(cube), count = triangles_in(code);
    if (count == 0) return;
    Words span = Words(span_address(args.heap, first_unit));
    uvec2 rank = before[span_mask(cube)] + counts_in(span_mask(cube), (1u << span_bit(cube)) - 1);
    uint first = kSpanMaskWords + before[16].x + rank.y * kSpanTriangleWords;
    span.at[kSpanMaskWords + rank.x] = first | count << 16 | number << 20;
    for (uint i = 0; i < 3 * count; ++i) {
        uvec2 vertex = make_vertex(cube, triangle_of(code, i / 3) >> i % 3 * kEdgeBits);
        uint at = first + i / 3 * kSpanTriangleWords + i % 3;
        span.at[at] = vertex.x;
        span.at[at + 3] = vertex.y;
    }
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    brick = args.first_brick + ivec3(gl_WorkGroupID);
    if (lane == 0) kinds = 0;
    if (lane < 48) count_bits[lane / 16][lane % 16] = 0;
    barrier();
    if (lane < 27) {
        uvec2 both = entries_of(brick - 1 + ivec3(lane % 3, lane / 3 % 3, lane / 9));
        entries[lane] = both;
        bool full = both.x != 0 && !is_stored(both.x) || both.y != 0 && !is_stored(both.y);
        atomicOr(kinds, full ? 2 : both == uvec2(0) ? 1 : 3);
    }
    barrier();
    bool mixed = kinds == 3;
    for (uint i = lane; mixed && i < kHeld * kHeld * kHeld; i += kGroup) {
        ivec3 place = ivec3(i % kHeld, i / kHeld % kHeld, i / (kHeld * kHeld));
        uvec2 both = entries_at(place);
        densities[i] = density_of(sample_in(both.x, cell_of(place))) |
                       density_of(sample_in(both.y, cell_of(place))) << 8;
    }
    barrier();
    for (uint number = lane; mixed && number < 512; number += kGroup) {
        ivec3 cube = sample_place(number);
        uint count = triangles_in(case_of(cube));
        UNROLL(bit, 3) {
            if ((count >> bit & 1) != 0) atomicOr(count_bits[bit][span_mask(cube)], 1u << span_bit(cube));
        }
    }
    barrier();
    if (lane == 0) place_span();
    barrier();
    if (before[16].x == 0) return;
    if (lane < 16) {
        Pairs(span_address(args.heap, first_unit)).at[lane] =
            uvec2(count_bits[0][lane] | count_bits[1][lane] | count_bits[2][lane], before[lane].x);
    }
    for (uint number = lane; number < 512; number += kGroup) write_cube(number);
}
