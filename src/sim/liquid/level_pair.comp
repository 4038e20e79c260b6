#version 460
// Each giver that won its lane proposes moves from its sources to the openings of the taker that did.
#include "sim/tick.glsl"
#include "sim/liquid/pieces.glsl"
#include "sim/liquid/lanes.glsl"
layout(local_size_x = kBricksInGroup) in;

// Moves `bit` on to the next that is set in `mask`, and returns that cell. An odd stride visits all 64.
ivec3 next_cell(uint64_t mask, inout uint bit, uint stride, ivec3 coord, int layer) {
    // Not do-while: after one, lavapipe 22.3 gives invocations that left early a later turn's values.
    bit = bit + stride & 63;
    while ((mask >> bit & 1) == 0) bit = bit + stride & 63;
    return ivec3(brick_of(coord).x * 8 + (bit & 7), lowest_brick().y * 8 + layer,
                 brick_of(coord).z * 8 + (bit >> 3));
}

void main() {
    FOR_EACH_PIECE {
        PieceRef body = piece_of(piece.at.root);
        if (!gives(piece, body)) continue;
        uint lane = lane_of(id, piece.at.root, body);
        if (bidder(GIVER_BID(lane)) != id || TAKER_BID(lane) == ~0u) continue;
        uint other = bidder(TAKER_BID(lane));
        PieceRef taker = piece_of(other);
        uint random = mix32(id ^ args.salt);
        if (taker.at.root != piece.at.root || taker.at.opening_layer >= piece.at.source_layer ||
            random >> 24 >= TABLE(kMobilitiesAt + piece.at.material)) {
            continue;
        }

        uint way = taker.at.way;
        ivec3 step = way == kWayUp ? ivec3(0) : ivec3(way < 2, 0, way >= 2) * (1 - 2 * int(way & 1));
        uint count = min(kMovesPerLane, min(count_bits(piece.at.sources), count_bits(taker.at.openings)));
        uint source = random, opening = random >> 6, stride = random >> 12 | 1;
        bool buoyant = is_buoyant(rule_of(piece.at.material));
        for (uint n = 0; n < count; ++n) {
            ivec3 from = next_cell(piece.at.sources, source, stride, coord,
                                   flipped_if(buoyant, piece.at.source_layer));
            ivec3 to = next_cell(taker.at.openings, opening, stride, coord_of_piece(other),
                                 flipped_if(buoyant, taker.at.opening_layer));
            propose(from, to + step, lane * kMovesPerLane + n);
        }
    }
}
