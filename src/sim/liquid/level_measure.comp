#version 460
// Each invocation finds the bodies of its brick's pieces, and gathers at their roots the highest source and
// the lowest opening.
#include "sim/tick.glsl"
#include "sim/liquid/pieces.glsl"
layout(local_size_x = kBricksInGroup) in;

void main() {
    FOR_EACH_PIECE {
        piece.at.root = find_root(id);
        PieceRef body = piece_of(piece.at.root);
        // Reading first spares a lake's root most of the atomics.
        if (piece.at.source_layer > body.at.top) atomicMax(body.at.top, piece.at.source_layer);
        if (piece.at.opening_layer < body.at.low) atomicMin(body.at.low, piece.at.opening_layer);
    }
}
