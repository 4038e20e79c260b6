// Ray traversal of flying cells: a hierarchical DDA over the bitmaps of flying_args.h. A flyer is drawn as an
// opaque cube that fills the cell it is in, or if it is a liquid as a drop.
#include "render/geometry/layer.glsl"
#include "voxel/cells.glsl"
#include "render/geometry/flying/flying_index.glsl"

// 0 if there is none.
uint flyer_in(ivec3 cell) {
    uint mask = INDEX.table_mask, slot = hash_cell(cell, 0) & mask, value = 0;
    for (uint owner = TABLE.at[2 * slot]; owner != 0 && value == 0; owner = TABLE.at[2 * slot]) {
        if (cell_of_owner(owner) == cell) value = TABLE.at[2 * slot + 1];
        slot = slot + 1 & mask;
    }
    return value;
}

bool is_drop(uint value) { return value != 0 && phase_in_look(value) == kLiquidPhase; }

// A drop is an ellipsoid, as if blurred by its motion. Its center counts from the low corner of its cell.
struct Ellipsoid {
    vec3 center;
    vec3 radii;
};

vec3 quarters_in(uint value) { return vec3(uvec3(value) >> uvec3(24, 26, 28) & 3u); }

// `roll` is from 0 to 1.
Ellipsoid streak_shape(uint value, float roll) {
    vec3 radii = vec3(vec2(0.14 + 0.3 * roll * roll), 0.5 * kStreakCells).xzy,
         center = mix(radii, 1 - radii, quarters_in(value) / 3);
    return Ellipsoid(vec3(center.x, radii.y - quarters_in(value).y, center.z), radii);
}

// Drops in a row along `axis` swell and join into a strand.
Ellipsoid drop_shape(ivec3 cell, uint value, ivec3 axis, float roll) {
    bool leads = is_set(bit_of(cell - axis, 0)), follows = is_set(bit_of(cell + axis, 0));
    float radius = leads || follows ? 0.3 + 0.2 * roll : 0.1 + 0.22 * roll * roll;
    vec3 radii = mix(vec3(radius), vec3(0.5 + 0.9 * (int(leads) + int(follows))), bvec3(axis)),
         place = mix(quarters_in(value) / 3, vec3(leads == follows ? 0.5 : float(leads)), bvec3(axis));
    return Ellipsoid(mix(radii, 1 - radii, place), radii);
}

// Gives the drop's value if the ray meets it, and otherwise 0.
uint meet_drop(Ray ray, ivec3 cell, uint value, inout LayerHit hit) {
    bool is_streak = value >> 30 == 0;
    ivec3 axis = corner(is_streak ? 2 : 1u << (value >> 30) - 1);
    float roll = float(hash_cell(cell * (1 - axis), value >> 24 & (is_streak ? 0x33u : 0xffu)) & 255) / 255;
    Ellipsoid shape = is_streak ? streak_shape(value, roll) : drop_shape(cell, value, axis, roll);
    vec3 radii = shape.radii, center = (vec3(cell - ray.cell) - ray.offset + shape.center) / radii,
         way = ray.direction / radii;
    float along = dot(center, way) / dot(way, way);
    vec3 aside = center - along * way;
    float inside = (1 - dot(aside, aside)) / dot(way, way);
    if (inside <= 0 || along <= 0 || along - sqrt(inside) >= ray.reach) return 0;
    hit.distance = max(along - sqrt(inside), 0);
    hit.normal = normalize((hit.distance * way - center) / radii);
    PackedLook look = look_of(value & 0xffffffu);
    // A clear drop is bright at its rim, where it mirrors the sky.
    float whiteness =
        unpackUnorm4x8(look.surface).z * (1.05 - 0.45 * abs(dot(hit.normal, ray.direction)) * roll);
    // Light passes through it, so it has no dark side.
    hit.normal = normalize(hit.normal + vec3(0, 0.9 * unpackUnorm4x8(look.surface).z, 0));
    hit.color = packUnorm4x8(vec4(mix(unpackUnorm4x8(look.color).rgb, vec3(0.95), whiteness), 0));
    return value;
}

bool meet(Ray ray, out LayerHit hit) {
    hit = LayerHit(0, vec3(0), 0, 0, kMoving | kFlying);
    FlyingBox box = INDEX.cubes;
    if (ray.kind >= kSightRay) box = INDEX.all_flyers;
    ivec3 first = args.world.max - box.below_max, end = args.world.min + box.above_min;
    if (any(greaterThanEqual(first, end))) return false;
    vec3 inverse = inverse_of(ray.direction);
    bvec3 rises = greaterThan(inverse, vec3(0));
    vec3 enters = (vec3(mix(end, first, rises) - ray.cell) - ray.offset) * inverse;
    vec3 leaves = (vec3(mix(first, end, rises) - ray.cell) - ray.offset) * inverse;
    float t = max(max(enters.x, enters.y), max(enters.z, 0)),
          reach = min(min(leaves.x, leaves.y), min(leaves.z, ray.reach));
    ivec3 cell = clamp(ray.cell + ivec3(floor(ray.offset + ray.direction * t)), first, end - 1);
    int level = kFlyingLevels - 1;
    while (t < reach && hit.value == 0) {
        bool occupied = is_set(bit_of(cell, level));
        // A ray ignores the cell that it starts in.
        if (occupied && level == 0 && t > 0) hit.value = flyer_in(cell);
        // Spray casts no shadow and hides little, so only the eye sees it.
        if (is_drop(hit.value)) hit.value = ray.kind >= kSightRay ? meet_drop(ray, cell, hit.value, hit) : 0;
        if (occupied && level > 0) {
            --level;
        } else if (hit.value == 0) {
            int size = 1 << 2 * level;
            ivec3 low = cell & -size, high = low + size;
            enters = (vec3(mix(low, high, rises) - ray.cell) - ray.offset) * inverse;
            t = min(enters.x, min(enters.y, enters.z));
            ivec3 along = clamp(ray.cell + ivec3(floor(ray.offset + ray.direction * t)),
                                mix(low, cell, rises), mix(cell, high - 1, rises));
            ivec3 next = mix(along, mix(low - 1, high, rises), equal(enters, vec3(t))), changed = next ^ cell;
            // Go up to the highest level at which the ray has entered a new node.
            level = int(min(findMSB(uint(changed.x | changed.y | changed.z)) / 2, kFlyingLevels - 1));
            cell = next;
        }
    }
    bool is_cube = !is_drop(hit.value);
    hit.value &= 0xffffffu;
    if (!is_cube) return true;
    vec3 axis = enters.x == t ? vec3(1, 0, 0) : enters.y == t ? vec3(0, 1, 0) : vec3(0, 0, 1);
    hit.distance = t;
    hit.normal = axis * mix(vec3(1), vec3(-1), rises);
    return hit.value != 0;
}
