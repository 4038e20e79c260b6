// What the kernels that list and stamp obstacles share; see obstacle_args.h.
#ifndef SCREE_SIM_OBSTACLES_GLSL
#define SCREE_SIM_OBSTACLES_GLSL

#include "sim/obstacles/obstacle_args.h"

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Obstacles {
    PackedObstacle at[];
};

// In a pair, beside the obstacle's number: the liquid that it overlaps in this brick has to go.
const uint kDisplacingPair = 1u << 31;

// Lists a brick for stamping with the obstacle of that number, and has it given a slot.
void cover_brick(ivec3 coord, uint number, bool displaces) {
    uint entry = entry_at(brick_of(coord));
    if (entry != 0 && !is_stored(entry) && !(displaces && is_liquid(rule_of(entry)))) return;
    Pairs(EXTRAS.pair_items).at[append_to(EXTRAS_ADDRESS + kPairsOffset, 1, 1)] =
        uvec2(pack_coord(coord), number | (displaces ? kDisplacingPair : 0));
    if (!first_to_mark(EXTRAS.covered_plane, coord)) return;
    Words(EXTRAS.covered_items).at[append_to(EXTRAS_ADDRESS + kCoveredOffset, 1, 1)] = pack_coord(coord);
    if (entry == 0) ITEM(kClaimList, append(kClaimList, 1, 1)) = pack_coord(coord);
    if (entry != 0 && !is_stored(entry)) claim_brick(coord);
}

#endif
