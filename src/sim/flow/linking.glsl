// Links the nodes, and gives those that have just woken the pressure of still liquid.
#ifndef SCREE_SIM_FLOW_LINKING_GLSL
#define SCREE_SIM_FLOW_LINKING_GLSL

struct Neighbor {
    uint64_t faces;  // Its cells that touch the node. There are none if there is no such neighbor.
    int number;
    bool is_inside;  // In the same block.
};

// The node with which this one shares the most faces on a side: the other one of its block, or one of the two
// in the next block.
Neighbor best_neighbor(int number, uint64_t cells, int side, uint64_t sibling, uint64_t first,
                       uint64_t second) {
    Neighbor best = Neighbor(stepped(cells, side) & sibling, 1 - number, true);
    uint64_t reached = stepped_out(cells, side);
    if (count_of(reached & first) > count_of(best.faces)) best = Neighbor(reached & first, 0, false);
    if (count_of(best.faces) <= 8 && count_of(reached & second) > count_of(best.faces))
        best = Neighbor(reached & second, 1, false);
    return best;
}

uint64_t cells_of(Vicinity around, int block, int number) {
    return number == 0 ? around.cells[block] : around.cells[block + 1];
}

// Two nodes are linked if each is the other's best neighbor.
Neighbor linked_neighbor(Vicinity around, int number, int side) {
    uint64_t cells = cells_of(around, kOwnBlock, number);
    uint64_t sibling = cells_of(around, kOwnBlock, 1 - number);
    // Nearly always, both blocks have one node.
    if ((around.cells[kOwnBlock + 1] | around.cells[2 * side + 1]) == 0)
        return Neighbor(stepped_out(cells, side) & around.cells[2 * side], 0, false);
    Neighbor best =
        best_neighbor(number, cells, side, sibling, around.cells[2 * side], around.cells[2 * side + 1]);
    if (best.faces == 0 || count_of(best.faces) == 16) return best;
    int opposite = 2 * (side ^ 1);
    Neighbor back = best.is_inside ? best_neighbor(best.number, sibling, side ^ 1, cells,
                                                   around.cells[opposite], around.cells[opposite + 1])
                                   : best_neighbor(best.number, cells_of(around, 2 * side, best.number),
                                                   side ^ 1, cells_of(around, 2 * side, 1 - best.number),
                                                   around.cells[kOwnBlock], around.cells[kOwnBlock + 1]);
    if (back.is_inside != best.is_inside || back.number != number) best.faces = 0;
    return best;
}

uint id_of(Vicinity around, int side, Neighbor next) {
    uint inside = next.number == 0 ? around.ids[kOwnBlock] : around.ids[kOwnBlock + 1];
    uint beyond = next.number == 0 ? around.ids[2 * side] : around.ids[2 * side + 1];
    return next.faces == 0 ? kNoNode : next.is_inside ? inside : beyond;
}

// A link that widens keeps its flux, and so gains no energy. One between dry nodes is still.
void set_face(Node node, int axis, int old, Neighbor next, bool is_live) {
    int face = 0;
    if (is_live) {
        face = count_of(next.faces) | (axis == 1 && !next.is_inside ? 4 : lowest_bit(next.faces) >> 4) << 5;
        for (int layer = 0; layer < 4 && axis != 1; ++layer)
            face |= count_of(next.faces & layer_of(1, layer)) << 8 + 3 * layer;
    }
    if (face == old) return;
    ROW(node, axis_row(kFaceRow, axis)) = face;
    if (face == 0 || area_of(face) > area_of(old))
        ROW(node, axis_row(kSpeedRow, axis)) =
            face == 0 ? 0 : ROW(node, axis_row(kSpeedRow, axis)) / area_of(face) * area_of(old);
    if (face == 0) ROW(node, axis_row(kMovedRow, axis)) = 0;
}

bool is_liquid_at(ivec3 cell) { return is_liquid(rule_of(cell_or_wall(cell))); }
bool is_gas_at(ivec3 cell) { return is_gas(cell_or_wall(cell)); }
bool has_old_field(ivec3 brick) {
    return flow_entry(brick) != 0 && (HEADER(flow_entry(brick), kCalmWord) & kFresh) == 0;
}

// The first cell above or below this one that is not a liquid, or has an old field.
ivec3 column_end(ivec3 cell, int direction) {
    for (bool goes_on = true; goes_on;) {
        uint liquid = liquid_column(cell);
        if (has_old_field(brick_holding(cell))) liquid = 0;
        int y = cell.y & 7;
        while (y >= 0 && y < 8 && (liquid >> y & 1u) != 0) y += direction;
        goes_on = y < 0 || y == 8;
        cell.y = (cell.y & ~7) + y;
    }
    return cell;
}

// The head over a wet cell, from the bottom of the block at `first`. It is negative under a roof.
int column_head(ivec3 cell, ivec3 first) {
    ivec3 top = column_end(cell, 1);
    if (is_gas_at(top)) return min(top.y - first.y, 1024) * kOne;
    Node above = is_liquid_at(top) ? node_holding(top) : Node(0);
    return above == 0
               ? -1
               : clamp(min((top.y & ~3) - first.y, 512) * kOne + ROW(above, kDatumRow), 0, 1024 * kOne);
}

// Under a roof or a hull, it looks sideways through the liquid for a column that is open.
int head_near(ivec3 cell, ivec3 first) {
    const int kFarthest = 48;
    int head = column_head(cell, first);
    for (int i = 0; i < 4 && head < 0; ++i) {
        ivec3 at = cell;
        for (int distance = 1; distance <= kFarthest && head < 0; ++distance) {
            at = at + toward(i < 2 ? i : i + 2);
            if (!is_liquid_at(at)) break;
            if (distance % 3 == 0) head = column_head(at, first);
        }
    }
    return head >= 0 ? head : min(column_end(cell, 1).y - first.y, 1024) * kOne;
}

void start_hydrostatic(Node node, ivec3 first) {
    uint64_t own = mask_in(node, kOwnRow) & mask_in(node, kCellsRow);
    if (own == 0) return;
    int layer = 3;
    while ((own & layer_of(1, layer)) == 0) --layer;
    ivec3 seed = first + place_of(lowest_bit(own & layer_of(1, layer)));
    if (is_gas_at(column_end(seed, -1))) {
        ROW(node, kSupportRow) = 0;
        return;
    }
    if (ROW(node, kFillRow) < kOne) return;
    int squeeze = times(kGravity, max(head_near(seed, first) - ROW(node, kLevelRow), 0));
    weigh(node, vessel_of(node), ROW(node, kMassRow) + ratio(squeeze, stiffness_of(mask_in(node, kCellsRow))),
          0);
}

// The flags for a side beyond which there is no field.
int border_flags(ivec3 first, uint64_t cells, int side) {
    ivec3 beyond = first + toward(side) * 4;
    if ((cells & side_of(side)) == 0) return 0;
    if (!is_liquid_at(beyond + place_of(lowest_bit(stepped_out(cells, side))))) return 0;
    return kAtBorder | (side == 3 ? kUnderLid : 0);
}

// Gives the node's flags.
int link(Node node, ivec3 first, int number, bool is_fresh) {
    int idle = ROW(node, kIdleRow);
    bool wet = is_wet(node);
    int flags = ROW(node, kFlagsRow) | (wet ? kLive : 0);
    int faces[3];
    UNROLL(axis, 3) faces[axis] = ROW(node, axis_row(kFaceRow, axis));
    Vicinity around = vicinity_of(first);
    uint64_t cells = cells_of(around, kOwnBlock, number);
    Neighbor next[6];
    uint ids[6];
    int live_sides = 0;
    int border_sides = 0;
    UNROLL(side, 6) next[side] = linked_neighbor(around, number, side);
    UNROLL(side, 6) {
        ids[side] = id_of(around, side, next[side]);
        bool is_other_wet = is_wet(node_of(ids[side] == kNoNode ? around.ids[kOwnBlock] : ids[side]));
        live_sides |= (int(ids[side] != kNoNode) & (int(wet) | int(is_other_wet))) << side;
        border_sides |= int((ids[side] & around.ids[2 * side]) == kNoNode) << side;
    }
    if (count_of(cells & ~(cells << 16)) > count_of(next[2].faces)) flags |= kOnFloor;
    if (live_sides != 0) flags |= kLive;
    UNROLL(side, 6) {
        bool is_live = (live_sides >> side & 1) != 0;
        ROW(node, kLinkRow + side) = int(is_live ? ids[side] : kNoNode);
        if ((side & 1) != 0) set_face(node, side >> 1, faces[side >> 1], next[side], is_live);
    }
    for (uint rest = wet ? uint(border_sides) : 0u; rest != 0; rest &= rest - 1)
        flags |= border_flags(first, cells, findLSB(rest));
    ROW(node, kFlagsRow) = flags;
    if ((flags & kLive) == 0) {
        ROW(node, kSupportRow) = (flags & kOnFloor) != 0 ? kOne : 0;
        ROW(node, kGainRow) = 0;
        ROW(node, kSealedRow) = 0;
        ROW(node, kIdleRow) = min(idle + 1, kExpiryTicks);
        ROW(node, kDebtRow) = kNoDebt;
    }
    if (!is_fresh) return flags;
    if (!wet && (flags & kOnFloor) == 0) ROW(node, kSupportRow) = 0;
    start_hydrostatic(node, first);
    ROW(node, kDatumRow) = head_of(node);
    return flags;
}

#endif
