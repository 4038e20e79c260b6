#version 460
// Each invocation finds the bodies of its brick's pieces, and gathers at their roots the highest source and
// the lowest opening.
#include "sim/tick.glsl"
#include "sim/liquid/pieces.glsl"
#include "sim/flow/clocks.h"
layout(local_size_x = kBricksInGroup) in;

void main() {
    FOR_EACH_PIECE {
        piece.at.root = find_root(id);
        PieceRef body = piece_of(piece.at.root);
        // Reading first spares a lake's root most of the atomics.
        if (piece.at.source_layer > body.at.top) atomicMax(body.at.top, piece.at.source_layer);
        if (piece.at.opening_layer < body.at.low) atomicMin(body.at.low, piece.at.opening_layer);
        uint entry = flow_entry(brick_of(coord));
        uint traits = piece.at.traits;
        if (entry != 0)
            traits |=
                kHasField |
                (field_stirs(HEADER(entry, kCalmWord) & 255, HEADER(entry, kLeastIdleWord)) ? kStirring : 0);
        if ((traits & ~body.at.body_traits) != 0) atomicOr(body.at.body_traits, traits);
        if (piece.at.vents == 0) continue;
        atomicAdd(body.at.body_vents, piece.at.vents);
        atomicAdd(body.at.body_heights, piece.at.vents * piece.at.source_layer);
    }
}
