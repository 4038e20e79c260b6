// Finding the nodes of the flow field, for a kernel that has included cells.glsl.
#ifndef SCREE_VOXEL_FLOW_GLSL
#define SCREE_VOXEL_FLOW_GLSL

#include "voxel/flow/flow_layout.h"

// A node is the address of its word in a slot's first row, or 0 for none. Its id is 8 * slot + block.
#define Node uint64_t
const uint kNoNode = ~0u;

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Ints { int at[]; };
#define ROW(node, row) Ints(node).at[word_of_row(row)]
// The field's table has the shape of the brick table. It holds 1 + a held brick's first slot, or 0.
#define FLOW_ENTRY(brick) Words(STATE.flow).at[table_index(brick)]
#define HEADER(entry, word) \
    Ints(slot_address((entry) - 1)).at[word_of_row(kHeaderRow) + kRowsInGroup * (word)]

uint flow_entry(ivec3 brick) {
    return STATE.flow != 0 && in_box(brick, lowest_brick(), lowest_brick() + brick_counts())
               ? FLOW_ENTRY(brick)
               : 0;
}
Node node_of(uint id) { return slot_address(id >> 3) + 4 * kRowsInGroup * (id & 7); }

// The id of the first or second node of the block that holds a cell. That node need not exist.
uint node_id(ivec3 cell, int number) {
    uint entry = flow_entry(cell >> 3);
    if (entry == 0) return kNoNode;
    uint slot = number == 0 ? entry - 1 : HEADER(entry, kSecondSlotWord);
    return 8 * slot + (cell.x >> 2 & 1) + (cell.y >> 1 & 2) + (cell.z & 4);
}

uint64_t mask_in(Node node, int row) { return packUint2x32(Pairs(node).at[word_of_row(row) / 2]); }
int count_of(uint64_t cells) { return bitCount(uint(cells)) + bitCount(uint(cells >> 32)); }
uint64_t bit_in_block(ivec3 cell) { return 1ul << (cell.x & 3) + 4 * (cell.z & 3) + 16 * (cell.y & 3); }

Node node_holding(ivec3 cell) {
    for (int number = 0; number < 2; ++number) {
        uint id = node_id(cell, number);
        if (id != kNoNode && (mask_in(node_of(id), kCellsRow) & bit_in_block(cell)) != 0) return node_of(id);
    }
    return 0;
}

// The velocity in the block that holds a cell: on each axis, the mean of the links through which liquid has
// passed. Where there is no field it is 0.
ivec3 block_velocity(ivec3 cell) {
    ivec3 velocity = ivec3(0);
    if (flow_entry(cell >> 3) == 0) return velocity;
    for (int axis = 0; axis < 3; ++axis) {
        int links = 0;
        for (int i = 0; i < 4; ++i) {
            uint id = node_id(cell - 4 * (i >> 1) * corner(1u << axis), i & 1);
            if (id == kNoNode || abs(ROW(node_of(id), axis_row(kMovedRow, axis))) < kFlowOne / 256) continue;
            velocity[axis] += ROW(node_of(id), axis_row(kSpeedRow, axis));
            ++links;
        }
        velocity[axis] /= max(links, 1);
    }
    return velocity;
}

#endif
