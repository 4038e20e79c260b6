// Rays against the free surface of moving liquid. The usual traversal finds the liquid's cells, and the ray
// then goes through those one at a time. The includer has included media.glsl.
#ifndef SCREE_RENDER_FREE_SURFACE_RAYS_GLSL
#define SCREE_RENDER_FREE_SURFACE_RAYS_GLSL

#include "render/visibility/free_surface/free_surface.glsl"

// The SURFACE_NUMBER of a cell's brick if the cell is a moving liquid, and otherwise 0.
uint surface_number_of(ivec3 cell, uint value) {
    return phase_in_look(value) == kLiquidPhase && in_world(cell) ? SURFACE_NUMBER(table_index(cell >> 3))
                                                                  : 0;
}

// Those of a layer's surface, which is how shading treats it.
uint free_surface_marks(uint value) { return is_opaque(value) ? 0 : kMoving | kClear; }

// Finds where a ray first is under the surface, in the `span` that it spends in its own cell.
bool meet_in_cell(Ray ray, uint number, float span, bool starts_here, out float t, out vec3 normal) {
    const int kProbes = 4, kRefinements = 2;
    // A ray that has been sent on from the surface is this near to it, on either side.
    const float kOnSurface = 0.04;
    CellShape shape = shape_of(ray.cell, number);
    vec4 start = depth_at(shape, ray.offset);
    t = 0;
    normal = -start.xyz;
    if (starts_here && abs(start.w) < kOnSurface ? dot(start.xyz, ray.direction) > 0 : start.w > 0)
        return true;
    // The last point that is known to be outside and the first inside, each as a distance and a depth.
    vec2 outside = vec2(0, min(start.w, -1e-4)), inside = vec2(kFar, 0);
    int steps = kProbes - 1;
    [[dont_unroll]] for (int i = 1; i <= steps; ++i) {
        vec2 probe = vec2(inside.x < kFar ? (outside.x + inside.x) / 2 : span * i / (kProbes - 1), 0);
        probe.y = depth_at(shape, ray.offset + ray.direction * probe.x).w;
        if (probe.y > 0 && inside.x == kFar) steps = i + kRefinements;
        inside = probe.y > 0 ? probe : inside;
        outside = probe.y > 0 ? outside : probe;
    }
    if (inside.x == kFar) return false;
    t = max(mix(outside.x, inside.x, outside.y / (outside.y - inside.y)), 1e-4);
    normal = -depth_at(shape, ray.offset + ray.direction * t).xyz;
    return true;
}

// As leave_air, but moving liquid begins at its free surface. `face` is the one by which the ray has entered
// its cell, or 0 if it starts there. `normal` is the free surface's, or 0 if the ray meets anything else.
// Shadows and bounces go straight through clear liquid, so they need meet only its cubes.
Crossing leave_air_in_flow(Ray ray, ivec3 face, out vec3 normal) {
    float passed = 0;
    normal = vec3(0);
    for (;;) {
        Crossing next = leave_air(ray.cell, ray.offset, ray.direction, ray.reach - passed);
        if (next.normal == ivec3(0)) next.normal = face;
        ray.offset = offset_in(next.cell, ray.cell, ray.offset + ray.direction * next.t);
        ray.cell = next.cell;
        passed = next.t += passed;
        if (!next.found || ray.kind < kSightRay && !is_opaque(next.value)) return next;
        uint number = surface_number_of(next.cell, next.value);
        if (number == 0) return next;

        bvec3 rises = greaterThanEqual(ray.direction, vec3(0));
        vec3 exits = abs(vec3(rises) - ray.offset) / max(abs(ray.direction), 1e-9);
        float span = min(exits.x, min(exits.y, exits.z)), t;
        vec3 outward;
        if (meet_in_cell(ray, number, span, next.normal == ivec3(0), t, outward)) {
            if (t == 0 && next.normal == ivec3(0)) return next;
            // Where the surface would lie outside the cells, their faces stand in for it.
            normal = t > 0 && dot(outward, ray.direction) < 0 ? normalize(outward)
                     : next.normal != ivec3(0)                ? vec3(next.normal)
                                                              : -ray.direction;
            next.t += t;
            next.normal = ivec3(sign(normal));
            if (next.t < ray.reach) return next;
        }
        passed += span;
        if (passed >= ray.reach) {
            normal = vec3(0);
            return Crossing(false, ray.reach, ray.cell, ivec3(0), 0);
        }
        face = ivec3(first_exit(exits, span)) * mix(ivec3(1), ivec3(-1), rises);
        ray.offset = offset_in(ray.cell - face, ray.cell, ray.offset + ray.direction * span);
        ray.cell -= face;
        if (!in_world(ray.cell) && value_at(ray.cell) != 0)
            return Crossing(true, passed, ray.cell, face, value_at(ray.cell));
    }
}

#endif
