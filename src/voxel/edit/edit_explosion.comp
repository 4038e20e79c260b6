#version 460
// The source of an explosion. A cell's fate follows from its place and its old value alone, and the workgroup
// that asks for it owns that cell and has yet to write it.
#include "voxel/edit/edit_begin.glsl"
#include "core/hash.h"
#include "voxel/edit/explosion_args.h"
SOURCE_STRUCT(ExplosionSource)

layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer Fates { BlastFate at[]; };

ivec3 offset_to(ivec3 cell) { return cell * kBlastUnit + kBlastUnit / 2 - SOURCE.center; }
int squared(ivec3 v) { return v.x * v.x + v.y * v.y + v.z * v.z; }
bool within(int distance_squared, int radius) { return distance_squared <= radius * radius; }

// Value noise, from 0 to 255.
int lumps(ivec3 at) {
    int edge = 1 << SOURCE.lump_shift;
    ivec3 into = at & edge - 1;
    int sum = 0;
    for (int i = 0; i < 8; ++i) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        ivec3 weight = mix(edge - into, into, equal(corner, ivec3(1)));
        sum += weight.x * weight.y * weight.z *
               int(hash_cell((at >> SOURCE.lump_shift) + corner, ~SOURCE.salt) & 255);
    }
    return sum >> 3 * SOURCE.lump_shift;
}

// Painted cells break into debris of their own color.
uint debris_of(uint old, BlastFate fate) {
    return (old & kColorBits) == 0 ? fate.debris : fate.debris & kMaterialBits | old & kColorBits;
}

uint source_cell(ivec3 cell) {
    int distance_squared = squared(offset_to(cell));
    if (!within(distance_squared, SOURCE.radius)) return kNoCell;
    ivec3 at = cell + EDIT.origin;
    uint old = cell_at(at);
    BlastFate fate = Fates(SOURCE.fates).at[old & kMaterialBits];
    uint random = hash_cell(at, SOURCE.salt);
    uint percent = (random & 0xffff) * 100 >> 16;
    int crater = SOURCE.radius * (150 + lumps(at) * 3 / 8) >> 8;

    if (!within(distance_squared, crater)) {
        bool at_wall = within(distance_squared, crater + 2 * kBlastUnit);
        if (fate.lit != 0) return at_wall || percent < 30 ? fate.lit : kNoCell;
        if (old == 0) return at_wall && percent < 12 ? SOURCE.smoke : kNoCell;
        return at_wall && fate.debris != 0 && percent < 20 ? debris_of(old, fate) : kNoCell;
    }
    if (fate.debris != 0 && random >> 28 == 0) return debris_of(old, fate);
    bool in_core = within(distance_squared, crater * 3 / 4);
    if (percent < (in_core ? 60 : 20)) return SOURCE.fire;
    return percent >= (in_core ? 92 : 75) ? SOURCE.smoke : 0;
}

uint source_brick(ivec3 low) {
    ivec3 nearest = max(offset_to(low), min(offset_to(low + 7), ivec3(0)));
    return within(squared(nearest), SOURCE.radius) ? kMixed : kNoCell;
}

#include "voxel/edit/edit_end.glsl"
