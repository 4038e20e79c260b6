// Sets of the cells of one block, with bit x + 4z + 16y for each.
#ifndef SCREE_VOXEL_FLOW_MASKS_GLSL
#define SCREE_VOXEL_FLOW_MASKS_GLSL

int stride_of(int axis) { return axis == 0 ? 1 : axis == 1 ? 16 : 4; }
uint64_t layer_of(int axis, int layer) {
    uint64_t first = axis == 0 ? 0x1111111111111111ul : axis == 1 ? 0xfffful : 0x000f000f000f000ful;
    return first << layer * stride_of(axis);
}
ivec3 place_of(int bit) { return ivec3(bit & 3, bit >> 4, bit >> 2 & 3); }
int lowest_bit(uint64_t cells) {
    return uint(cells) != 0 ? findLSB(uint(cells)) : 32 + findLSB(uint(cells >> 32));
}

// A block's sides are numbered 2 * axis, plus 1 for the high one.
ivec3 toward(int side) {
    return ivec3(int(side >> 1 == 0), int(side >> 1 == 1), int(side >> 1 == 2)) * (2 * (side & 1) - 1);
}
uint64_t side_of(int side) { return layer_of(side >> 1, 3 * (side & 1)); }

// Where the cells come to by one step toward a side: within their block, and in the next one.
uint64_t stepped(uint64_t cells, int side) {
    uint64_t inside = cells & ~side_of(side);
    return (side & 1) != 0 ? inside << stride_of(side >> 1) : inside >> stride_of(side >> 1);
}
uint64_t stepped_out(uint64_t cells, int side) {
    uint64_t outside = cells & side_of(side);
    return (side & 1) != 0 ? outside >> 3 * stride_of(side >> 1) : outside << 3 * stride_of(side >> 1);
}

uint64_t dilated(uint64_t cells) {
    uint64_t grown = cells;
    UNROLL(side, 6) grown |= stepped(cells, side);
    return grown;
}

// The cells of `room` that are face-connected to `seeds`, which must lie in it.
uint64_t flooded(uint64_t seeds, uint64_t room) {
    for (uint64_t before = 0; before != seeds;) {
        before = seeds;
        seeds = dilated(seeds) & room;
    }
    return seeds;
}
uint64_t first_piece(uint64_t cells) { return flooded(cells & ~cells + 1, cells); }

// Mirrors a block along x and z, by two bits of `random`. Doing it twice undoes it.
uint64_t mirrored(uint64_t cells, uint random) {
    UNROLL(i, 2) {
        int stride = stride_of(2 * i);
        uint64_t turned = 0;
        UNROLL(layer, 4) turned |= (cells >> layer * stride & layer_of(2 * i, 0)) << (3 - layer) * stride;
        if ((random >> i & 1u) != 0) cells = turned;
    }
    return cells;
}

// The lowest `count` bits that are set.
uint64_t first_cells(uint64_t cells, int count) {
    uint64_t rest = cells;
    for (int i = 0; i < count && rest != 0; ++i) rest &= rest - 1;
    return cells & ~rest;
}

// The height to which a mass of liquid fills the cells, from the bottom of their block.
int level_of(uint64_t cells, int mass) {
    if (cells == ~uint64_t(0)) return min(mass / 16, 4 * kFlowOne);
    int layer = lowest_bit(cells) >> 4;
    int level = layer * kFlowOne;
    for (; layer < 4 && mass > 0; ++layer) {
        int area = count_of(cells & layer_of(1, layer));
        level += area == 0 ? 0 : min(mass / area, kFlowOne);
        mass -= area * kFlowOne;
    }
    return level;
}

#endif
