#version 460
// The source of an explosion. A cell's fate follows from its place and its old value alone, and the workgroup
// that asks for it owns that cell and has yet to write it.
#include "voxel/edit/edit_begin.glsl"
#include "voxel/edit/explosion_args.h"
#include "voxel/flight/flight.glsl"
SOURCE_STRUCT(ExplosionSource)

layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer Fates { BlastFate at[]; };

ivec3 offset_to(ivec3 cell) { return cell * kBlastUnit + kBlastUnit / 2 - SOURCE.center; }

uint source_cell(ivec3 cell) {
    ExplosionSource blast = SOURCE;
    ivec3 offset = offset_to(cell), at = cell + EDIT.origin;
    if (!blast_within(offset, blast.radius)) return kNoCell;
    uint old = cell_at(at);
    BlastFate fate = Fates(blast.fates).at[old & kMaterialBits];
    int crater = blast_crater(blast, at);
    uint thrown = blast_thrown(blast, fate, old, at);
    if (thrown != 0 && blast_within(offset, crater) && touches(old) &&
        EDIT.flying_cells < EDIT.throws_below) {
        throw_cell(PackedFlyer(at, thrown, blast_velocity(blast, fate, offset, at), kCenterFraction));
        atomicAdd(tally[kTallyPlaced + (thrown & kMaterialBits)], 1);
        fate.debris = 0;
    }
    return blast_remains(blast, fate, old, offset, at, crater);
}

uint source_brick(ivec3 low) {
    ivec3 nearest = max(offset_to(low), min(offset_to(low + 7), ivec3(0)));
    return blast_within(nearest, SOURCE.radius) ? kMixed : kNoCell;
}

#include "voxel/edit/edit_end.glsl"
