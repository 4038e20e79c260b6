#version 460
// Begins a round of levelling: each invocation makes each piece of its brick a body of its own.
#include "sim/tick.glsl"
#include "sim/liquid/pieces.glsl"
layout(local_size_x = kBricksInGroup) in;

void main() {
    if (group_index() == 0 && gl_LocalInvocationID.x == 0) {
        TABLE(kUnlevelAt) = 0;
        TABLE(kReshapedAt) = 0;
    }
    FOR_EACH_PIECE {
        parent_of(id).at = id;
        piece.at.top = -kNoLayer;
        piece.at.low = kNoLayer;
        piece.at.givers = 0;
        piece.at.takers = 0;
        piece.at.body_traits = piece.at.body_vents = piece.at.body_heights = 0;
    }
    uint full = brick_index(coord) << 4 | kFullPiece;
    if (is_full(link)) parent_of(full).at = full;
}
