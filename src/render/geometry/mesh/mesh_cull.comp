#version 460
// Culls a mesh: lists the faces that can be visible, and counts their vertices for the indirect draw. Each
// workgroup owns a chunk or a run of triangles. Most faces of a large mesh cover no pixel's sample point, and
// are much cheaper to drop here than in the rasteriser.
#include "gpu/kernel.glsl"
#include "render/geometry/mesh/mesh_draw.h"

layout(local_size_x = kCullGroup) in;
layout(push_constant, scalar) uniform Push { MeshArgs args; };
#include "mesh/chunks/chunk_grid.glsl"
#include "mesh/pointers.glsl"
#include "render/visibility/gbuffer.glsl"
#include "render/geometry/mesh/mesh_draw.glsl"

vec2 half_picture() { return vec2(FRAME.width, FRAME.height) * 0.5; }

bool sees_chunk(uint chunk) {
    // A smooth surface may stick out by a cell or so.
    const float kRadius = (kChunkEdge / 2 + 2) * 1.7321;
    vec4 middle = projected(vec3(lowest_cell_of(chunk) - args.world.min + kChunkEdge / 2) + DRAW.origin -
                            FRAME.eye_offset);
    float pixel = length(FRAME.right);
    vec2 slope = (half_picture() + 1) * pixel;
    vec2 outside = abs(middle.xy) * pixel - slope * middle.w;
    vec2 steepest = slope + abs(section_middle()) * pixel;
    if (FRAME.orthographic == 0) outside *= inversesqrt(1 + steepest * steepest);
    return max(max(outside.x, outside.y), -middle.z) < kRadius;
}

// Whether the box around four projected points holds the center of a pixel.
bool meets_a_ray(vec4 a, vec4 b, vec4 c, vec4 d) {
    vec4 depths = vec4(a.z, b.z, c.z, d.z);
    if (all(lessThan(depths, vec4(0)))) return false;
    if (FRAME.orthographic == 0 && any(lessThan(depths, vec4(kNear)))) return true;
    vec2 low = min(min(a.xy / a.w, b.xy / b.w), min(c.xy / c.w, d.xy / d.w)) + half_picture() - 0.5 - kSlack;
    vec2 high = max(max(a.xy / a.w, b.xy / b.w), max(c.xy / c.w, d.xy / d.w)) + half_picture() - 0.5 + kSlack;
    return all(lessThanEqual(max(ceil(low), 0), min(floor(high), 2 * half_picture() - 1)));
}

void show(uint face, uint vertices) {
    Words(DRAW.shown).at[atomicAdd(Words(args.draw).at[0], vertices) / vertices] = face;
}

void cull_quad(uint face) {
    MeshQuad quad = DrawnQuads(DRAW.faces).at[face];
    vec3 first = quad_point(quad, 0);
    vec3 outward = vec3(from_axis(quad_side(quad) >> 1, 1, 0, 0)) * ((quad_side(quad) & 1) != 0 ? 1 : -1);
    if (dot(outward, FRAME.orthographic != 0 ? FRAME.forward : first) >= 0) return;
    if (meets_a_ray(projected(first), projected(quad_point(quad, 1)), projected(quad_point(quad, 2)),
                    projected(quad_point(quad, 3)))) {
        show(face, 6);
    }
}

void cull_triangle(uint face) {
    vec3 points[3];
    UNROLL(i, 3) points[i] = vertex_point(vertex_of(face, i));
    if (max(kept_by(points[0]), max(kept_by(points[1]), kept_by(points[2]))) < 0) return;
    vec4 a = projected(points[0]), b = projected(points[1]), c = projected(points[2]);
    if (!meets_a_ray(a, b, c, c)) return;

    bool back = dot(cross(points[1] - points[0], points[2] - points[0]), points[0]) * DRAW.winding > 0;
    if (min(a.w, min(b.w, c.w)) >= kNear) {
        // Vertex snapping may flip a sliver's winding, and it then fills a gap between its neighbors.
        vec2 ab = b.xy / b.w - a.xy / a.w, ac = c.xy / c.w - a.xy / a.w;
        back = (ab.x * ac.y - ab.y * ac.x) * DRAW.winding > (length(ab) + length(ac)) * kSlack / 4;
    }
    if (!back || FRAME.clip_normal != vec3(0)) show(back ? face + kBackFace : face, 3);
}

void main() {
    uint first = group_index() * kCullRun;
    uint end = min(first + kCullRun, DRAW.most);
    if (DRAW.count != 0) end = min(end, Words(DRAW.count).at[0]);
    if (DRAW.spans != 0) {
        if (group_index() >= DRAW.most) return;
        ChunkSpan span = Spans(DRAW.spans).at[group_index()];
        if (span.faces == 0 || !sees_chunk(group_index())) return;
        first = span.first_face;
        end = first + span.faces;
    }
    first += gl_LocalInvocationID.x;
    for (uint face = first; face < end && draws_quads(); face += kCullGroup) cull_quad(face);
    for (uint face = first; face < end && !draws_quads(); face += kCullGroup) cull_triangle(face);
}
