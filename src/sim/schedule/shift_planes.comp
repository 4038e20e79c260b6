#version 460
// Shifts the brick bitmaps when an endless world's window moves, using the task list's item storage as
// scratch: one pass copies them out, and the kCommit pass writes them back shifted. An invocation owns one
// word of each. `args.shift` holds the move in regions, ten bits for each axis. The links and the wet plane
// are not shifted: every brick coordinate that was or will be wet is marked stale instead.
#include "sim/tick.glsl"
layout(local_size_x = kBitmapGroup) in;

#define KEPT(plane, word) Words(args.items).at[(plane) * args.plane_words + (word)]

ivec3 move;

// A mask in which bit i is set if low <= x + i < high.
uint bits_between(int x, int low, int high) {
    return uint((1ul << clamp(high - x, 0, 32)) - 1 & ~((1ul << clamp(low - x, 0, 32)) - 1));
}
uint bits_in(ivec3 first, ivec3 low, ivec3 high) {
    return in_box(ivec3(low.x, first.yz), low, ivec3(low.x + 1, high.yz))
               ? bits_between(first.x, low.x, high.x)
               : 0;
}

uint moved(uint plane, ivec3 first) {
    uint bits = 0;
    UNROLL(i, 4) {
        ivec3 from = first + move + ivec3(8 * i, 0, 0);
        if (in_box(from, ivec3(0), coord_counts()))
            bits |= (KEPT(plane, coord_word(from)) >> (from.x & 31) & 255) << 8 * i;
    }
    return bits;
}

void main() {
    uint word = group_index() * kBitmapGroup + gl_LocalInvocationID.x;
    if (word >= args.plane_words) return;
    Words dirty = Words(STATE.dirty), tables = Words(args.tables), items = Words(args.items);
    uint planes = kPlanesAt + word;
    if (!has_flag(kCommit)) {
        for (uint plane = 0; plane < kPlaneCount; ++plane)
            items.at[plane * args.plane_words + word] = PLANE(plane, word);
        items.at[kPlaneCount * args.plane_words + word] = dirty.at[word];
        return;
    }
    move = (ivec3(args.shift) << ivec3(2, 12, 22) >> 22) * 8;
    ivec3 first = first_coord_in(word), end = brick_counts() + 1;
    uint tasks = bits_in(first, ivec3(0), end), bricks = bits_in(first, ivec3(1), end);
    // Bricks that were or are at a side that has moved may now behave otherwise. Those that come in are
    // written later.
    ivec3 rim = ivec3(notEqual(move, ivec3(0))), low = 1 + max(-move, 0), high = end - max(move, 0);
    uint fresh = 0;
    for (uint bits = bits_in(first, low, high) & ~bits_in(first, low + rim, high - rim); bits != 0;
         bits &= bits - 1) {
        uint entry = entry_at(brick_of(first + ivec3(findLSB(bits), 0, 0)));
        if (is_stored(entry) || entry != 0 && rule_of(entry) != kWallRule) fresh |= 1u << findLSB(bits);
    }
    for (uint plane = 0; plane < kStalePlane; ++plane) {
        tables.at[planes + plane * args.plane_words] = moved(plane, first) & (plane < 8 ? tasks : bricks);
    }
    tables.at[planes + kStalePlane * args.plane_words] =
        (moved(kStalePlane, first) | moved(kWetPlane, first) | KEPT(kWetPlane, word)) & bricks;
    dirty.at[word] = moved(kPlaneCount, first) & bricks | fresh;
}
