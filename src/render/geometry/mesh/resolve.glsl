// Common preamble of the resolve kernels. Each invocation turns one pixel of the visibility buffer into the
// same pixel of the G-buffer.
#include "gpu/kernel.glsl"
#include "render/geometry/mesh/mesh_draw.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { MeshArgs args; };
#include "render/visibility/gbuffer.glsl"
#include "render/geometry/mesh/mesh_draw.glsl"
#include "render/visibility/surface_rays.glsl"

// Stone in a direct color that is nearly black.
const uint kWireValue = 1 | (0x8000u | 2 << 10 | 2 << 5 | 3) << 8;

// A corner of a face, from the camera, and the two edges that leave it.
struct Patch {
    vec3 corner;
    vec3 first;
    vec3 second;
};

// Intersects a ray with a face's plane. Returns the coordinates along the two edges, and the ray parameter.
vec3 crossing(Patch face, ViewRay ray) {
    vec3 from = ray.origin - FRAME.eye_offset - face.corner;
    vec3 normal = cross(face.first, face.second);
    vec3 turned = cross(from, ray.direction);
    float facing = -dot(normal, ray.direction);
    return vec3(dot(face.second, turned), -dot(face.first, turned), dot(normal, from)) /
           (facing == 0 ? 1e-20 : facing);
}

vec4 to_edges(vec2 along) { return vec4(along, draws_quads() ? 1 - along : vec2(1 - along.x - along.y)); }

// Lines are a pixel wide, and thinner on faces so small that they would hide them.
bool on_wire(ivec2 pixel, Patch face, vec2 along) {
    if (DRAW.wireframe == 0) return false;
    vec4 here = to_edges(along);
    vec4 right = to_edges(crossing(face, pixel_ray(pixel + ivec2(1, 0))).xy) - here;
    vec4 down = to_edges(crossing(face, pixel_ray(pixel + ivec2(0, 1))).xy) - here;
    return any(lessThan(here, min(0.5 * sqrt(right * right + down * down), draws_quads() ? 0.09 : 0.07)));
}
