// Reading a density field. The includer declares push constants `args` that have a FieldRef `field`, or
// defines FIELD.
#ifndef SCREE_SMOOTH_FIELD_GLSL
#define SCREE_SMOOTH_FIELD_GLSL

#ifndef FIELD
#define FIELD args.field
#endif

bool in_field(ivec3 cell) {
    return all(greaterThanEqual(cell, FIELD.low)) && all(lessThan(cell, FIELD.high));
}
uint brick_number(ivec3 brick) {
    ivec3 bricks = FIELD.bricks;
    return brick.x + bricks.x * (brick.y + bricks.y * brick.z);
}
uint sample_number(ivec3 cell) { return (cell.x & 7) | (cell.y & 7) << 3 | (cell.z & 7) << 6; }
ivec3 sample_place(uint number) { return ivec3(number & 7, number >> 3 & 7, number >> 6); }

// The place of a brick's entry among the words from FIELD.table on.
uint entry_number(ivec3 brick, uint layer) {
    uvec3 bits = uvec3(FIELD.table_bits) >> uvec3(0, 8, 16) & 255u,
          shifts = uvec3(0, bits.x, bits.x + bits.y);
    uvec3 place = (uvec3(brick) + (uvec3(FIELD.first_entry) >> shifts) & (uvec3(1) << bits) - 1) << shifts;
    return place.x | place.y | place.z | layer << shifts.z + bits.z;
}

// Those of both layers. Outside the world they are 0.
uvec2 entries_of(ivec3 brick) {
    if (any(greaterThan(uvec3(brick), uvec3(FIELD.high - 1 >> 3)))) return uvec2(0);
    return uvec2(Words(FIELD.table).at[entry_number(brick, kSoftLayer)],
                 Words(FIELD.table).at[entry_number(brick, kHardLayer)]);
}

Words stored_samples(uint entry) {
    uint slot = slot_of(entry);
    return Words(Addresses(FIELD.pages).at[slot / kPageSlots] + slot % kPageSlots * kBrickBytes);
}

uint sample_in(uint entry, ivec3 cell) {
    if (!is_stored(entry)) return entry;
    return stored_samples(entry).at[sample_number(cell)];
}

// The workgroup's number in a dispatch over a box of bricks.
uint place_in_box() {
    return gl_WorkGroupID.x + gl_NumWorkGroups.x * (gl_WorkGroupID.y + gl_NumWorkGroups.y * gl_WorkGroupID.z);
}

// `distance` has kFieldFractionBits, and is negative inside.
uint density_at(int64_t distance) {
    return uint(clamp((128 << kFieldFractionBits) - distance * kDensitySlope >> kFieldFractionBits,
                      int64_t(0), int64_t(255)));
}

#endif
