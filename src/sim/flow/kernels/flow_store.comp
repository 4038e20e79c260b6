#version 460
// Copies the field to or from the host, or lets bricks go; `args.shift` says which. To be read or let go, an
// invocation takes one entry of the field's table, and otherwise one of the host's nodes, which are sorted.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/holding.glsl"
layout(local_size_x = kBitmapGroup) in;

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer PackedNodes { PackedNode at[]; };
// The host's list begins with its length and its capacity.
#define HOST_WORD(index) Words(args.items).at[index]
#define HOST_NODE(index) PackedNodes(args.items + 8).at[index]

uint id_at(uint entry, uint place) {
    return 8 * ((place & 1) == 0 ? entry - 1 : HEADER(entry, kSecondSlotWord)) + (place >> 1);
}

void read_brick(ivec3 brick, uint entry) {
    uint places = 1;
    for (uint place = 1; place < kNodesInBrick; ++place) {
        Node node = node_of(id_at(entry, place));
        if (mask_in(node, kCellsRow) != 0 || ROW(node, kContentRow) != 0) places |= 1u << place;
    }
    uint index = atomicAdd(Words(args.tables).at[kRecordsLeftAt], bitCount(places));
    for (; places != 0 && index < HOST_WORD(1); places &= places - 1) {
        PackedNode packed;
        packed.brick = brick;
        packed.place = findLSB(places);
        Node node = node_of(id_at(entry, packed.place));
        UNROLL(i, 3) packed.header[i] = HEADER(entry, kCalmWord + i);
        // A node that does not exist keeps nothing else.
        UNROLL(i, kStateRows)
            packed.rows[i] =
                mask_in(node, kCellsRow) != 0 || state_row(i) == kContentRow ? ROW(node, state_row(i)) : 0;
        HOST_NODE(index++) = packed;
    }
}

void write_brick(uint index) {
    PackedNode first = HOST_NODE(index);
    if (first.place != 0 || FLOW_ENTRY(first.brick) != 0) return;
    uint entry = hold(first.brick, first.header[0], first.header[1], first.header[2]);
    for (uint place = 0; place < kNodesInBrick; ++place) clear_state(id_at(entry, place));
    for (; index < HOST_WORD(0) && HOST_NODE(index).brick == first.brick; ++index) {
        PackedNode packed = HOST_NODE(index);
        UNROLL(i, kStateRows) ROW(node_of(id_at(entry, packed.place)), state_row(i)) = packed.rows[i];
    }
}

void main() {
    uint index = group_index() * kBitmapGroup + gl_LocalInvocationID.x;
    if (is_stalled()) return;
    if (args.shift == kWriteField) {
        if (index < HOST_WORD(0)) write_brick(index);
        return;
    }
    ivec3 size = args.world.period >> 3;
    uint entry = index < size.x * size.y * size.z ? Words(STATE.flow).at[index] : 0;
    if (entry == 0) return;
    ivec3 brick = first_cell_of(8 * (entry - 1)) >> 3;
    if (args.shift == kReadField) {
        read_brick(brick, entry);
    } else if (!in_world(brick * 8) && args.shift == kClipField) {
        if (args.items != 0) read_brick(brick, entry);
        release(brick);
    } else if (args.shift == kClearField) {
        release(brick);
        set_in_plane(kHeldPlane, coord_of(brick), false);
        set_in_plane(kRestlessPlane, coord_of(brick), false);
        mark_dirty(coord_of(brick));
    }
}
