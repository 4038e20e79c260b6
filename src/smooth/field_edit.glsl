// The kernel of every change to a density field. Each workgroup changes one brick of one layer, and reads no
// other. The includer defines FieldSource as its source's struct, and then the two functions that are
// declared here.
#include "gpu/kernel.glsl"
#include "smooth/field_args.h"

const uint kFieldGroup = 128;
layout(local_size_x = kFieldGroup) in;
layout(push_constant, scalar) uniform Push { FieldArgs args; };
#include "gpu/integer.glsl"
#include "voxel/upkeep.glsl"
#include "voxel/edit/cuts.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer FieldEditRef { FieldEdit at; };
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer FieldSourceRef {
    FieldSource at;
};
#define EDIT FieldEditRef(args.edit).at
#define SOURCE FieldSourceRef(args.edit).at
FieldRef FIELD_REF = EDIT.field;
#define FIELD FIELD_REF
#include "smooth/field.glsl"

// All invocations call it with the brick's lowest cell, before a barrier.
void prepare_source(ivec3 low);
uint source_sample(ivec3 cell);

bool touches(uint value) { return (EDIT.touches.words[(value & 255) >> 5] >> (value & 31) & 1) != 0; }
bool is_hard(uint value) { return (EDIT.hard.words[(value & 255) >> 5] >> (value & 31) & 1) != 0; }

uint combine(uint old, uint given) {
    uint had = density_of(old), adds = density_of(given);
    if (EDIT.mode == kFieldReplace) return given;
    if (EDIT.mode == kFieldDig) return touches(old) ? with_density(old, min(had, 255 - adds)) : old;
    bool covers = adds >= kInsideDensity && touches(old);
    if (EDIT.mode == kFieldPaint) return covers && old != 0 ? old & 0xff0000ffu | given & 0xffff00u : old;
    if (is_hard(given) != (EDIT.layer == kHardLayer)) return old;
    uint density = touches(0) ? max(had, adds) : had;
    return with_density((had >= kInsideDensity ? covers : density > had) ? given : old, density);
}

const uint kChanged = 1, kUneven = 2;
shared uint findings;
shared uint first_made;
shared uint new_entry;

void main() {
    if (is_stalled()) return;
    uint lane = gl_LocalInvocationID.x;
    ivec3 brick = args.first_brick + ivec3(gl_WorkGroupID);
    uint index = entry_number(brick, EDIT.layer);
    uint entry = Words(FIELD.table).at[index];
    if (lane == 0) findings = 0;
    clear_cut(lane);
    prepare_source(brick * 8);
    barrier();

    uvec4 made = uvec4(0);
    uint found = 0;
    [[dont_unroll]] for (uint i = 0; i < 4; ++i) {
        ivec3 cell = brick * 8 + sample_place(lane + i * kFieldGroup);
        uint old = sample_in(entry, cell);
        made = uvec4(made.yzw, in_field(cell) ? combine(old, source_sample(cell)) : 0);
        if (made.w != old) found = kChanged;
        if (args.cuts != 0 && is_inside_sample(old) && !is_inside_sample(made.w))
            note_cut(kBearingWords, cell, 1u << (cell.x & 7));
    }
    if (lane == 0) first_made = made.x;
    barrier();
    if (made != uvec4(first_made)) found |= kUneven;
    if (found != 0) atomicOr(findings, found);
    barrier();
    if (lane == 0) {
        if ((findings & kChanged) != 0) {
            if (findings == kChanged && fits_entry(first_made)) {
                if (is_stored(entry)) free_slot(slot_of(entry));
                entry = first_made;
            } else if (!is_stored(entry)) {
                entry = stored_entry(take_slot());
            }
            Words(FIELD.table).at[index] = entry;
            // Loose cells that lie on the terrain wake.
            if (has_brick(brick + 1)) mark_dirty(brick + 1);
            if (STATE.versions != 0)
                bump_region_version(brick + lowest_brick(), kFirstSmoothChannel + EDIT.layer);
        }
        new_entry = entry;
    }
    publish_cut(args.cuts, brick + lowest_brick(), lane);
    if ((findings & kChanged) == 0 || !is_stored(new_entry)) return;
    UNROLL(i, 4) stored_samples(new_entry).at[lane + i * kFieldGroup] = made[i];
}
