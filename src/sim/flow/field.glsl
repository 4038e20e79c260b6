// What the passes of the flow field need of the GPU: their share of the nodes, cells, and atomic lists.
#ifndef SCREE_SIM_FLOW_FIELD_GLSL
#define SCREE_SIM_FLOW_FIELD_GLSL

#include "core/hash.h"
#include "voxel/columns.glsl"
#include "voxel/flight/flight.glsl"

#define INOUT(Type) inout Type
ivec4 group_in(Node node, int row) { return ivec4(Quads(node).at[word_of_row(row) / 4]); }
void set_group(Node node, int row, int a, int b, int c, int d) {
    Quads(node).at[word_of_row(row) / 4] = uvec4(a, b, c, d);
}
#include "sim/flow/nodes.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) coherent buffer SharedWord { uint at; };
#define PARENT(id) SharedWord(node_of(id) + 4 * word_of_row(kParentRow)).at
// See FlowField::with_items.
#define FLOW_ITEM(index) Words(args.items).at[index]
#define WANTED(word) FLOW_ITEM(args.list_words + (word))
#define LIST_HEAD(list) \
    FLOW_ITEM(args.list_words + args.plane_words + ((list) & flow_list_count(args.move_slots) - 1))
#define LIVE_NODE(index) Words(EXTRAS.live_nodes).at[index]

ivec3 brick_holding(ivec3 cell) { return cell >> 3; }
uint tick_salt() { return args.salt; }
int viscosity_of(int liquid) { return int(TABLE(kViscositiesAt + liquid)); }
// While many cells fly, thin liquid stays in the field.
bool may_spray() { return EXTRAS.staying < EXTRAS.flight_limit / 2; }

ivec3 first_cell_of(uint id) {
    uint entry = (id >> 3) + 1;
    return ivec3(HEADER(entry, kBrickWord), HEADER(entry, kBrickWord + 1), HEADER(entry, kBrickWord + 2)) *
               8 +
           corner(id & 7) * 4;
}

// Each stage has no branch, so that its loads are in flight together.
Vicinity vicinity_of(ivec3 first) {
    Vicinity around;
    uint entries[7], own = FLOW_ENTRY(first >> 3);
    UNROLL(side, 7) {
        ivec3 brick = (side < 6 ? first + toward(side) * 4 : first) >> 3;
        entries[side] =
            FLOW_ENTRY(brick) * uint(in_box(brick, lowest_brick(), lowest_brick() + brick_counts()));
    }
    UNROLL(side, 7) {
        ivec3 cell = side < 6 ? first + toward(side) * 4 : first;
        uint entry = entries[side] == 0 ? own : entries[side],
             block = (cell.x >> 2 & 1) + (cell.y >> 1 & 2) + (cell.z & 4);
        around.ids[2 * side] = 8 * (entry - 1) + block;
        around.ids[2 * side + 1] = 8 * HEADER(entry, kSecondSlotWord) + block;
    }
    UNROLL(side, 7) around.cells[2 * side] = mask_in(node_of(around.ids[2 * side]), kCellsRow);
    UNROLL(side, 7)
        around.cells[2 * side + 1] =
            around.cells[2 * side] == ~0ul ? 0ul : mask_in(node_of(around.ids[2 * side + 1]), kCellsRow);
    UNROLL(i, 14) {
        around.ids[i] = entries[i >> 1] == 0 ? kNoNode : around.ids[i];
        around.cells[i] = entries[i >> 1] == 0 ? 0ul : around.cells[i];
    }
    return around;
}

// A bit for each of the eight cells of a brick's column that is a liquid.
uint liquid_column(ivec3 cell) {
    if (!in_world(cell)) return 0;
    uint cells[8], bits = 0;
    read_brick_column(cell, cells);
    UNROLL(y, 8) bits |= uint(is_liquid(rule_of(cells[y]))) << y;
    return bits & column_in_world(cell);
}

void make_restless(ivec3 brick) {
    atomicAnd(HEADER(FLOW_ENTRY(brick), kCalmWord), ~255);
    atomicOr(PLANE(kRestlessPlane, coord_word(coord_of(brick))), coord_bit(coord_of(brick)));
}

// Where the cells and the masks of a block lie, whose brick has a slot.
struct Block {
    ivec3 first;
    Address cells;
    Address masks;
};
Block block_at(ivec3 first) {
    uint slot = slot_of(entry_at(first >> 3));
    return Block(first, slot_address(slot) + 4 * index_in_brick(first),
                 args.world.masks + 4 * (slot * kMaskWords + mask_word(first)));
}
int offset_of(int bit) { return (bit & 3) + (bit >> 4 << 3) + (bit >> 2 & 3) * 64; }

Fluids fluids_in(ivec3 first) {
    Quads rows = Quads(block_at(first).cells);
    Fluids fluids = Fluids(0ul, 0ul);
    [[dont_unroll]] for (int layer = 0; layer < 4; ++layer) {
        uint liquid = 0, gas = 0;
        UNROLL(i, 16) {
            uint cell = rows.at[2 * layer + 16 * (i >> 2)][i & 3], rule = rule_of(cell);
            liquid |= uint(is_liquid(rule)) << i;
            gas |= (uint(cell == 0) | uint((rule & kGas) != 0)) << i;
        }
        fluids.liquid |= uint64_t(liquid) << 16 * layer;
        fluids.gas |= uint64_t(gas) << 16 * layer;
    }
    return fluids;
}

// Notes that these cells of a block have become air, or have ceased to be.
void flip_cells(Block block, uint64_t cells) {
    Words masks = Words(block.masks);
    if (uint(cells) != 0) atomicXor(masks.at[0], uint(cells));
    if (cells >> 32 != 0) atomicXor(masks.at[1], uint(cells >> 32));
    mark_dirty(coord_of(block.first >> 3));
}

// Moves cells of one block into as many of another's air, in the order of their bits.
void move_cells(Block giver, uint64_t from, Block taker, uint64_t to) {
    Words sources = Words(giver.cells), targets = Words(taker.cells);
    flip_cells(giver, from);
    flip_cells(taker, to);
    const int kAtOnce = 4;
    while (from != 0) {
        uint values[kAtOnce];
        uint64_t ahead = from;
        UNROLL(i, kAtOnce) {
            values[i] = sources.at[offset_of(lowest_bit(ahead != 0 ? ahead : from))];
            ahead &= ahead - 1;
        }
        UNROLL(i, kAtOnce) {
            if (from == 0) continue;
            targets.at[offset_of(lowest_bit(to))] = values[i] & (kMaterialBits | kColorBits) | kStirred;
            sources.at[offset_of(lowest_bit(from))] = 0;
            from &= from - 1;
            to &= to - 1;
        }
    }
}

// Cells of one block that become drops, and the place of the next in the list of flyers.
struct Drops {
    Words cells;
    Flyers flyers;
    uint next;
};
Drops begin_drops(ivec3 first, uint64_t cells) {
    Block block = block_at(first);
    Drops drops = Drops(Words(block.cells), Flyers(STATE.flight),
                        atomicAdd(STATE.status.flying_cells, count_of(cells)));
    flip_cells(block, cells);
    return drops;
}
void throw_drop(inout Drops drops, ivec3 cell, ivec3 velocity, uint fraction) {
    uint offset = index_in_brick(cell & 3), value = drops.cells.at[offset] & (kMaterialBits | kColorBits);
    drops.cells.at[offset] = 0;
    drops.flyers.at[drops.next++] = PackedFlyer(cell, value, velocity, fraction);
}

uint parent_of(uint id) { return PARENT(id); }
void set_parent(uint id, uint parent) { PARENT(id) = parent; }

// Lock-free union-find, as in level_join.comp. Which node becomes the root changes no result.
uint halve_path(uint id) {
    for (uint parent = PARENT(id); parent != id; parent = PARENT(id)) {
        uint grandparent = PARENT(parent);
        if (grandparent != parent) PARENT(id) = grandparent;
        id = grandparent;
    }
    return id;
}
void unite(uint a, uint b) {
    for (;;) {
        a = halve_path(a);
        b = halve_path(b);
        if (a == b) return;
        uint later = mix32(a) < mix32(b) ? b : a;
        b = a ^ b ^ later;
        a = atomicCompSwap(PARENT(later), later, b);
        if (a == later) return;
    }
}

uint push_on_list(uint list, uint id) { return atomicExchange(LIST_HEAD(list), id); }
uint first_on_list(uint list) { return LIST_HEAD(list); }

// The block that an invocation takes: its brick's entry in the field's table, which is 0 if there is nothing
// to do, and its first cell.
uint take_block(out ivec3 first) {
    uint index = group_index() * kFlowBricksInGroup + (gl_LocalInvocationID.x >> 3);
    // An item past the end is read too, so that no load waits for the list's length.
    ivec3 brick = brick_of(unpack_coord(FLOW_ITEM(min(index, args.list_words))));
    first = brick * 8 + corner(gl_LocalInvocationID.x & 7) * 4;
    return FLOW_ENTRY(brick) * (uint(!is_stalled()) & uint(index < EXTRAS.flowing.count));
}
uint id_in_block(uint entry, int number) {
    return 8 * (number == 0 ? entry - 1 : HEADER(entry, kSecondSlotWord)) + (gl_LocalInvocationID.x & 7);
}

// The node of the live list that an invocation takes, or kNoNode. It is live, or else has covered cells.
uint take_node() {
    uint index = group_index() * kFlowNodesInGroup + gl_LocalInvocationID.x;
    Words nodes = Words(EXTRAS.live_nodes);
    return index < EXTRAS.live.count ? nodes.at[index] : kNoNode;
}
uint take_live_node() {
    uint id = take_node();
    return id != kNoNode && has(node_of(id), kLive) ? id : kNoNode;
}

#endif
