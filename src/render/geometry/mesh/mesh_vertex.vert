#version 460
// Each invocation places one corner of a face that mesh_cull.comp has listed.
#include "render/geometry/mesh/mesh_draw.h"

layout(push_constant, scalar) uniform Push { MeshArgs args; };
#include "render/uniforms.glsl"
#include "render/geometry/mesh/mesh_draw.glsl"

layout(location = 0) flat out uint seen;
layout(location = 1) out float kept;

// T-junctions between quads would open cracks after rounding, so each quad is enlarged in its plane by a
// small fraction of a pixel.
vec3 grown_corner(MeshQuad quad, uint corner) {
    vec3 point = quad_point(quad, corner);
    vec3 axis = vec3(from_axis(quad_side(quad) >> 1, 1, 0, 0));
    float facing = abs(dot(axis, FRAME.orthographic != 0 ? FRAME.forward : normalize(point)));
    vec3 outward = sign(vec3(quad_corner(quad, corner)) - vec3(quad_corner(quad, corner ^ 2)));
    return point + outward * min(kSlack * pixel_width_at(point) / max(facing, 1e-3), 0.5);
}

void main() {
    uint index = gl_VertexIndex;
    uint face = Numbers(DRAW.shown).at[draws_quads() ? index / 6 : index / 3];
    vec3 point;
    if (draws_quads()) {
        point = grown_corner(DrawnQuads(DRAW.faces).at[face], 0x320210u >> 4 * (index % 6) & 3);
    } else {
        point = vertex_point(vertex_of(face & ~kBackFace, index % 3));
    }
    seen = face + 1;
    kept = kept_by(point);

    // At a silhouette, a back face must lose the depth test to the adjoining front face.
    vec4 place = projected(point);
    float behind = face >= kBackFace ? 0.25 * length(FRAME.right) : 0;
    float nearness = FRAME.orthographic != 0 ? 1 - (place.z + behind) / DRAW.farthest : kNear / (1 + behind);
    gl_Position = vec4(place.xy * 2 / vec2(FRAME.width, FRAME.height), nearness, place.w);
}
