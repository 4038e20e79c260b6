// Reading a density field. The includer declares push constants `args` that have a FieldRef `field`.
#ifndef SCREE_SMOOTH_FIELD_GLSL
#define SCREE_SMOOTH_FIELD_GLSL

bool in_field(ivec3 cell) { return all(greaterThanEqual(cell, args.field.low)) && all(lessThan(cell, args.field.high)); }
uint brick_number(ivec3 brick) { return brick.x + args.field.bricks.x * (brick.y + args.field.bricks.y * brick.z); }
uint sample_number(ivec3 cell) { return (cell.x & 7) | (cell.y & 7) << 3 | (cell.z & 7) << 6; }
ivec3 sample_place(uint number) { return ivec3(number & 7, number >> 3 & 7, number >> 6); }

// Those of both layers. Outside the table they are 0.
uvec2 entries_of(ivec3 brick) {
    if (any(greaterThanEqual(uvec3(brick), uvec3(args.field.bricks)))) return uvec2(0);
    return Pairs(args.field.table).at[brick_number(brick)];
}

Words stored_samples(uint entry) { return Words(args.field.slots + uint64_t(slot_of(entry)) * 2048); }

uint sample_in(uint entry, ivec3 cell) {
    if (!is_stored(entry)) return entry;
    return stored_samples(entry).at[sample_number(cell)];
}

// The workgroup's number in a dispatch over a box of bricks.
uint place_in_box() {
    return gl_WorkGroupID.x + gl_NumWorkGroups.x * (gl_WorkGroupID.y + gl_NumWorkGroups.y * gl_WorkGroupID.z);
}

// `distance` is in cells, and negative inside.
uint density_at(float distance) { return uint(clamp(128 - distance * kDensitySlope, 0, 255)); }

#endif
