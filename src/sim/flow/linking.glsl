// Links the nodes, and gives those that have just woken the pressure of still liquid.
#ifndef SCREE_SIM_FLOW_LINKING_GLSL
#define SCREE_SIM_FLOW_LINKING_GLSL

struct Neighbor {
    uint id;
    uint64_t faces;  // Its cells that touch the node.
    int number;
    bool is_inside;  // In the same block.
};

// The node with which this one shares the most faces on a side. `first` is a cell of the block.
Neighbor best_neighbor(ivec3 first, int number, uint64_t cells, int side) {
    Neighbor best = Neighbor(kNoNode, 0ul, 0, false);
    UNROLL(i, 3) {
        if (i == 0 && cells == ~0ul || i == 2 && count_of(best.faces) > 8) continue;
        int its_number = i == 0 ? 1 - number : i - 1;
        uint id = node_id(i == 0 ? first : first + toward(side) * 4, its_number);
        if (id == kNoNode) continue;
        uint64_t reached = i == 0 ? stepped(cells, side) : stepped_out(cells, side);
        uint64_t faces = reached & mask_in(node_of(id), kCellsRow);
        if (count_of(faces) > count_of(best.faces)) best = Neighbor(id, faces, its_number, i == 0);
    }
    return best;
}

// Two nodes are linked if each is the other's best neighbor.
Neighbor linked_neighbor(ivec3 first, int number, uint64_t cells, int side) {
    Neighbor best = best_neighbor(first, number, cells, side);
    if (best.id == kNoNode || count_of(best.faces) == 16) return best;
    Neighbor back = best_neighbor(best.is_inside ? first : first + toward(side) * 4, best.number,
                                  mask_in(node_of(best.id), kCellsRow), side ^ 1);
    return back.id == node_id(first, number) ? best : Neighbor(kNoNode, 0ul, 0, false);
}

// A link that widens keeps its flux, and so gains no energy. One between dry nodes is still.
void set_face(Node node, int axis, Neighbor next, bool is_live) {
    int face = 0;
    if (is_live) {
        face = count_of(next.faces) | (axis == 1 && !next.is_inside ? 4 : lowest_bit(next.faces) >> 4) << 5;
        for (int layer = 0; layer < 4 && axis != 1; ++layer)
            face |= count_of(next.faces & layer_of(1, layer)) << 8 + 3 * layer;
    }
    int old = ROW(node, kFaceRow + axis);
    if (face == old) return;
    ROW(node, kFaceRow + axis) = face;
    if (face == 0 || area_of(face) > area_of(old))
        ROW(node, kSpeedRow + axis) =
            face == 0 ? 0 : ROW(node, kSpeedRow + axis) / area_of(face) * area_of(old);
    if (face == 0) ROW(node, kMovedRow + axis) = 0;
}

bool is_liquid_at(ivec3 cell) { return is_liquid(rule_of(cell_or_wall(cell))); }
bool is_gas_at(ivec3 cell) { return is_gas(cell_or_wall(cell)); }
bool has_old_field(ivec3 brick) {
    return flow_entry(brick) != 0 && (HEADER(flow_entry(brick), kCalmWord) & kFresh) == 0;
}

// The first cell above or below this one that is not a liquid, or has an old field.
ivec3 column_end(ivec3 cell, int direction) {
    while (is_liquid_at(cell) && !has_old_field(brick_holding(cell))) {
        int last = direction > 0 ? min(cell.y | 7, world_top() - 1) : cell.y & ~7;
        cell.y = (is_uniform_brick(brick_holding(cell)) ? last : cell.y) + direction;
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
    weigh(node, ROW(node, kMassRow) + ratio(squeeze, stiffness_of(mask_in(node, kCellsRow))), 0);
}

// The flags for a side that has no link.
int border_flags(ivec3 first, uint64_t cells, int side) {
    ivec3 beyond = first + toward(side) * 4;
    if ((cells & side_of(side)) == 0 || flow_entry(brick_holding(beyond)) != 0) return 0;
    if (!is_liquid_at(beyond + place_of(lowest_bit(stepped_out(cells, side))))) return 0;
    return kAtBorder | (side == 3 ? kUnderLid : 0);
}

void link(Node node, ivec3 first, int number) {
    uint64_t cells = mask_in(node, kCellsRow);
    bool wet = is_wet(node);
    int flags = ROW(node, kFlagsRow) | (wet ? kLive : 0);
    for (int side = 0; side < 6; ++side) {
        Neighbor next = linked_neighbor(first, number, cells, side);
        bool is_live = next.id != kNoNode && (wet || is_wet(node_of(next.id)));
        if (is_live) flags |= kLive;
        if (next.id == kNoNode && wet) flags |= border_flags(first, cells, side);
        if (side == 2 && count_of(cells & ~(cells << 16)) > count_of(next.faces)) flags |= kOnFloor;
        ROW(node, kLinkRow + side) = int(is_live ? next.id : kNoNode);
        if ((side & 1) != 0) set_face(node, side >> 1, next, is_live);
    }
    ROW(node, kFlagsRow) = flags;
    if ((flags & kLive) == 0) {
        ROW(node, kSupportRow) = (flags & kOnFloor) != 0 ? kOne : 0;
        ROW(node, kGainRow) = 0;
        ROW(node, kSealedRow) = 0;
        ROW(node, kIdleRow) = min(ROW(node, kIdleRow) + 1, kExpiryTicks);
        ROW(node, kDebtRow) = kNoDebt;
    }
    if (has_old_field(brick_holding(first))) return;
    if (!wet && (flags & kOnFloor) == 0) ROW(node, kSupportRow) = 0;
    start_hydrostatic(node, first);
    ROW(node, kDatumRow) = head_of(node);
}

#endif
