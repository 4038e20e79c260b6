// Ray traversal of posed models (instances): a ray traverses their BVH, then steps through each model's grid
// in model space. Clear cells follow the rules of cast_rays.glsl, except that they only ever border on air,
// and that they do not scatter.
#include "render/geometry/layer.glsl"
#include "render/geometry/instances/model_cells.glsl"
#include "render/lighting/materials/surface_material.glsl"

// A ray leaves a clear cell this far beyond its face, in cells, so that whatever touches that face is hit
// first.
const float kExitBias = 0.01;

uint ray_kind;
ivec3 hit_cell;           // In its model's coordinates.
vec3 tint = vec3(1);      // The transmittance of the clear cells that the ray has crossed,
float tint_start = kFar;  // and the distance to the nearest of them.

uint rng_state;
float roll() {
    rng_state = mix32(rng_state + 0x9e3779b9u);
    return (float(rng_state >> 8) + 0.5) / 16777216;
}

// A gas has no surface to refract at, and is drawn opaque.
bool is_clear(uint value) { return value != 0 && !is_opaque(value); }
bool stops_at_interfaces() { return ray_kind == kSightRay || ray_kind == kSpecularRay; }

// The clear cells that a ray is in.
struct Interior {
    uint value;  // 0 for air.
    vec3 extinction;
};

// Moves the ray from `inside` into a cell of another value, at the distance `t`. Returns whether it ends
// there, and then adds to `marks` what kind of surface that is.
bool ends_at(uint value, float t, inout Interior inside, inout uint marks) {
    if (value == 0) {
        if (stops_at_interfaces()) marks |= kClear | kLeaving;
        if (!stops_at_interfaces()) inside = Interior(0, vec3(0));
        return stops_at_interfaces();
    }
    // Ignore the cell that the ray starts in, as happens with a hand-held lamp.
    if (!is_clear(value)) return t > 0;
    Medium medium = medium_of(value);
    if (inside.value == 0 && t > 0) {
        if (stops_at_interfaces()) marks |= kClear;
        if (stops_at_interfaces() || ray_kind == kBounceRay && roll() < medium.film) return true;
        if (ray_kind != kBounceRay) tint *= 1 - medium.film;
    }
    inside = Interior(value, medium.absorbs + medium.scatters);
    tint_start = min(tint_start, t);
    return false;
}

void meet_model(uint index, vec3 start, vec3 way, inout LayerHit hit) {
    BvhNode node = NODE(index);
    vec3 origin = into_model(node, start - node.origin), direction = into_model(node, way),
         inverse = inverse_of(direction);
    bvec3 rises = greaterThan(inverse, vec3(0));
    vec3 enters = (mix(vec3(node.size), vec3(0), rises) - origin) * inverse;
    vec3 leaves = (mix(vec3(0), vec3(node.size), rises) - origin) * inverse;
    float t = max(max(enters.x, enters.y), max(enters.z, 0));
    if (!(t < min(leaves.x, min(leaves.y, leaves.z)))) return;
    ivec3 cell = node.first + clamp(ivec3(floor(origin + direction * t)), ivec3(0), node.size - 1);
    Interior inside = Interior(0, vec3(0));
    uint marks = node.marks, value = 0;
    bool ends = false, within = true;
    // The last turn is for the air beyond the model.
    while (t < hit.distance && within && !ends) {
        within = in_model(node, cell);
        uint entry = within ? model_entry(node, cell) : 0;
        value = model_value(node, entry, cell);
        if (value != inside.value) ends = ends_at(value, t, inside, marks);
        if (!ends && within) {
            int size = entry == 0 ? 8 : 1;
            ivec3 low = cell & -size, high = low + size;
            enters = (vec3(mix(low, high, rises) - node.first) - origin) * inverse;
            float next = min(enters.x, min(enters.y, enters.z));
            if (inside.value != 0) tint *= exp(-inside.extinction * max(min(next, hit.distance) - t, 0));
            t = next;
            ivec3 along = clamp(node.first + ivec3(floor(origin + direction * t)), mix(low, cell, rises),
                                mix(cell, high - 1, rises));
            cell = mix(along, mix(low - 1, high, rises), equal(enters, vec3(t)));
        }
    }
    if (!ends) return;
    vec3 normal = normalize(enters.x == t ? node.axes.x : enters.y == t ? node.axes.y : node.axes.z);
    float facing = dot(normal, way);
    if (value == 0) t += kExitBias / max(abs(facing), 0.2);
    if (t >= hit.distance) return;
    hit = LayerHit(t, facing > 0 ? -normal : normal, value != 0 ? value : inside.value, index, marks);
    hit_cell = cell;
}

// A queued ray has no room to name the model, so it carries the speckle as a direct color. Dithering hides
// that this has only five bits a channel.
uint dithered_color(uint value, vec3 point) {
    uint color = model_cell_color(value, hit_cell, pixel_width(length(point)));
    if (color == 0) return 0;
    uvec3 levels = uvec3(min(unpackUnorm4x8(color).rgb * 31 + roll(), 31));
    return levels.r << 3 | levels.g << 11 | levels.b << 19;
}

bool meet(Ray ray, out LayerHit hit) {
    vec3 origin = vec3(ray.cell - FRAME.eye_cell) + ray.offset, inverse = inverse_of(ray.direction);
    ray_kind = ray.kind;
    rng_state = hash_cell(floatBitsToInt(ray.direction + origin), args.number);
    hit = LayerHit(ray.reach, vec3(0), 0, 0, 0);
    for (uint index = 0, end = NODE(0).next; index < end;) {
        vec3 one = (NODE(index).low - origin) * inverse, other = (NODE(index).high - origin) * inverse;
        vec3 enters = min(one, other), leaves = max(one, other);
        bool meets = max(max(enters.x, enters.y), max(enters.z, 0)) <=
                     min(min(leaves.x, leaves.y), min(leaves.z, hit.distance));
        if (meets && NODE(index).cells != 0) meet_model(index, origin, ray.direction, hit);
        index = meets ? index + 1 : NODE(index).next;
        if (hit.value != 0 && ray.kind == kShadowRay) index = end;
    }
    hit.marks |= kInstance;
#ifndef INSTANCES_FOR_GBUFFER
    bool seen = hit.value != 0 && ray.kind >= kSightRay && (hit.marks & kClear) == 0;
    hit.color = seen ? dithered_color(hit.value, origin + ray.direction * hit.distance) : 0;
    // The world's cells are traced later. If they or another model come first, the clear cells were not
    // reached.
    if (tint_start < kFar && tint_start > 0 && ray.kind != kShadowRay) {
        TraceHit blocker;
        if (hit.distance < tint_start || trace_kept(ray.cell, ray.offset, ray.direction, tint_start, blocker))
            tint = vec3(1);
    }
#endif
    return hit.value != 0;
}
