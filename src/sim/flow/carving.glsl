// Cuts a block into nodes, and carries the old nodes' state over to them.
#ifndef SCREE_SIM_FLOW_CARVING_GLSL
#define SCREE_SIM_FLOW_CARVING_GLSL

struct Contents {
    uint64_t open;  // Gas, and liquid that no body covers.
    uint64_t air;
    uint64_t wet;  // With the covered cells.
    uint64_t covered;
    uint64_t first;   // The wet cells of the first liquid that was met,
    uint64_t second;  // and of the second.
    int first_liquid;
    int second_liquid;
};

struct Pieces {
    uint64_t first;
    uint64_t second;
};

void add_cell(INOUT(Contents) contents, uint cell, uint64_t bits) {
    uint rule = rule_of(cell);
    bool covered = (cell & kCovered) != 0;
    if (cell == 0) contents.air |= bits;
    if (is_gas(cell) || is_liquid(rule) && !covered) contents.open |= bits;
    if (!is_liquid(rule)) return;
    int liquid = int(cell & kMaterialBits);
    contents.wet |= bits;
    if (covered) contents.covered |= bits;
    if (contents.first_liquid == 0) contents.first_liquid = liquid;
    if (contents.second_liquid == 0 && liquid != contents.first_liquid) contents.second_liquid = liquid;
    if (liquid == contents.first_liquid) contents.first |= bits;
    if (liquid == contents.second_liquid) contents.second |= bits;
}

// The cells before the narrowest *throat*: a plane with at most 3/4 of the section on both of its sides. With
// a cut there, a hole in a thin wall is a link with the hole's own area.
uint64_t before_throat(uint64_t open) {
    uint64_t before = 0;
    int narrowest = 16;
    for (int axis = 0; axis < 3; ++axis) {
        int widest_before = 0;
        uint64_t layers = 0;
        for (int layer = 0; layer < 3; ++layer) {
            uint64_t own = open & layer_of(axis, layer);
            layers |= layer_of(axis, layer);
            widest_before = max(widest_before, count_of(own));
            int widest_after = 0;
            for (int later = layer + 1; later < 4; ++later)
                widest_after = max(widest_after, count_of(open & layer_of(axis, later)));
            int section = count_of(stepped(own, 2 * axis + 1) & open);
            if (section == 0 || section >= narrowest || 4 * section > 3 * min(widest_before, widest_after))
                continue;
            narrowest = section;
            before = layers;
        }
    }
    return before;
}

// The two pieces that matter most: wet ones, and then large ones. Any others are left to the block rules.
Pieces best_pieces(uint64_t open, uint64_t wet) {
    Pieces best = Pieces(open, 0ul);
    if (open == ~uint64_t(0) || open == 0) return best;
    int first_worth = 0;
    int second_worth = 0;
    for (uint64_t rest = open; rest != 0;) {
        uint64_t piece = first_piece(rest);
        rest &= ~piece;
        int worth = count_of(piece) + ((piece & wet) != 0 ? 64 : 0);
        if (worth > first_worth) {
            best = Pieces(piece, first_worth > 0 ? best.first : 0ul);
            second_worth = first_worth;
            first_worth = worth;
        } else if (worth > second_worth) {
            best.second = piece;
            second_worth = worth;
        }
    }
    if (best.second != 0) return best;
    uint64_t before = before_throat(open);
    Pieces cut = Pieces(first_piece(open & before), first_piece(open & ~before));
    return before != 0 && (cut.first | cut.second) == open ? cut : best;
}

// Gives both nodes the rows of the old node that each overlaps most, or else those of a dry node.
void inherit_rows(Node first, Node second, int first_parent, int second_parent) {
    UNROLL(index, kStateRows - 2) {
        int row = state_row(2 + index);  // All but the cells.
        int dry = row == kIdleRow ? kFreshIdleTicks : row == kDebtRow ? kNoDebt : 0;
        int of_first = ROW(first, row);
        int of_second = ROW(second, row);
        ROW(first, row) = first_parent < 0 ? dry : first_parent == 0 ? of_first : of_second;
        ROW(second, row) = second_parent < 0 ? dry : second_parent == 0 ? of_first : of_second;
    }
    set_group(first, kKickRow, 0, 0, 0, 0);
    set_group(second, kKickRow, 0, 0, 0, 0);
}

int parent_among(Pieces old, uint64_t cells) {
    if ((cells & (old.first | old.second)) == 0) return -1;
    return count_of(cells & old.second) > count_of(cells & old.first) ? 1 : 0;
}

// A node that has changed its shape keeps its parent's pressure, and its share of the parent's gap between
// mass and cells. The mass that does not fit is owed. `open` is that of the whole block.
void reshape(Node node, uint64_t parent, uint64_t cells, uint64_t open, int count) {
    int volume = count_of(cells) * kOne;
    int old_volume = count_of(parent) * kOne;
    int old_mass = ROW(node, kMassRow);
    bool sealed = ROW(node, kSealedRow) != 0;
    int kept = count_of(parent & cells);
    int still_open = max(count_of(parent & open), 1);
    int target = count * kOne + (min(old_mass, old_volume) - wet_count(node) * kOne) / still_open * kept;
    int mass = clamp(target, 0, volume);
    bool stays_full = parent != 0 && (sealed || old_mass >= old_volume) && 2 * count * kOne >= volume;
    if (stays_full) mass = volume + ratio(squeeze_of(parent, old_mass, sealed, 0), stiffness_of(cells));
    ROW(node, kOwedRow) = ROW(node, kOwedRow) / still_open * kept + target - (stays_full ? volume : mass);
    ROW(node, kSealedRow) = int(sealed && stays_full);
    ROW(node, kMassRow) = mass;
    ROW(node, kContentRow) = ROW(node, kContentRow) & ~255 | count;
    if (parent == 0) ROW(node, kSupportRow) = kOne;
}

// Takes in the cells that have come or gone by other means than the field's. At the surface they change its
// mass at once. Under it they are owed, so that they make a wave and not a bang.
void absorb(Node node, uint64_t cells, uint64_t covered, Contents contents) {
    int count = count_of(cells & contents.wet);
    int volume = count_of(cells) * kOne;
    int mass = ROW(node, kMassRow);
    int owed = ROW(node, kOwedRow) +
               (count - wet_count(node) + max(count_of(covered) - covered_count(node), 0)) * kOne;
    bool sealed = ROW(node, kSealedRow) != 0;
    if (mass < volume && !sealed) {
        int settled = clamp(mass + owed, 0, volume);
        owed = max(owed - (settled - mass), 0);
        mass = settled;
    }
    uint64_t own = cells | covered;
    bool is_second = count_of(own & contents.second) > count_of(own & contents.first);
    int liquid = is_second ? contents.second_liquid : contents.first_liquid;
    if ((own & contents.wet) == 0) liquid = liquid_of(node);
    ROW(node, kOwedRow) = cells == 0 ? 0 : clamp(owed, -64 * kOne, 64 * kOne);
    ROW(node, kContentRow) = count | count_of(covered) << 8 | liquid << 16;
    ROW(node, kFlagsRow) = (cells != 0 ? kExists : 0) | (covered != 0 ? kHasCovered : 0);
    set_mask(node, kCellsRow, cells);
    set_mask(node, kOwnRow, own & (is_second ? contents.second : contents.first));
    set_mask(node, kAirRow, cells & contents.air);
    set_mask(node, kCoveredRow, covered);
    if (cells != 0) weigh(node, Vessel(cells, sealed), mass, 0);
}

void carve(Node first, Node second, Contents contents) {
    Pieces old = Pieces(mask_in(first, kCellsRow), mask_in(second, kCellsRow));
    // Only the order of separate pieces depends on more than the open cells.
    bool is_same = (old.first | old.second) == contents.open &&
                   (old.second == 0 || (dilated(old.first) & old.second) != 0);
    Pieces now = old;
    if (!is_same) now = best_pieces(contents.open, contents.wet);
    if (now.first != old.first || now.second != old.second) {
        int first_parent = parent_among(old, now.first);
        int second_parent = parent_among(old, now.second);
        inherit_rows(first, second, first_parent, second_parent);
        for (int number = 0; number < 2; ++number) {
            int parent = number == 0 ? first_parent : second_parent;
            uint64_t cells = number == 0 ? now.first : now.second;
            if (cells == 0) continue;
            reshape(number == 0 ? first : second,
                    parent < 0    ? 0ul
                    : parent == 0 ? old.first
                                  : old.second,
                    cells, contents.open, count_of(cells & contents.wet));
        }
    }
    // Covered cells go with the liquid that they touch. If they touch none, they take a node's place that is
    // free.
    Pieces covered = Pieces(0ul, 0ul);
    if (contents.covered != 0) {
        covered.first = flooded(dilated(now.first & contents.wet) & contents.covered, contents.covered);
        uint64_t rest = contents.covered & ~covered.first;
        covered.second = now.second == 0 ? rest : flooded(dilated(now.second & contents.wet) & rest, rest);
        if ((now.second & contents.wet) == 0) covered.second = rest;
    }
    absorb(first, now.first, covered.first, contents);
    if (now.second == 0 && covered.second == 0 && old.second == 0) {
        ROW(second, kFlagsRow) = 0;
        ROW(second, kContentRow) = 0;
    } else {
        absorb(second, now.second, covered.second, contents);
    }
}

#endif
