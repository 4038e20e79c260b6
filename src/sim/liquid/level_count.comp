#version 460
// Each invocation counts its brick's pieces among their bodies' givers and takers.
#include "sim/tick.glsl"
#include "sim/liquid/pieces.glsl"
layout(local_size_x = kBricksInGroup) in;

void main() {
    FOR_EACH_PIECE {
        PieceRef body = piece_of(piece.at.root);
        if (takes(piece, body)) atomicAdd(body.at.takers, 1);
        if (!gives(piece, body)) continue;
        atomicAdd(body.at.givers, 1);
        TABLE(kUnlevelAt) = 1;
    }
}
