// Givers and takers of a body meet in *lanes*: each bids for one of the body's, and the best two are paired.
#ifndef SCREE_SIM_LANES_GLSL
#define SCREE_SIM_LANES_GLSL

#include "sim/liquid/moves.glsl"

#define GIVER_BID(lane) TABLE(bids_at(args.move_slots) + 2 * (lane))
#define TAKER_BID(lane) TABLE(bids_at(args.move_slots) + 2 * (lane) + 1)

// A great difference in level, which shoving has not removed, means a narrow way. So it gets few lanes.
uint lane_of(uint id, uint root, PieceRef body) {
    uint most = min(body.at.givers, body.at.takers);
    uint lanes = min(most, 4 + 2 * most / uint(body.at.top - body.at.low));
    return mix32(root ^ args.salt) + mix32(id + args.salt) % lanes & lane_count(args.move_slots) - 1;
}

// A bid is a rank from 0 to 14, the lowest winning, above the bidder's scrambled id. The largest worlds' ids
// leave room only for a coarser rank.
uint id_bits() { return max(findMSB(coord_total()) + 5, 28); }
uint bid_for(uint id, uint rank) { return rank << 28 >> id_bits() << id_bits() | scramble(id, id_bits()); }
uint bidder(uint bid) { return unscramble(bid, id_bits()); }

#endif
