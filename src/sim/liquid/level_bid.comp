#version 460
// Each invocation bids for its brick's pieces. The highest givers and the lowest takers win, and an opening
// at the side wins over one above, so that a pour grows one patch and does not wake the whole lake.
#include "sim/tick.glsl"
#include "sim/liquid/pieces.glsl"
#include "sim/liquid/lanes.glsl"
#include "sim/liquid/spray.glsl"
layout(local_size_x = kBricksInGroup) in;

void main() {
    FOR_EACH_PIECE {
        PieceRef body = piece_of(piece.at.root);
        if ((body.at.body_traits & kWakesWhole) != 0 && !is_in_downpour(brick_of(coord))) wake_field(coord);
        if (body.at.givers == 0 || (body.at.body_traits & kWakes) != 0) continue;
        uint lane = lane_of(id, piece.at.root, body);
        if (gives(piece, body))
            atomicMin(GIVER_BID(lane), bid_for(id, min(body.at.top - piece.at.source_layer, 14)));
        if (!takes(piece, body)) continue;
        uint rank = 2 * min(piece.at.opening_layer - body.at.low, 6) + uint(piece.at.way == kWayUp);
        atomicMin(TAKER_BID(lane), bid_for(id, rank));
    }
}
