// Ray traversal of posed models (instances): a ray traverses their BVH, then steps through each model's grid
// in model space.
#include "render/geometry/layer.glsl"
#include "render/geometry/instances/bvh.h"

layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer Nodes { BvhNode at[]; };
#define NODE(index) Nodes(args.data).at[index]

void meet_model(BvhNode node, vec3 start, vec3 way, inout LayerHit hit) {
    mat3 axes = mat3(node.axes.x, node.axes.y, node.axes.z);
    float squared = dot(node.axes.x, node.axes.x);
    vec3 origin = (start - node.origin) * axes / squared, direction = way * axes / squared,
         inverse = inverse_of(direction);
    bvec3 rises = greaterThan(inverse, vec3(0));
    vec3 enters = (mix(vec3(node.size), vec3(0), rises) - origin) * inverse;
    vec3 leaves = (mix(vec3(0), vec3(node.size), rises) - origin) * inverse;
    float t = max(max(enters.x, enters.y), max(enters.z, 0)),
          reach = min(min(leaves.x, leaves.y), min(leaves.z, hit.distance));
    ivec3 cell = clamp(ivec3(floor(origin + direction * t)), ivec3(0), node.size - 1),
          bricks = node.size + 7 >> 3;
    while (t < reach && all(lessThan(uvec3(cell), uvec3(node.size)))) {
        uint entry =
            Words(node.cells).at[(cell.x >> 3) + bricks.x * ((cell.y >> 3) + bricks.y * (cell.z >> 3))];
        uint value = entry;
        if (is_stored(entry))
            value =
                Words(node.cells).at[slot_of(entry) + ((cell.x & 7) | (cell.y & 7) << 3 | (cell.z & 7) << 6)];
        // Ignore the cell that the ray starts in, as happens with a hand-held lamp.
        if (value != 0 && t > 0) {
            int axis = enters.x == t ? 0 : enters.y == t ? 1 : 2;
            vec3 normal = normalize(axis == 0 ? axes[0] : axis == 1 ? axes[1] : axes[2]);
            hit = LayerHit(t, dot(normal, way) > 0 ? -normal : normal, value, 0, node.marks);
#ifdef INSTANCES_FOR_GBUFFER
            hit.color = node.motion;
            hit.marks |= kInstance;
#endif
            break;
        }
        int size = entry == 0 ? 8 : 1;
        ivec3 low = cell & -size, high = low + size;
        enters = (vec3(mix(low, high, rises)) - origin) * inverse;
        t = min(enters.x, min(enters.y, enters.z));
        ivec3 along =
            clamp(ivec3(floor(origin + direction * t)), mix(low, cell, rises), mix(cell, high - 1, rises));
        cell = mix(along, mix(low - 1, high, rises), equal(enters, vec3(t)));
    }
}

bool meet(Ray ray, out LayerHit hit) {
    vec3 origin = vec3(ray.cell - FRAME.eye_cell) + ray.offset, inverse = inverse_of(ray.direction);
    hit = LayerHit(ray.reach, vec3(0), 0, 0, 0);
    for (uint index = 0, end = NODE(0).next; index < end;) {
        vec3 one = (NODE(index).low - origin) * inverse, other = (NODE(index).high - origin) * inverse;
        vec3 enters = min(one, other), leaves = max(one, other);
        bool meets = max(max(enters.x, enters.y), max(enters.z, 0)) <=
                     min(min(leaves.x, leaves.y), min(leaves.z, hit.distance));
        if (meets && NODE(index).cells != 0) meet_model(NODE(index), origin, ray.direction, hit);
        index = meets ? index + 1 : NODE(index).next;
    }
    return hit.value != 0;
}
