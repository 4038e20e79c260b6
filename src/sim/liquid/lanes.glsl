// Matches the givers of a liquid body (pieces with high cells) with its takers (pieces with low openings).
// Each bids for one of the body's *lanes*, which are hash buckets, and the best giver and best taker of a
// lane are paired.
#ifndef SCREE_SIM_LANES_GLSL
#define SCREE_SIM_LANES_GLSL

#include "sim/liquid/moves.glsl"

#define GIVER_BID(lane) TABLE(bids_at(args.plane_words, args.move_slots) + 2 * (lane))
#define TAKER_BID(lane) TABLE(bids_at(args.plane_words, args.move_slots) + 2 * (lane) + 1)

// Hashes a piece to one of its body's lanes. A large difference in level that the flow field has not removed
// implies a narrow passage, so such a body gets few lanes, which limits the flow.
uint lane_of(uint id, uint root, PieceRef body) {
    uint most = min(body.at.givers, body.at.takers);
    uint lanes = (body.at.body_traits & kGaseous) != 0
                     ? most - most / 3
                     : min(most, 4 + 2 * most / uint(body.at.top - body.at.low));
    return mix32(root ^ args.salt) + mix32(id + args.salt) % lanes & lane_count(args.move_slots) - 1;
}

// A bid is one word, and the lowest wins: a rank from 0 to 14 in the top four bits, and the bidder's
// scrambled id below. In the largest worlds an id needs more than 28 bits, so the rank loses its low bits.
uint id_bits() { return max(findMSB(coord_total()) + 5, 28); }
uint bid_for(uint id, uint rank) { return rank << 28 >> id_bits() << id_bits() | scramble(id, id_bits()); }
uint bidder(uint bid) { return unscramble(bid, id_bits()); }

#endif
