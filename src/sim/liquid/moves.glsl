// Long-range moves of liquid. Levelling proposes them from the cells at the start of the tick, and
// swap.comp applies them after the block step. To resolve conflicts, each move bids its tag for both of its
// cells in a hash table, and is applied only if it wins both. Moves that share a cell have different tags, so
// the winners never overlap.
#ifndef SCREE_SIM_MOVES_GLSL
#define SCREE_SIM_MOVES_GLSL

#include "core/hash.h"

#define CLAIM(cell)                                      \
    TABLE(claims_at(args.plane_words, args.move_slots) + \
          (hash_cell(cell, args.salt + 2) & claim_count(args.move_slots) - 1))
#define MOVE(index) Quads(args.tables + moves_at(args.plane_words) * 4).at[index]

// A bijection on the lowest `bits` bits, so that ties fall differently in each tick.
uint scramble(uint value, uint bits) {
    value = (value ^ args.salt) * 0x9e3779b1u & (1u << bits) - 1;
    return value ^ value >> (bits + 1) / 2;
}
uint unscramble(uint value, uint bits) {
    value &= (1u << bits) - 1;
    return ((value ^ value >> (bits + 1) / 2) * 0x0e8b2f51u ^ args.salt) & (1u << bits) - 1;
}

void propose(ivec3 from, ivec3 to, uint tag) {
    atomicMin(CLAIM(from), tag);
    atomicMin(CLAIM(to), tag);
    if (!is_stored(entry_at(from >> 3))) claim_brick(coord_of(from >> 3));
    if (!is_stored(entry_at(to >> 3))) claim_brick(coord_of(to >> 3));
    uint index = append(kMoveList, 1, kMovesInGroup);
    if (index < args.move_slots) MOVE(index) = uvec4(from - args.world.min | to - args.world.min << 16, tag);
}

#endif
