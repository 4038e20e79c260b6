// Liquids and glass as participating media: their optical properties, and ray traversal from one medium to
// the next. Gases are in render/gas.
#ifndef SCREE_RENDER_MEDIA_GLSL
#define SCREE_RENDER_MEDIA_GLSL

#include "core/hash.h"
#include "render/post/picture.glsl"
#include "render/uniforms.glsl"
#include "render/visibility/surface_rays.glsl"

const uint kPowder = 1, kLiquid = 2, kGas = 3;
const uint kLookBits = kMaterialBits | kColorBits;

vec3 albedo_of(PackedLook look) { return linear_from_srgb(unpackUnorm4x8(look.color).rgb); }
float transparency_of(PackedLook look) { return float(look.surface >> 16 & 255) / 255; }
// The material's phase, unless the cell's palette entry is a cloud, which is drawn as a gas.
uint phase_of(uint value) {
    return max(look_of(value).surface >> 24, look_of(value & kMaterialBits).surface >> 24);
}
// A gas that a ray does meet as a cell, as in a posed model or a mesh, is opaque.
bool is_opaque(uint value) {
    return value != 0 && (transparency_of(look_of(value)) == 0 || phase_of(value) == kGas);
}
bool decays(uint value) { return look_of(value & kMaterialBits).decays != 0; }

struct Medium {
    vec3 absorbs;    // Absorption coefficient, per cell of distance.
    float scatters;  // Scattering coefficient, per cell of distance.
    float film;      // The fraction of entering light that its surface scatters, as an opaque cell would.
    float index;     // Index of refraction. 1 for air.
    vec3 albedo;     // The color of scattered light.
    vec3 glow;       // Emitted light.
};

// `value` must be air or a cell that is not opaque.
Medium medium_of(uint value) {
    if (value == 0) return Medium(vec3(0), 0, 0, 1, vec3(0), vec3(0));
    PackedLook look = look_of(value);
    float clear = max(transparency_of(look), 1e-3), film = (1 - clear) * (1 - clear);
    uint phase = phase_of(value);
    vec3 color = albedo_of(look), glow = color * look.emission;
    color = max(color, 0.004);
    // Glass has its color at a thickness of eight cells. A liquid has its hue at 28, and stays brighter.
    if (phase != kLiquid) return Medium(-log(color) / 8, 0, film, 1.5, color, vec3(0));
    return Medium((0.6 * log(peak_of(color)) - log(color)) / 28, 0.1 * (1 - clear), film, 1.33,
                  sqrt(color) * 1.2 / max(1.2 * sqrt(peak_of(color)), 1), glow);
}

// Accepts any cell: outside the world there is air or the sea.
uint value_at(ivec3 cell) {
    if (in_world(cell)) return is_hidden_gas(cell_at(cell)) ? 0 : cell_at(cell) & kLookBits;
    return cell.y < LIGHTING.plain_level ? LIGHTING.plain_value : 0;
}

struct Crossing {
    bool found;
    float t;       // The distance to the crossing, or the limit if none was found.
    ivec3 cell;    // The cell that the ray enters.
    ivec3 normal;  // The face it enters by, or 0 if it began there.
    uint value;
};

Crossing leave_air(ivec3 cell, vec3 offset, vec3 direction, float limit) {
    Crossing next = Crossing(false, limit, cell, ivec3(0), 0);
    float to_sea = (float(LIGHTING.plain_level - cell.y) - offset.y) / min(direction.y, -1e-9);
    if (LIGHTING.plain_value != 0 && direction.y < 0 && to_sea > 0 && to_sea < limit) {
        ivec3 under =
            ivec3(cell.xz + ivec2(floor(offset.xz + direction.xz * to_sea)), LIGHTING.plain_level - 1).xzy;
        if (!in_world(under)) next = Crossing(true, to_sea, under, ivec3(0, 1, 0), LIGHTING.plain_value);
    }
    TraceHit hit;
    if (trace_kept(cell, offset, direction, next.t, hit)) {
        next = Crossing(true, hit.t, hit.cell, hit.normal, cell_in(hit.entry, hit.cell) & kLookBits);
    }
    return next;
}

// From outside the world, to the end of a box of sea that lies beside it.
Crossing cross_sea(ivec3 cell, vec3 offset, vec3 direction, float limit) {
    const int kEndless = 1000000;
    bvec3 rising = greaterThanEqual(direction, vec3(0));
    ivec3 low = mix(ivec3(-kEndless), args.world.max - cell, greaterThanEqual(cell, args.world.max));
    ivec3 high = mix(ivec3(kEndless), args.world.min - 1 - cell, lessThan(cell, args.world.min));
    high.y = min(high.y, LIGHTING.plain_level - 1 - cell.y);
    vec3 exits = abs(vec3(mix(low, high + 1, rising)) - offset) / max(abs(direction), 1e-12);
    float t = min(exits.x, min(exits.y, exits.z));
    bvec3 leaves_by = first_exit(exits, t);
    ivec3 reached = clamp(ivec3(floor(offset + direction * min(t, limit))), low, high);
    ivec3 next = cell + mix(reached, mix(low - 1, high + 1, rising), leaves_by);
    return Crossing(t < limit, min(t, limit), next, ivec3(leaves_by) * mix(ivec3(1), ivec3(-1), rising),
                    value_at(next));
}

// Steps over the world's cells and uniform bricks, with the mirrored and biased coordinates of `trace`.
Crossing cross_cells(ivec3 cell, vec3 offset, vec3 direction, float limit, uint medium) {
    bvec3 mirrored = greaterThanEqual(direction, vec3(0));
    ivec3 flip = -ivec3(mirrored);
    vec3 d = min(-abs(direction), -1e-12), inverse = 1 / d;
    vec3 within = mix(offset, 1 - offset, mirrored), to_floor = -within * inverse;
    ivec3 start = kCellBias + ((cell ^ flip) & 0xffff), q = start;
    ivec3 bottom = start + mix(args.world.min - cell, cell + 1 - args.world.max, mirrored);
    vec3 base = intBitsToFloat(start), exits;
    precise vec3 leaves = fma(intBitsToFloat(bottom) - base, inverse, to_floor);
    float to_side = min(leaves.x, min(leaves.y, leaves.z)), reach = min(to_side, limit), t;
    uint entry = entry_at(cell >> 3), value = medium;
    while (value == medium) {
        ivec3 low = q & (is_stored(entry) ? -1 : -8);
        precise vec3 planes = intBitsToFloat(low) - base;
        exits = fma(planes, inverse, to_floor);
        t = min(exits.x, min(exits.y, exits.z));
        if (!(t < reach)) break;
        precise vec3 along = fma(d, vec3(t), within - 0.5) + base;
        q = mix(clamp(floatBitsToInt(along), low, q), low - 1, first_exit(exits, t));
        entry = entry_at((q ^ flip) >> 3);
        value = cell_in(entry, q ^ flip) & kLookBits;
    }
    if (value == medium) {
        // The medium goes on to the limit, or to a side of the world.
        t = to_side;
        exits = leaves;
        precise vec3 along = fma(d, vec3(reach), within - 0.5) + base;
        q = clamp(floatBitsToInt(along), bottom, q);
        if (t < limit) q = mix(q, bottom - 1, first_exit(exits, t));
    }
    ivec3 back = mix(ivec3(1), ivec3(-1), mirrored), next = cell + (q - start) * back;
    if (!in_world(next)) value = value_at(next);
    if (value != medium && is_hidden_gas(value)) value = 0;
    return Crossing(t < limit, min(t, limit), next, ivec3(first_exit(exits, t)) * back, value);
}

// It may report a crossing into the same medium, at a side of the world.
Crossing leave_medium(ivec3 cell, vec3 offset, vec3 direction, float limit, uint medium) {
    Crossing next = in_world(cell) ? cross_cells(cell, offset, direction, limit, medium)
                                   : cross_sea(cell, offset, direction, limit);
    // Beyond an endless world's window, a lake goes on down to its bed.
    if (LIGHTING.endless != 0 && !in_world(next.cell) && direction.y < 0 && phase_of(medium) == kLiquid) {
        return Crossing(false, limit, next.cell, next.normal, medium);
    }
    return next;
}

// Converts a point relative to `from` into an offset strictly inside `cell`.
vec3 offset_in(ivec3 cell, ivec3 from, vec3 point) {
    return clamp(point - vec3(cell - from), 1e-4, 1 - 1e-4);
}

// How far a ray goes before it meets the floor around the world, or the bed of the sea.
float distance_to_floor(ivec3 cell, vec3 offset, vec3 direction) {
    if (LIGHTING.has_floor == 0 || direction.y >= 0 || cell.y < args.world.min.y) return kFar;
    return (float(cell.y - args.world.min.y) + offset.y) / max(-direction.y, 1e-9);
}

#endif
