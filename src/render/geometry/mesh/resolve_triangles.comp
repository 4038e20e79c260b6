#version 460
// Resolves triangles into curved G-buffer surfaces. Where the clipping plane opens a mesh, its inside is
// drawn as the cut face.
#include "render/geometry/mesh/resolve.glsl"

// Stone in the color of brick, which sets a cut face off from the hollows behind it.
const uint kCutValue = 1 | (0x8000u | 24 << 10 | 13 << 5 | 9) << 8;

// Jitters the origin of the sun's shadow ray within about one cell, which blurs the stair steps of the cells
// that cast shadows.
vec3 scattered(ivec2 pixel, vec3 normal) {
    vec2 shift = fract(vec2(FRAME.jitter_x, FRAME.jitter_y) +
                       vec2(dot(pixel, vec2(0.7548777, 0.5698403)), dot(pixel, vec2(0.5698403, 0.2451223))));
    return basis_around(normal) * vec3((shift - 0.5) * 1.4, 0);
}

// Picks the vertex by distance: picking the largest barycentric weight would turn a straight border between
// two colors into a sawtooth.
uint nearest_corner(uvec3 corners, Patch face, vec3 within) {
    vec3 apart = vec3(length(within), distance(within, face.first), distance(within, face.second));
    return apart.x < min(apart.y, apart.z) ? corners.x : apart.y < apart.z ? corners.y : corners.z;
}

Surface surface_at(ivec2 pixel, ViewRay ray, uint seen) {
    uint triangle = seen & ~kBackFace;
    uvec3 corners = uvec3(vertex_of(triangle, 0), vertex_of(triangle, 1), vertex_of(triangle, 2));
    vec3 first = vertex_point(corners.x);
    Patch face = Patch(first, vertex_point(corners.y) - first, vertex_point(corners.z) - first);
    vec2 along = crossing(face, ray).xy;
    // The ray may pass just outside, and far outside a triangle that it sees edge on.
    vec3 shares = clamp(vec3(1 - along.x - along.y, along), 1e-9, 1);
    shares /= shares.x + shares.y + shares.z;

    vec3 normal = vec3(0);
    UNROLL(i, 3) normal += shares[i] * unpack_normal(DrawnVertices(DRAW.vertices).at[corners[i]].normal);
    normal = matrix_of(DRAW.normals) * normal;
    vec3 view = normalize(ray.direction);
    vec3 from = ray.origin - FRAME.eye_offset;
    vec3 within = face.first * shares.y + face.second * shares.z;
    float distance = dot(first + within - from, view);
    uint value = DRAW.value;
    if (DRAW.values != 0) value = Numbers(DRAW.values).at[nearest_corner(corners, face, within)];

    if (seen >= kBackFace && kept_by(from) < 0) {
        distance = min(kept_by(from) / min(dot(FRAME.clip_normal, view), -1e-9), distance);
        normal = FRAME.clip_normal;
        value = kCutValue;
    } else {
        if (seen >= kBackFace) normal = -normal;
        if (on_wire(pixel, face, along)) value = kWireValue;
    }
    normal = dot(normal, normal) > 1e-20 ? normalize(normal) : -view;
    ivec3 cell = FRAME.eye_cell + ivec3(floor(ray.origin + view * distance - 0.5 * normal));
    return Surface(max(distance, 0), value, cell, normal, true, false, 0, 0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    uint seen = Numbers(DRAW.seen).at[pixel_index(pixel)];
    bool lit = false;
    if (seen == 0) {
        write_sky(pixel);
    } else {
        Surface surface = surface_at(pixel, pixel_ray(pixel), seen - 1);
        write_surface(pixel, surface);
        if (args.with_sun != 0 && dot(surface.normal, FRAME.sun) > 0) {
            vec3 offset = point_in_cell(pixel, surface) + scattered(pixel, surface.normal) +
                          above_steps(surface.normal, FRAME.sun);
            TraceHit blocker;
            lit = !trace_kept(surface.cell, offset, FRAME.sun, kFar, blocker);
        }
    }
    if (args.with_sun != 0) Floats(FRAME.sunlight).at[pixel_index(pixel)] = lit ? 1 : 0;
}
