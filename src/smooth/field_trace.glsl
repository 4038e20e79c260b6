// Rays against the triangles of a field's mesh. A ray steps over empty nodes, bricks and masks, and tries the
// triangles of each cube that it passes. It meets only their fronts, so one that leaves the surface never
// meets it.
#ifndef SCREE_SMOOTH_FIELD_TRACE_GLSL
#define SCREE_SMOOTH_FIELD_TRACE_GLSL

#include "smooth/field_spans.glsl"
#include "mesh/normals.glsl"

struct FieldHit {
    float t;
    vec2 shares;       // The barycentric weights of the second and third vertex.
    Address triangle;  // Its words.
};

// Triangles reach this part of their size past their edges, so that rounding lets no ray between two.
const float kFieldOverlap = 2e-3;

// After Möller and Trumbore (1997). `point` is where the ray is at `t`, counted from the cube.
void try_triangle(Address triangle, vec3 point, vec3 direction, float t, inout FieldHit hit) {
    vec3 first = unpackUnorm4x8(Words(triangle).at[0]).xyz;
    vec3 u = unpackUnorm4x8(Words(triangle).at[1]).xyz - first;
    vec3 v = unpackUnorm4x8(Words(triangle).at[2]).xyz - first;
    vec3 normal = cross(u, v), turned = cross(point - first, direction);
    float facing = -dot(normal, direction);
    vec3 found = vec3(dot(v, turned), -dot(u, turned), dot(normal, point - first)) / facing;
    t += found.z;
    if (facing > 0 && min(min(found.x, found.y), 1 - found.x - found.y) > -kFieldOverlap && t >= 0 &&
        t < hit.t) {
        hit = FieldHit(t, found.xy, triangle);
    }
}

// Finds the first triangle on cell + offset + t * direction, for t from 0 up to `limit`.
bool trace_field(FieldMeshRef mesh, ivec3 cell, vec3 offset, vec3 direction, float limit, out FieldHit hit) {
    hit = FieldHit(limit, vec2(0), 0);
    ivec3 base = cell - mesh.origin;
    offset += 0.5;
    vec3 inverse = 1 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
    bvec3 rises = greaterThan(inverse, vec3(0));
    vec3 enters = (vec3(mix(mesh.high, mesh.low, rises) - base) - offset) * inverse;
    vec3 exits = (vec3(mix(mesh.low, mesh.high, rises) - base) - offset) * inverse;
    float t = max(max(enters.x, enters.y), max(enters.z, 0));
    float reach = min(min(exits.x, exits.y), min(exits.z, limit));
    ivec3 cube = clamp(base + ivec3(floor(offset + direction * t)), mesh.low, mesh.high - 1);

    ivec3 brick = ivec3(-1);
    uint node = 0;
    Address span = 0;
    // Each iteration advances by at least a cube.
    while (t < reach && hit.triangle == 0 && cube == clamp(cube, mesh.low, mesh.high - 1)) {
        if (cube >> 3 != brick) {
            brick = cube >> 3;
            node = Words(mesh.nodes).at[span_node(brick, mesh.bricks)];
            span = 0;
            if ((node >> span_bit(brick) & 1) != 0) {
                uint number = brick.x + mesh.bricks.x * (brick.y + mesh.bricks.y * brick.z);
                span = span_address(mesh.heap, Words(mesh.spans).at[2 * number]);
            }
        }
        ivec3 size = node == 0 ? ivec3(32, 16, 32) : ivec3(8);
        if (span != 0) {
            uvec2 mask = Pairs(span).at[span_mask(cube)];
            uint bit = 1u << span_bit(cube);
            size = mask.x == 0 ? ivec3(4, 2, 4) : ivec3(1);
            if ((mask.x & bit) != 0) {
                uint heading = Words(span).at[kSpanMaskWords + mask.y + bitCount(mask.x & bit - 1)];
                vec3 point = offset + direction * t - vec3(cube - base);
                for (uint i = 0; i < (heading >> 16 & 7); ++i) {
                    try_triangle(span + 4 * ((heading & 0xffffu) + i * kSpanTriangleWords), point, direction,
                                 t, hit);
                }
            }
        }
        ivec3 low = cube & -size, high = low + size;
        exits = (vec3(mix(low, high, rises) - base) - offset) * inverse;
        t = min(exits.x, min(exits.y, exits.z));
        ivec3 along = clamp(base + ivec3(floor(offset + direction * t)), mix(low, cube, rises),
                            mix(cube, high - 1, rises));
        cube = mix(along, mix(low - 1, high, rises), equal(exits, vec3(t)));
    }
    return hit.triangle != 0;
}

vec3 field_shares(FieldHit hit) { return max(vec3(1 - hit.shares.x - hit.shares.y, hit.shares), 0); }

// A vertex's material and color, as in a cell.
uint field_value(FieldHit hit, int vertex) {
    return Words(hit.triangle).at[vertex] >> 24 | (Words(hit.triangle).at[vertex + 3] & 0xffffu) << 8;
}

uint nearest_field_value(FieldHit hit) {
    vec3 shares = field_shares(hit);
    return field_value(hit, shares.x > max(shares.y, shares.z) ? 0 : shares.y > shares.z ? 1 : 2);
}

vec3 field_normal(FieldHit hit) {
    vec3 shares = field_shares(hit), normal = vec3(0, 1e-6, 0);
    UNROLL(i, 3) normal += shares[i] * normal_from_square(unpackSnorm4x8(Words(hit.triangle).at[i + 3]).zw);
    return normalize(normal);
}

#endif
