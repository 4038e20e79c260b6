// The rules of one 2x2x2 block. They only permute its cells, or change them by a reaction or a decay.
#ifndef SCREE_SIM_BLOCK_GLSL
#define SCREE_SIM_BLOCK_GLSL

#include "core/hash.h"

// The block's cells and their rules, numbered x + 2y + 4z. All indices are constants, to keep them in
// registers.
uint cells[8];
uint rules[8];

// Everything that falls in every tick is in step with the grid, and so in every other layer. Fluids skip this
// many falls in 16, which breaks up the stripes.
const uint kHesitation = 6;

#define SINKS(i) displaces(rules[i], rules[(i) ^ 2])
// Both the cell across and the one under that must be open, or cells would leak through a sloping wall.
#define SLIDES(i, across) displaces(rules[i], max(rules[(i) ^ (across)], rules[(i) ^ (across) ^ 2]))
#define UNMOVED(i, j) (((rules[i] | rules[j]) & kMoved) == 0)
#define TOP(n) (2 + ((n) & 1) + 4 * ((n) >> 1))
#define TRADE(condition, i, j, mark)                               \
    {                                                              \
        bool go = condition;                                       \
        uvec4 was = uvec4(cells[i], cells[j], rules[i], rules[j]); \
        cells[i] = go ? was.y : was.x;                             \
        cells[j] = go ? was.x : was.y;                             \
        rules[i] = go ? was.w | mark : was.z;                      \
        rules[j] = go ? was.z | mark : was.w;                      \
    }

// && without a branch.
bool both(bool a, bool b) { return all(bvec2(a, b)); }

uint all_rules() {
    uint seen = 0;
    UNROLL(i, 8) seen |= rules[i];
    return seen;
}

#include "sim/block/reactions.glsl"
#include "sim/block/gases.glsl"

// A brick's main liquid does not move into air while the flow field holds both. `holds` has reached_hold for
// each cell.
void hold_liquid(uint holds[8]) {
    bool over_air = false;
    UNROLL(n, 4)
        over_air =
            over_air || cells[TOP(n) ^ 2] == 0 && rules[TOP(n) ^ 2] < kWallRule && holds[TOP(n) ^ 2] != 0;
    UNROLL(n, 4) {
        int i = TOP(n);
        if (over_air && is_liquid(rules[i]) &&
            (holds[i] == 256 || holds[i] == (256 | cells[i] & kMaterialBits)))
            rules[i] &= ~(255u | kMobilityBits);
    }
}

// Each top cell falls, or else calms down. Air that falls lets a gas rise, and has a hesitation of its own.
void fall(uint random, uint air_hesitation) {
    UNROLL(n, 4) {
        int i = TOP(n);
        bool sinks = SINKS(i);
        uint state = cells[i] & kStateBits;
        state = sinks ? kFalling : min(state - (1u << 24), min(state, kStirred));
        cells[i] = (rules[i] & kStirs) != 0 ? cells[i] & ~kStateBits | state : cells[i];
        bool hesitates = both(rules[i] < kWallRule,
                              (random >> 16 + 4 * n & 15) < (cells[i] == 0 ? air_hesitation : kHesitation));
        rules[i] |= sinks ? kMoved : 0;
        TRADE(both(sinks, !hesitates), i, i ^ 2, kMoved)
    }
}

void slide_along_x(uint random) {
    uint roll = (random >> 4 & 255) * 15 >> 8 << kMobilityShift;
    UNROLL(n, 4) {
        int i = TOP(n);
        TRADE(both(both(UNMOVED(i, i ^ 3), SLIDES(i, 1)), roll < (rules[i] & kMobilityBits)), i, i ^ 3,
              kMoved)
    }
}

void advance_block(ivec3 low_cell) {
    uint random = hash_cell(low_cell, args.salt);
    uint seen = all_rules();
    if ((may_react(seen, seen) | seen & kDecays) != 0) react(random, seen);
    uint air_hesitation = kHesitation;
    ivec3 eddies = ivec3(0);
    if ((seen & kGas) != 0) {
        guard_pushes();
        eddies = gas_eddies(low_cell, uint(args.tick), EXTRAS.wind);
        air_hesitation = gas_hesitation(eddies, EXTRAS.wind);
    }
    fall(random, air_hesitation);
    // To go along z instead, the block is transposed before and after.
    bool turn = (random & 1) != 0;
    TRADE(turn, 1, 4, 0)
    TRADE(turn, 3, 6, 0)
    slide_along_x(random);
    TRADE(turn, 1, 4, 0)
    TRADE(turn, 3, 6, 0)
    if ((seen & kGas) != 0) drift(random, EXTRAS.wind, eddies);
    UNROLL(i, 8) cells[i] = (~rules[i] & (kMoved | kStirs)) == 0 ? cells[i] & ~kCovered | kStirred : cells[i];
}

// Whether advance_block would change the block for any random number at all, or the block holds a cell that
// can change by itself (see is_restless).
bool has_move() {
    bool found = false;
    UNROLL(i, 8) found = found || is_restless(cells[i], rules[i]);
    UNROLL(n, 4) {
        int i = TOP(n);
        found = found || SINKS(i) || (SLIDES(i, 1) || SLIDES(i, 4)) && (rules[i] & kMobilityBits) != 0;
    }
    return found || (all_rules() & kGas) != 0 && is_blown() || has_reaction(all_rules());
}

// Which of a task's 64 blocks an invocation owns, as its low cell counted from the task's brick.
ivec3 block_in_task(uint lane) { return ivec3(lane & 3, lane >> 2 & 3, lane >> 4) * 2 + corner(args.shift); }
// Which of the bricks at the task's corners holds such a cell.
uint corner_holding(ivec3 at) { return (at.x >> 3) + 2 * (at.y >> 3) + 4 * (at.z >> 3); }

#endif
