// Giving a brick a field, and taking it away.
#ifndef SCREE_SIM_FLOW_HOLDING_GLSL
#define SCREE_SIM_FLOW_HOLDING_GLSL

void set_in_plane(uint plane, ivec3 coord, bool value) {
    if (value) {
        atomicOr(PLANE(plane, coord_word(coord)), coord_bit(coord));
    } else {
        atomicAnd(PLANE(plane, coord_word(coord)), ~coord_bit(coord));
    }
}

// Its rows are left as the slots had them. The slots must have been reserved.
uint hold(ivec3 brick, int calm, int liquid, int least_idle) {
    uint entry = take_slot() + 1, second = take_slot();
    UNROLL(axis, 3) HEADER(entry, kBrickWord + axis) = HEADER(second + 1, kBrickWord + axis) = brick[axis];
    HEADER(entry, kSecondSlotWord) = int(second);
    HEADER(entry, kCalmWord) = calm;
    HEADER(entry, kLiquidWord) = liquid;
    HEADER(entry, kLeastIdleWord) = least_idle;
    FLOW_ENTRY(brick) = entry;
    set_in_plane(kHeldPlane, coord_of(brick), true);
    if ((calm & 255) < kCalmTicks) set_in_plane(kRestlessPlane, coord_of(brick), true);
    atomicAdd(STATE.status.lent_slots, 2);
    atomicAdd(STATE.status.flow_bricks, 1);
    return entry;
}

// It leaves the planes to the caller.
void release(ivec3 brick) {
    uint entry = FLOW_ENTRY(brick);
    free_slot(HEADER(entry, kSecondSlotWord));
    free_slot(entry - 1);
    FLOW_ENTRY(brick) = 0;
    atomicAdd(STATE.status.lent_slots, -2);
    atomicAdd(STATE.status.flow_bricks, -1);
}

void clear_state(uint id) {
    Node node = node_of(id);
    for (int row = 0; row <= kDatumRow; row += kRowsInGroup) set_group(node, row, 0, 0, 0, 0);
}

#endif
