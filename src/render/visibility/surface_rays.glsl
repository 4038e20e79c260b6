// Secondary rays from a pixel's surface. They are traced against the world's cells, even where a mesh is
// drawn in their place.
#ifndef SCREE_RENDER_SURFACE_RAYS_GLSL
#define SCREE_RENDER_SURFACE_RAYS_GLSL

#include "render/visibility/gbuffer.glsl"
#include "voxel/cells.glsl"

bool is_hidden_gas(uint value) { return FRAME.meets_gas != 0 && value != 0 && is_gas_cell(value); }
#define TRACE_ACCEPTS(value) (FRAME.meets_gas == 0 || !is_gas_cell(value))
#include "voxel/query/trace.glsl"

bool sees_sun(ViewRay ray, TraceHit hit) {
    if (dot(vec3(hit.normal), FRAME.sun) <= 0) return false;
    // Start strictly inside the air cell in front of the face, so that no normal bias is needed.
    ivec3 air = hit.cell + hit.normal;
    vec3 offset = clamp(ray.origin + ray.direction * hit.t - vec3(air - FRAME.eye_cell), 1e-4, 1 - 1e-4);
    offset = mix(offset, 0.5 - 0.4999 * vec3(hit.normal), bvec3(hit.normal));
    TraceHit blocker;
    return !trace(air, offset, FRAME.sun, 0, kFar, blocker);
}

// The offset that lifts a ray's origin from a curved surface above the stair steps of the underlying cells.
vec3 above_steps(vec3 normal, vec3 direction) { return normal * 1.1 + direction * 0.6; }

// Like trace, but ignores what the clipping plane has cut away.
bool trace_kept(ivec3 cell, vec3 offset, vec3 direction, float limit, out TraceHit hit) {
    float kept = FRAME.clip_offset - dot(FRAME.clip_normal, vec3(cell - FRAME.eye_cell) + offset);
    float leaving = dot(FRAME.clip_normal, direction);
    float from = kept < 0 ? kept / min(leaving, -1e-9) : 0;
    return trace(cell, offset, direction, from, leaving > 0 ? min(limit, kept / leaving) : limit, hit);
}

// Two tangents and the normal, after Duff and others (2017).
mat3 basis_around(vec3 normal) {
    float side = normal.z < 0 ? -1 : 1;
    vec3 bent = vec3(normal.xy, normal.z + side) / (normal.z + side);
    return mat3(vec3(1, 0, 0) - side * normal.x * bent, vec3(0, 1, 0) - side * normal.y * bent, normal);
}

#endif
