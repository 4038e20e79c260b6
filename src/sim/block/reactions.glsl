// Reactions and decay within a block; a part of block.glsl. Few pairs of cells in a block can react, but a
// GPU subgroup runs 32 blocks in lockstep, for as long as the slowest takes. So the rule bits are first used
// to select the *turns* (a pair's reaction, or a cell's decay) that may matter, and only those are evaluated.

// A block's turns are a 32-bit mask: one byte for the pairs along each of y, x and z, with a bit for both
// cells of a pair, and one byte for decay.
const uint kLowCells = 0xff0f5533u;
const uint kAxes = 0x0412u;

// The cells that react has changed, and the material that each has become.
uint reacted;
uint64_t products;

uint64_t packed_materials() {
    uvec2 words = uvec2(0);
    UNROLL(i, 8)
        words[i >> 2] |= (rules[i] == kWallRule ? kWallCell : cells[i] & kMaterialBits) << 8 * (i & 3);
    return packUint2x32(words);
}
uint material_in(uint64_t materials, uint i) { return uint(materials >> 8 * i) & kMaterialBits; }

uint axis_of(uint turn) { return kAxes >> 4 * (turn >> 3) & 15; }

uint pair_turns() {
    uint turns = 0;
    UNROLL(turn, 24) {
        int a = turn & 7, b = a | int(axis_of(turn));
        if (a != b)
            turns |= (may_react(rules[a], rules[b]) | may_react(rules[b], rules[a])) != 0
                         ? (1u << a | 1u << b) << turn - a
                         : 0;
    }
    return turns;
}

bool has_reaction(uint seen) {
    uint64_t materials = packed_materials();
    for (uint turns = may_react(seen, seen) != 0 ? pair_turns() & kLowCells : 0; turns != 0;
         turns &= turns - 1) {
        uint turn = findLSB(turns);
        if (TABLE(kReactionsAt + material_in(materials, turn & 7) * 256 +
                  material_in(materials, turn & 7 | axis_of(turn))) != 0)
            return true;
    }
    return false;
}

// Delta swap: exchanges the bits selected by `mask` with those `distance` above them.
uint exchange_bits(uint word, uint mask, uint distance) {
    uint differences = (word ^ word >> distance) & mask;
    return word ^ differences ^ differences << distance;
}

// The pairs take turns, and then each cell may decay. A cell changes at most once. Random bits mirror and
// transpose the order, so that no direction is favored.
void react(uint random, uint seen) {
    uint turns = 0;
    if (may_react(seen, seen) != 0) {
        turns = exchange_bits(pair_turns(), (random & 2) != 0 ? 0x555555u : 0, 1);
        turns = exchange_bits(turns, (random & 4) != 0 ? 0x333333u : 0, 2);
        turns = exchange_bits(turns, (random & 8) != 0 ? 0x0f0f0fu : 0, 4);
        turns = exchange_bits(turns & kLowCells, (random & 1) != 0 ? 0xff00u : 0, 8);
    }
    UNROLL(i, 8) turns |= (rules[i] & kDecays) != 0 ? 1u << 24 + i : 0;
    if (turns == 0) return;

    uint64_t materials = packed_materials();
    uint all_turns = (random & 1) != 0 ? exchange_bits(kLowCells, 0xff00u, 8) : kLowCells;
    uint axes = (random & 1) != 0 ? exchange_bits(kAxes, 0xf0u, 4) : kAxes;
    uint changed = 0;
    for (; turns != 0; turns &= turns - 1) {
        uint turn = findLSB(turns), axis = axes >> 4 * (turn >> 3) & 15;
        uvec2 pair = (uvec2(turn, turn | axis) ^ (axis != 0 ? random >> 1 : 0)) & 7;
        uint a = material_in(materials, pair.x);
        uint b = material_in(materials, pair.y);
        uint outcome = TABLE(kReactionsAt + (axis != 0 ? a : kDecayRow) * 256 + b);
        if (outcome == 0 || ((changed >> pair.x | changed >> pair.y) & 1) != 0) continue;
        uint roll = mix32(random + bitCount(all_turns & (1u << turn) - 1));
        while (roll > TABLE(outcome) && (TABLE(outcome + 1) & kMoreOutcomes) != 0) outcome += 2;
        if (roll > TABLE(outcome)) continue;
        uvec2 changes = uvec2(a, b) ^ uvec2(TABLE(outcome + 1), TABLE(outcome + 1) >> 8) & kMaterialBits;
        materials ^= uint64_t(changes.x) << 8 * pair.x | uint64_t(changes.y) << 8 * pair.y;
        changed |= min(changes.x, 1) << pair.x | min(changes.y, 1) << pair.y;
    }
    if (changed == 0) return;
    UNROLL(i, 8) {
        if ((changed >> i & 1) == 0) continue;
        uint material = material_in(materials, i);
        rules[i] = rule_of(material) | kMoved;
        // An obstacle's cell that stays solid is still the obstacle's.
        cells[i] =
            is_obstacle(cells[i]) && is_solid(rules[i]) ? cells[i] & ~kMaterialBits | material : material;
    }
    reacted = changed;
    products = materials;
}
