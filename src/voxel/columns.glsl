// Reading a brick's cells a column at a time, for a kernel that has included cells.glsl. The eight loads are
// in flight together, so they take no longer than one.
#ifndef SCREE_VOXEL_COLUMNS_GLSL
#define SCREE_VOXEL_COLUMNS_GLSL

// The column of a brick that holds `cell`, from the bottom up. The cell must lie in the world.
void read_brick_column(ivec3 cell, out uint cells[8]) {
    uint entry = entry_at(cell >> 3);
    UNROLL(y, 8) cells[y] = entry;
    if (!is_stored(entry)) return;
    Words column = Words(slot_address(slot_of(entry)) + 4 * index_in_brick(ivec3(cell.x, 0, cell.z)));
    UNROLL(y, 8) cells[y] = column.at[8 * y];
}

// A bit for each cell of that column that is neither above nor below the world.
uint column_in_world(ivec3 cell) {
    ivec2 span = clamp(ivec2(args.world.min.y, args.world.max.y) - (cell.y & ~7), 0, 8);
    return (1u << span.y) - (1u << span.x);
}

#endif
