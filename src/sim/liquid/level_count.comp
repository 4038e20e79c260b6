#version 460
// Each invocation counts its brick's pieces among their bodies' givers and takers, and wakes
// the flow field where a broad body is far from level.
#include "sim/tick.glsl"
#include "sim/liquid/pieces.glsl"
#include "sim/liquid/spray.glsl"
layout(local_size_x = kBricksInGroup) in;

// The field wakes at a face or a heap. A hollow whose liquid is pressed from afar, as in a U-tube, wakes the
// whole body, since nothing near it would move. Under a downpour, the block rules do well enough.
void wake_if_steep(ivec3 coord, PieceRef piece, PieceRef body) {
    if (body.at.top < body.at.low + 2 || (body.at.body_traits & kBroad) == 0 || is_held(coord)) return;
    // A field that has stopped working leaves its body to levelling until it has gone.
    if ((body.at.body_traits & (kHasField | kStirring)) == kHasField) return;
    uint vents = body.at.body_vents;
    int mean_top = vents == 0 ? body.at.top : int((body.at.body_heights + vents / 2) / vents);
    bool is_heap = piece.at.vents != 0 && piece.at.source_layer >= mean_top + 2,
         is_low = piece.at.opening_layer < mean_top;
    if (!is_heap && !is_low || is_in_downpour(brick_of(coord))) return;
    wake_field(coord);
    bool is_hollow =
        is_low && piece.at.opening_layer > piece.at.source_layer && (body.at.body_traits & kStirring) == 0;
    atomicOr(body.at.body_traits, kWakes | (is_hollow ? kWakesWhole : 0));
}

void note_enclosure(ivec3 coord, uint link, bool is_enclosed) {
    uint entry = link != 0 ? flow_entry(brick_of(coord)) : 0;
    if (entry == 0) return;
    if (is_full(link))
        is_enclosed = is_liquid(rule_of(link >> 4)) &&
                      piece_of(find_root(brick_index(coord) << 4 | kFullPiece)).at.low == kNoLayer;
    HEADER(entry, kCalmWord) =
        HEADER(entry, kCalmWord) & ~kEnclosed | (is_enclosed && EXTRAS.obstacle_count != 0 ? kEnclosed : 0);
}

void main() {
    bool is_enclosed = false;
    FOR_EACH_PIECE {
        PieceRef body = piece_of(piece.at.root);
        is_enclosed = is_enclosed || body.at.low == kNoLayer && (body.at.body_traits & kBroad) != 0;
        if (body.at.top <= body.at.low) continue;
        TABLE(kUnlevelAt) = 1;
        if (takes(piece, body)) atomicAdd(body.at.takers, 1);
        if (gives(piece, body)) atomicAdd(body.at.givers, 1);
        wake_if_steep(coord, piece, body);
    }
    note_enclosure(coord, link, is_enclosed);
}
