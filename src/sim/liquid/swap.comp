#version 460
// Each invocation makes one proposed move, if it won both of its cells and the step has left them fit for it.
#include "sim/tick.glsl"
#include "sim/liquid/moves.glsl"
#include "sim/liquid/standing.glsl"
layout(local_size_x = kMovesInGroup) in;

void put(ivec3 cell, uint value, bool flips) {
    uint slot = slot_of(entry_at(cell >> 3));
    Words(slot_address(slot)).at[index_in_brick(cell)] = value;
    if (flips)
        atomicXor(Words(args.world.masks).at[slot * kMaskWords + mask_word(cell)], 1u << mask_bit(cell));
    mark_dirty(coord_of(cell >> 3));
}

void main() {
    uint index = group_index() * kMovesInGroup + gl_LocalInvocationID.x;
    uint count = STATE.lists[kMoveList].count;
    if (is_stalled() || index >= min(count, args.move_slots)) return;
    uvec4 move = MOVE(index);
    ivec3 from = args.world.min + ivec3(move.xyz & 0xffffu);
    ivec3 to = args.world.min + ivec3(move.xyz >> 16);
    if (CLAIM(from) != move.w || CLAIM(to) != move.w) return;

    uint liquid = cell_at(from);
    uint other = cell_at(to);
    uint rule = rule_of(liquid);
    if (!is_liquid(rule) && !is_lasting_gas(liquid, rule) ||
        !can_enter(rule, is_buoyant(rule), rule_of(other)))
        return;
    put(from, other & ~kCovered, other == 0);
    put(to, liquid & ~(kStateBits | kCovered), other == 0);
}
