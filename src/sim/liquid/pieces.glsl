// Levelling, which gives liquids exact surfaces and makes them climb U-tubes. It treats a lasting gas as one
// more liquid (see standing.glsl).
//
// A *piece* is a face-connected set of standing cells of one liquid, within one brick. Pieces are found again
// only in bricks that are stale, and kept in a slot that the pool lends. Each round joins the pieces into
// *bodies* by union-find, and pairs pieces that hold a body's highest cells with pieces that have its lowest
// openings. Every result is a sum, a minimum or a maximum, so the order of invocations does not matter.
//
// A brick's link is 0 if it has no piece; its slot << 4 | the number of pieces; or, if it lies wholly inside
// a liquid, just material << 4. Such a *full* brick is one piece that needs no slot.
#ifndef SCREE_SIM_PIECES_GLSL
#define SCREE_SIM_PIECES_GLSL

#include "core/hash.h"
#include "sim/liquid/standing.glsl"

const uint kMaxPieces = 15;
const uint kFullPiece = 15;  // A piece id is brick index << 4 | piece number; a full brick uses this number.
const int kNoLayer = 1 << 30;
const uint kWayUp = 4;  // Directions 0 to 3 are +x, -x, +z and -z.

// Masks of a layer have bit x + 8z. Layers count from the world's lowest brick.
struct Piece {
    uint64_t faces[6];  // Its cells on the brick's low x, y and z faces, then on the high ones.
    uint64_t sources;   // Its top cells in `source_layer`, the highest that has any.
    uint64_t openings;  // Its cells that are one step along `way` from an open cell in `opening_layer`.
    int source_layer;
    int opening_layer;
    uint way;
    uint material;
    // The union-find parent, for pieces 1 and up. Piece 0 and full bricks keep theirs in a dense array, which
    // is quicker to follow.
    uint parent;
    uint root;
    // At a root, for its whole body:
    int top;
    int low;
    uint givers;
    uint takers;
    uint traits;  // These two are the piece's own.
    uint vents;   // Its cells in `source_layer` that have an open cell above, in eights.
    uint body_traits;
    uint body_vents;
    uint body_heights;  // The sum of the layers over its vents.
    uint padding;
};
const uint kBroad = 1;     // It has a level square of 4x4 cells, and so is worth a flow field.
const uint kStirring = 2;  // Its flow field is at work, so levelling waits.
const uint kWakes = 4;     // Its field starts in this tick, so levelling waits too.
const uint kWakesWhole = 8;
const uint kHasField = 16;
const uint kGaseous = 32;  // It has no flow field to help, so levelling is quicker.
const uint kPieceBytes = 128;
const uint kParentOffset = 80;

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer PieceRef { Piece at; };
layout(buffer_reference, scalar, buffer_reference_align = 4) coherent buffer ParentRef { uint at; };

uint count_bits(uint64_t mask) { return bitCount(uint(mask)) + bitCount(uint(mask >> 32)); }

uint first_link() { return links_at(args.plane_words, args.move_slots); }
#define LINK(brick) TABLE(first_link() + (brick))

// The items of kStaleList, and then of kWetList. Without the move tables, only stored bricks are listed.
Address levelling_items() {
    return has_flag(kHasMoveTables) ? args.tables + 4 * uint64_t(first_link() + 2 * args.list_words)
                                    : stored_bricks();
}

// Pieces are a cache, so a round that lacks memory can stop part way: it stalls the tick until the host has
// added some.
void put_off(ivec3 coord) {
    STATE.status.stalled_sequence = args.world.sequence;
    STATE.status.wants_move_tables = 1;
    atomicOr(PLANE(kStalePlane, coord_word(coord)), coord_bit(coord));
}

uint brick_index(ivec3 coord) { return coord.x + coord_counts().x * (coord.y + coord_counts().y * coord.z); }
ivec3 coord_of_piece(uint id) {
    uvec3 counts = uvec3(coord_counts());
    return ivec3((id >> 4) % counts.x, (id >> 4) / counts.x % counts.y, (id >> 4) / counts.x / counts.y);
}
uint pieces_in(uint link) { return link & 15; }
bool is_full(uint link) { return link != 0 && pieces_in(link) == 0; }

PieceRef piece_in(uint link, uint number) { return PieceRef(slot_address(link >> 4) + number * kPieceBytes); }
PieceRef piece_of(uint id) { return piece_in(LINK(id >> 4), id & 15); }

ParentRef parent_of(uint id) {
    if ((id & 15) == 0 || (id & 15) == kFullPiece) {
        return ParentRef(args.tables + uint64_t(first_link() + args.list_words + (id >> 4)) * 4);
    }
    return ParentRef(uint64_t(piece_of(id)) + kParentOffset);
}

// Union-find lookup with path halving. It is safe under races, since it only ever points a non-root piece at
// one of its ancestors.
uint find_root(uint id) {
    for (uint parent = parent_of(id).at; parent != id; parent = parent_of(id).at) {
        uint grandparent = parent_of(parent).at;
        if (grandparent != parent) parent_of(id).at = grandparent;
        id = grandparent;
    }
    return id;
}

// The brick of the wet list that an invocation takes, or false.
bool take_wet_brick(out ivec3 coord) {
    uint index = group_index() * kBricksInGroup + gl_LocalInvocationID.x;
    coord = ivec3(0);
    if (index >= STATE.lists[kWetList].count) return false;
    coord = unpack_coord(Words(levelling_items()).at[index]);
    return true;
}

// Opens the main function of a kernel that visits each piece with a slot, as `id` and `piece`.
#define FOR_EACH_PIECE                                                   \
    ivec3 coord;                                                         \
    uint link = take_wet_brick(coord) ? LINK(brick_index(coord)) : 0;    \
    PieceRef piece = piece_in(is_full(link) ? 0 : link, 0);              \
    for (uint id = brick_index(coord) << 4; (id & 15) < pieces_in(link); \
         piece = PieceRef(uint64_t(piece) + kPieceBytes), ++id)

bool gives(PieceRef piece, PieceRef body) {
    int least = (body.at.body_traits & kGaseous) != 0 ? body.at.low : body.at.top + body.at.low >> 1;
    return body.at.top > body.at.low && (body.at.body_traits & kStirring) == 0 &&
           piece.at.source_layer > least;
}
bool takes(PieceRef piece, PieceRef body) { return piece.at.opening_layer < body.at.top; }

#endif
