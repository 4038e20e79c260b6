#version 460
// Each workgroup runs marching cubes on the centers of one chunk's cells and of the layers just before them,
// and writes only that chunk's spans. Whether a cell is air alone decides the triangles, so no feature is
// lost; a blur of the cells then slides each vertex along its edge. Chunks find equal vertices where they
// meet.
#include "mesh/chunks/chunks.glsl"
#include "mesh/normals.glsl"
#include "mesh/marching_cubes/march_args.h"

layout(local_size_x = kMarchGroup) in;
#define CASES args.tables
#include "mesh/marching_cubes/cubes.glsl"
#include "mesh/marching_cubes/prefix_sum.glsl"
#include "mesh/marching_cubes/spread.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer BlurredRows { BlurredRow at[]; };

const int kPoints = kChunkEdge + 1;
const int kRows = kPoints * kPoints;
// The cells cached in shared memory begin this far before the first point, and end as far after the last.
const int kMargin = 3;
const int kHeld = kPoints + 2 * kMargin + 1;

shared uint64_t cells[kHeld][kHeld];  // By z and y, a bit for each x.
shared uint vertex_offsets[kRows];
shared uint kinds;  // Of bricks: 1 if some have air, 2 if some have anything else.
shared uint batch_total;

ivec3 first_cell;  // At the first point.
ChunkSpan span;
// Rows are taken kMarchGroup at a time: first all for their vertices, then all for their triangles.
bool making_triangles;
uint first_row;
uint made;
uint64_t own_rows[4];

bool is_mixed() {
    uint lane = gl_LocalInvocationID.x;
    if (lane == 0) kinds = 0;
    barrier();
    if (lane < 125) {
        ivec3 low = first_cell - 7 + 8 * ivec3(lane % 5, lane / 5 % 5, lane / 25);
        bool in_table = all(lessThan(low, args.world.max)) && all(greaterThan(low + 8, args.world.min));
        uint entry = in_table ? entry_at(low >> 3) : 0;
        atomicOr(kinds, entry == 0 ? 1 : is_stored(entry) || !in_world(low) || !in_world(low + 7) ? 3 : 2);
    }
    barrier();
    return kinds == 3;
}

// A word of a mask covers 4 x 2 x 4 cells, so each invocation gathers eight rows.
void hold_cells() {
    uint lane = gl_LocalInvocationID.x;
    if (lane >= kHeld / 2 * kHeld / 4) return;
    ivec3 place = ivec3(0, lane % (kHeld / 2) * 2, lane / (kHeld / 2) * 4);
    ivec3 start = first_cell - kMargin + place;
    uint64_t rows[8];
    UNROLL(i, 8) rows[i] = 0;
    for (int x = 0; x < kHeld; x += 4) {
        ivec3 cell = start + ivec3(x, 0, 0);
        uint entry = entry_at(cell >> 3);
        uint word = entry == 0 ? 0 : ~0u;
        if (is_stored(entry))
            word = Words(args.world.masks).at[slot_of(entry) * kMaskWords + mask_word(cell)];
        UNROLL(i, 8) rows[i] |= uint64_t(word >> 4 * i & 15) << x;
    }
    ivec2 ends = clamp(ivec2(args.world.min.x, args.world.max.x) - start.x, 0, kHeld);
    uint64_t within = (1ul << ends.y) - (1ul << ends.x);
    UNROLL(i, 8) {
        ivec3 step = ivec3(0, i / 4, i % 4);
        bool inside = in_world(ivec3(args.world.min.x, start.yz + step.yz));
        cells[place.z + step.z][place.y + step.y] = inside ? rows[i] & within : 0;
    }
}

// From `point` on along x.
uint64_t signs_from(ivec3 point) { return cells[point.z + kMargin][point.y + kMargin] >> point.x + kMargin; }
bool is_inside(ivec3 point) { return (uint(signs_from(point)) & 1) != 0; }
ivec3 start_of(uint row) { return ivec3(0, row % kPoints, row / kPoints); }

// A row is a strip with one point more. `shift` moves it back by that many points.
uvec3 strip_at(ivec3 start, int shift) {
    start.x = shift;
    uint signs = uint(signs_from(start));
    return uvec3(signs, start.y < kChunkEdge ? signs ^ uint(signs_from(start + ivec3(0, 1, 0))) : 0,
                 start.z < kChunkEdge ? signs ^ uint(signs_from(start + ivec3(0, 0, 1))) : 0);
}

// Counts the first point's vertices, and the rest as a strip.
uint vertex_in_row(ivec3 point, uint axis) {
    uint first = vertices_before(strip_at(point, 0), min(point.x, 1), point.x == 0 ? axis : 1);
    return point.x == 0 ? first : first + vertices_before(strip_at(point, 1), point.x - 1, axis);
}

uvec4 rows_from(int shift) {
    return uvec4(own_rows[0] >> shift, own_rows[1] >> shift, own_rows[2] >> shift, own_rows[3] >> shift);
}

// Of this invocation's row: the crossed edges along x, y and z, and the code of its last point.
uvec4 own_edges;

uvec2 items_at(uint point) {
    uint code = making_triangles
                    ? case_at(rows_from(int(point)), 0)
                    : edge_code(own_edges.xyz, point) | (point == kChunkEdge - 1 ? own_edges.w << 3 : 0);
    return uvec2(code, making_triangles ? triangles_in(code) : bitCount(code));
}

// The points of a row that have items.
uint take_row(uint row) {
    if (row >= kRows) return 0;
    ivec3 start = start_of(row);
    UNROLL(i, 4) own_rows[i] = signs_from(start + corner(2 * i));
    if (making_triangles) {
        return max(start.y, start.z) == kChunkEdge
                   ? 0
                   : crossed_cubes(rows_from(0)) & 1 | crossed_cubes(rows_from(1)) << 1;
    }
    uvec3 strip = strip_at(start, 0);
    uvec3 later = strip_at(start, 1);
    own_edges = uvec4(strip.x ^ later.x, strip.yz, edge_code(uvec3(0, later.yz), kChunkEdge - 1));
    return own_edges.x | own_edges.y | own_edges.z | (own_edges.w != 0 ? 1u << kChunkEdge - 1 : 0);
}

BlurredRow blurred(uint row, int halfway) {
    return BlurredRows(args.tables + 256 * kCaseWords * 4).at[halfway << kBlurWidth | row];
}

// The blurred cells at the middle of an edge: their gradient, then their value.
vec4 blur_at(ivec3 point, ivec3 along) {
    vec4 sum = vec4(0);
    for (int z = 0; z < kBlurWidth; ++z) {
        vec3 layer = vec3(0);
        for (int y = 0; y < kBlurWidth; ++y) {
            BlurredRow row = blurred(uint(signs_from(point + ivec3(0, y, z) - kMargin)) & 255, along.x);
            BlurredRow weight = blurred(1u << y, along.y);
            layer += vec3(row.slope * weight.value, row.value * weight.slope, row.value * weight.value);
        }
        BlurredRow weight = blurred(1u << z, along.z);
        sum += layer.xyzz * vec4(weight.value, weight.value, weight.slope, weight.value);
    }
    return sum;
}

// How far a vertex may move from a face toward the center of `cell`: not at all if the cell is a wall or gap
// of its own, which the blur would close.
float leeway(ivec3 cell, ivec3 onward) {
    if (is_inside(cell + onward) != is_inside(cell)) return 0;
    return is_inside(cell + 2 * onward) != is_inside(cell) ? 0.25 : 0.45;
}

void make_vertex(Item item, uint number) {
    uvec2 edge = edge_of(item);
    ivec3 point = start_of(first_row + item.lane) + ivec3(edge.x, 0, 0);
    ivec3 along = corner(1u << edge.y);
    ivec3 inner = is_inside(point) ? point : point + along;
    ivec3 outward = is_inside(point) ? along : -along;
    vec4 field = blur_at(point, along);
    float fall = -dot(field.xyz, vec3(outward));
    vec2 room = vec2(leeway(inner, -outward), leeway(inner + outward, outward));
    float shift = clamp((field.w - 0.5) / max(fall, 0.02), -room.x, room.y);
    // What is too thin to tilt the blur faces along its edges.
    float least_fall = room.x == 0 && room.y != 0 ? 0.08 : 0.005;
    vec3 normal = vec3(outward) * max(least_fall - fall, 0) - field.xyz;

    vec3 position = vec3(first_cell + inner - args.world.min) + 0.5 + vec3(outward) * (0.5 + shift);
    Vertices(CHUNKS.vertices).at[span.first_vertex + number] = MeshVertex(position, pack_normal(normal));
    Words(CHUNKS.values).at[span.first_vertex + number] =
        cell_at(first_cell + inner) & (kMaterialBits | kColorBits);
}

void make_triangle(Item item, uint number) {
    uint edges = triangle_of(item.code, item.nth);
    for (uint i = 0; i < 3; ++i) {
        uint edge = edges >> i * kEdgeBits;
        ivec3 point = start_of(first_row + item.lane) + ivec3(item.point, 0, 0) + corner(edge_corner(edge));
        Words(CHUNKS.faces).at[3 * (span.first_face + number) + i] =
            span.first_vertex + vertex_offsets[point.y + kPoints * point.z] +
            vertex_in_row(point, edge_axis(edge));
    }
}

void make_item(Item item, uint number) {
    if (making_triangles) {
        make_triangle(item, made + number);
    } else {
        make_vertex(item, made + number);
    }
}

void main() {
    if (!has_chunk()) return;
    uint chunk = own_chunk();
    uint lane = gl_LocalInvocationID.x;
    span = SPAN(chunk);
    if (args.writes != 0 && span.faces == 0) return;
    first_cell = lowest_cell_of(chunk) - 1;
    bool mixed = is_mixed();
    if (mixed) hold_cells();
    barrier();

    uvec2 totals = uvec2(0);
    for (int stage = 0; stage < (mixed ? 2 : 0); ++stage) {
        making_triangles = stage == 1;
        made = 0;
        for (first_row = 0; first_row < kRows; first_row += kMarchGroup) {
            uint points = take_row(first_row + lane);
            uint count = 0;
            for (uint left = points; left != 0; left &= left - 1) count += items_at(findLSB(left)).y;
            uint before = sum_before(uvec2(count, 0)).x;
            if (!making_triangles && first_row + lane < kRows)
                vertex_offsets[first_row + lane] = made + before;
            if (lane == kMarchGroup - 1) batch_total = before + count;
            barrier();
            uint total = batch_total;
            make_items(points, before, args.writes != 0 ? total : 0);
            made += total;
        }
        totals = uvec2(totals.y, made);
    }
    if (args.writes != 0 || lane != 0) return;
    SPAN(chunk).vertices = totals.x;
    SPAN(chunk).faces = totals.y;
}
