// Sphere tracing through a distance function's cells. Each step evaluates the function once, at the center of
// the ray's cell. The value says whether that cell is solid, and also gives a sphere that contains no solid
// cell's center. The ray leaps to the far side of the sphere, less half a cell's diagonal. Where that gains
// nothing, it takes a DDA step to the next cell, as in voxel/query/trace.glsl.
#ifndef SCREE_SDF_MARCH_GLSL
#define SCREE_SDF_MARCH_GLSL

#include "sdf/function.glsl"

// In cells. Floats still tell cells apart there.
const float kFunctionReach = 500000;
// After this many steps, a ray that grazes a surface takes growing strides, which reach the horizon within
// kMaxSteps.
const int kExactSteps = 1024;
const int kMaxSteps = 1344;

struct FunctionHit {
    ivec3 cell;
    vec3 normal;  // 0 if the ray began inside the cell.
    float distance;
};

// Finds the first solid cell on origin_cell + offset + t * direction, for t up to `limit`. `direction` has
// length 1.
bool march(ivec3 origin_cell, vec3 offset, vec3 direction, float limit, out FunctionHit hit) {
    origin_cell += ivec3(floor(offset));
    offset -= floor(offset);
    Center center = center_of(origin_cell);

    // Axes are mirrored so that the ray only ever ascends.
    bvec3 mirrored = lessThanEqual(direction, vec3(-1e-20));
    vec3 side = mix(vec3(1), vec3(-1), mirrored);
    vec3 d = max(abs(direction), 1e-20);
    vec3 within = mix(mix(offset, 1 - offset, mirrored), vec3(0.5), lessThan(abs(direction), vec3(1e-20)));
    vec3 inverse = 1 / d;
    vec3 to_top = (1 - within) * inverse;
    // Half a cell's diagonal, plus the rounding error of points far from the function's origin.
    float slack = 0.88 + 4e-7 * length(center.coarse);

    vec3 q = floor(within);  // The ray's cell, from origin_cell.
    float t = 0;
    vec3 stepped = q;  // Where the ray would be without its last leap.
    float stepped_t = 0;
    float wall = 0;  // A leap has landed in a solid cell here.
    bool found = false;
    int steps = 0;
    for (; steps < kMaxSteps && t < limit; ++steps) {
        float distance = user_distance(point_at(center, q * side));
        if (is_solid_distance(distance)) {
            found = t == stepped_t;
            if (found) break;
            // Only a stride or an overestimated distance lands inside a solid. Bisection then finds the
            // surface.
            wall = t;
            q = stepped;
            t = stepped_t;
            continue;
        }
        vec3 exits = fma(q, inverse, to_top);
        t = stepped_t = min(exits.x, min(exits.y, exits.z));
        // At a tie only one axis steps, so that no ray slips between two cells that share an edge.
        stepped = q + vec3(exits.x == t && exits.y != t, exits.y == t, exits.x != t && exits.y != t);

        float leap = 0;
        float radius = distance * function_trust - slack - 4e-7 * t;
        if (radius > 0.88) {
            vec3 to_center = q + 0.5 - fma(d, vec3(t), within);
            float ahead = dot(to_center, d);
            leap = ahead + sqrt(max(radius * radius + ahead * ahead - dot(to_center, to_center), 0));
        }
        if (steps > kExactSteps) leap = max(leap, min(t * (steps - kExactSteps) / 4096, limit - t - 1));
        if (t < wall) leap = min(leap, (wall - t) / 2);
        q = stepped;
        if (leap > 0.5) {
            t += leap;
            q = max(floor(fma(d, vec3(t), within)), q);
        }
    }

    vec3 enters = (q - within) * inverse;
    float last = max(enters.x, max(enters.y, enters.z));
    vec3 face = enters.z == last ? vec3(0, 0, 1) : vec3(enters.x == last, enters.x != last, 0);
    hit = FunctionHit(origin_cell + ivec3(q * side), t > 0 ? -face * side : vec3(0), t);
    return found;
}

#endif
