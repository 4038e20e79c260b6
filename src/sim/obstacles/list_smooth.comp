#version 460
// Lists the bricks of smooth terrain that the tick may look at: those next to a brick that is awake, wet or
// held, and next to one that is not air. Leaving out the others changes no result. An invocation takes one
// word of the planes.
#include "sim/tick.glsl"
#include "sim/obstacles/obstacles.glsl"
layout(local_size_x = kBitmapGroup) in;

uint active_in(uint word) {
    uint bits = Words(STATE.dirty).at[word] | PLANE(kStalePlane, word) | PLANE(kWetPlane, word) |
                PLANE(kHeldPlane, word);
    for (uint shift = 0; shift < 8; ++shift) bits |= PLANE(shift, word);
    return bits;
}

uint near_activity(ivec3 first) {
    uint bits = 0;
    for (int i = 0; i < 9; ++i) {
        ivec3 row = first + ivec3(0, i % 3 - 1, i / 3 - 1);
        uint word = coord_word(row), own = active_in(word);
        bits |= own | own << 1 | own >> 1;
        if (row.x > 0) bits |= active_in(word - 1) >> 31;
        if (row.x + 32 < coord_counts().x) bits |= active_in(word + 1) << 31;
    }
    return bits;
}

bool near_cells(ivec3 coord) {
    for (int i = 0; i < 27; ++i) {
        ivec3 other = coord + ivec3(i % 3, i / 3 % 3, i / 9) - 1;
        uint entry = has_brick(other) ? entry_at(brick_of(other)) : 0;
        if (is_held(other) || is_stored(entry) || entry != 0 && rule_of(entry) != kWallRule) return true;
    }
    return false;
}

void main() {
    uint word = group_index() * kBitmapGroup + gl_LocalInvocationID.x;
    if (is_stalled() || word >= args.plane_words) return;
    ivec3 first = first_coord_in(word), low = coord_of(EXTRAS.smooth_min), high = coord_of(EXTRAS.smooth_max);
    if (!in_box(first, low - ivec3(31, 0, 0), high)) return;
    for (uint bits = has_flag(kNoSleep) ? ~0u : near_activity(first); bits != 0; bits &= bits - 1) {
        ivec3 coord = first + ivec3(findLSB(bits), 0, 0);
        if (in_box(coord, low, high) && smooth_entries(EXTRAS.smooth_tables, brick_of(coord)) != uvec2(0) &&
            near_cells(coord))
            cover_brick(coord, 0, false);
    }
}
