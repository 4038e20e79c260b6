#version 460
// Puts each flyer that has won its cell into the grid, if the tick has left that cell open, and lists the
// others again. A fluid that was there flies in its stead. The kCommit pass, of one invocation, then sets
// their number.
#include "sim/tick.glsl"
#include "sim/flight/media.glsl"
layout(local_size_x = kFlightGroup) in;

// Gives what is left to fly, which is air if nothing.
PackedFlyer landed(PackedFlyer flyer) {
    ivec3 cell = flyer.cell;
    bool won = CLAIM(cell) == landing_tag(flyer);
    flyer.fraction &= ~kLands;
    if (!won) return flyer;
    uint rule = rule_of(flyer.value), slot = slot_of(entry_at(cell >> 3)), old = cell_at(cell);
    if (medium_at(cell, rule) > kThick) return flyer;
    // Flyers that are alike in all have the same tag. It does not matter which of them lands.
    uint value = (rule & kStirs) != 0 ? flyer.value | kStirred : flyer.value;
    if (atomicCompSwap(Words(slot_address(slot)).at[index_in_brick(cell)], old, value) != old) return flyer;
    atomicOr(Words(args.world.masks).at[slot * kMaskWords + mask_word(cell)], 1u << mask_bit(cell));
    mark_dirty(coord_of(cell >> 3));
    Node node = is_liquid(rule) ? node_holding(cell) : 0;
    if (node != 0) {
        atomicAdd(ROW(node, kLandedRow), 1);
        UNROLL(axis, 3)
            atomicAdd(ROW(node, kKickRow + axis), flyer.velocity[axis] * (kFlowOne / kFlightUnit));
    }
    return PackedFlyer(cell, old & 0xffffffu, ivec3(0), kCenterFraction);
}

void main() {
    if (is_stalled()) return;
    if (has_flag(kCommit)) {
        STATE.status.flying_cells = EXTRAS.staying;
        return;
    }
    for (uint i = gl_GlobalInvocationID.x; i < EXTRAS.moved_count; i += gl_NumWorkGroups.x * kFlightGroup) {
        PackedFlyer flyer = Flyers(EXTRAS.moved_flyers).at[i];
        if ((flyer.fraction & kLands) != 0) flyer = landed(flyer);
        if (flyer.value != 0) Flyers(STATE.flight).at[atomicAdd(EXTRAS.staying, 1)] = flyer;
    }
}
