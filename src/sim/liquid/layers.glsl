// Turns the cells in and around a brick into masks for the liquid being processed; a part of
// find_pieces.comp.

struct Layer {
    uint64_t standing;
    uint64_t open;
    uint64_t open_past_x;  // At the brick's two x faces: whether the cell outside is open.
    uint64_t open_past_z;
};
shared Layer layers[kStaleInGroup][9];    // The ninth is the one above the brick.
shared uvec2 top_rows[kStaleInGroup][8];  // Its standing and open cells, a row at a time.

// Which of the cells in a row along x of one brick stand as `liquid`, and which are open to it.
uvec2 read_row(uint entry, ivec3 first, uint liquid, inout uint next) {
    uvec4 halves[2] = uvec4[](uvec4(entry), uvec4(entry));
    if (is_stored(entry)) {
        Quads cells = Quads(slot_address(slot_of(entry)) + index_in_brick(first) * 4);
        halves = uvec4[](cells.at[0], cells.at[1]);
    }
    uint rule = rule_of(liquid);
    bool buoyant = is_buoyant(rule);
    uvec2 bits = uvec2(0);
    uint others[8];
    UNROLL(x, 8) others[x] = rule_of(halves[x >> 2][x & 3]);
    UNROLL(x, 8) {
        uint cell = halves[x >> 2][x & 3];
        uint material = is_standing(cell, others[x]) ? cell & kMaterialBits : kNoLiquid;
        next = min(next, material > liquid ? material : kNoLiquid);
        bits |= uvec2(material == liquid, can_enter(rule, buoyant, others[x])) << x;
    }
    // A brick's cells outside the world are kept as air, but are walls.
    uvec2 span = uvec2(clamp(ivec2(args.world.min.x, args.world.max.x) - first.x, 0, 8));
    return in_world(ivec3(args.world.min.x, first.yz)) ? bits & (1u << span.y) - (1u << span.x) : uvec2(0);
}

uvec2 read_outer_row(ivec3 first, uint liquid) {
    uint unused = 0;
    return read_row(entry_at(first >> 3), first, liquid, unused);
}

// The open cells in a row along z, as a mask's first column.
uint64_t read_outer_column(ivec3 first, uint liquid) {
    uint entry = entry_at(first >> 3);
    uint rule = rule_of(liquid);
    bool buoyant = is_buoyant(rule);
    uint cells[8];
    UNROLL(z, 8) cells[z] = entry;
    if (is_stored(entry)) {
        Words row = Words(slot_address(slot_of(entry)) + 4 * index_in_brick(first));
        UNROLL(z, 8) cells[z] = row.at[64 * z];
    }
    uvec2 bits = uvec2(0);
    UNROLL(z, 8) {
        bool is_open = can_enter(rule, buoyant, rule_of(cells[z]));
        bits[z >> 2] |= (uint(is_open) & uint(in_world(first + ivec3(0, 0, z)))) << 8 * (z & 3);
    }
    return packUint2x32(bits);
}

void read_layer(uint which, int number) {
    uint liquid = liquids[which];
    bool buoyant = is_buoyant(rule_of(liquid));
    int y = buoyant ? 7 - number : number;
    ivec3 low = brick_of(unpack_coord(coords[which])) * 8;
    uint entry = entry_at(low >> 3);
    uint next = kNoLiquid;
    Layer layer = Layer(0, 0, 0, 0);
    for (int z = 0; z < 8; ++z) {
        u64vec2 bits = u64vec2(read_row(entry, low + ivec3(0, y, z), liquid, next)) << 8 * z;
        layer.standing |= bits.x;
        layer.open |= bits.y;
    }
    if (next != kNoLiquid) atomicMin(next_liquids[which], next);
    if (liquid == 0) return;
    for (int side = 0; side < 2; ++side) {
        layer.open_past_x |= read_outer_column(low + ivec3(9 * side - 1, y, 0), liquid) << 7 * side;
        layer.open_past_z |= uint64_t(read_outer_row(low + ivec3(0, y, 9 * side - 1), liquid).y) << 56 * side;
    }
    layers[which][number] = layer;
    top_rows[which][y] = read_outer_row(low + ivec3(0, buoyant ? -1 : 8, y), liquid);
}

void assemble_top_layer(uint which) {
    u64vec2 bits = u64vec2(0);
    UNROLL(z, 8) bits |= u64vec2(top_rows[which][z]) << 8 * z;
    layers[which][8] = Layer(bits.x, bits.y, 0, 0);
}
