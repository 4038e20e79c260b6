#version 460
// Each invocation unites the pieces of its brick with those that they touch in the next brick on one axis. It
// is lock-free union-find, as in Jaiganesh and Burtscher (2018): only a root is ever hung under another
// piece, by compare-and-swap. A body's root ends up as its first piece in a fixed order, whatever the order
// of the unions.
#include "sim/tick.glsl"
#include "sim/liquid/pieces.glsl"
layout(local_size_x = kBricksInGroup, local_size_y = 3) in;

// Full bricks come last, since a root needs a slot. Hashing keeps the paths short.
bool comes_before(uint a, uint b) {
    bool a_full = (a & 15) == kFullPiece, b_full = (b & 15) == kFullPiece;
    return a_full == b_full ? mix32(a) < mix32(b) : b_full;
}

void unite(uint a, uint b) {
    for (;;) {
        a = find_root(a);
        b = find_root(b);
        if (a == b) return;
        uint later = comes_before(a, b) ? b : a;
        b = a ^ b ^ later;
        // If another invocation won, go on from the parent that it set. A plain load may never see that
        // write.
        a = atomicCompSwap(parent_of(later).at, later, b);
        if (a == later) return;
    }
}

struct Face {
    uint id;
    uint material;
    uint64_t cells;
};

Face face_of(uint brick, uint link, uint number, uint face) {
    if (is_full(link)) return Face(brick << 4 | kFullPiece, link >> 4, ~0ul);
    PieceRef piece = piece_in(link, number);
    return Face(brick << 4 | number, piece.at.material, piece.at.faces[face]);
}

void main() {
    ivec3 coord;
    if (!take_wet_brick(coord)) return;
    uint brick = brick_index(coord);
    uint link = LINK(brick);
    uint axis = gl_LocalInvocationID.y;
    uint next = brick_index(coord + corner(1u << axis));
    uint next_link = LINK(next);
    uint theirs = is_full(next_link) ? 1 : pieces_in(next_link);
    for (uint mine = 0; theirs != 0 && mine < max(pieces_in(link), 1); ++mine) {
        Face here = face_of(brick, link, mine, 3 + axis);
        for (uint other = 0; here.cells != 0 && other < theirs; ++other) {
            Face there = face_of(next, next_link, other, axis);
            if (here.material == there.material && (here.cells & there.cells) != 0) unite(here.id, there.id);
            here.cells &= ~there.cells;
        }
    }
}
