#version 460
// Lists the bricks for freeze.comp: those that the tick has changed, or for a thaw all that are stored.
#include "sim/tick.glsl"
layout(local_size_x = kBitmapGroup) in;
#include "sim/schedule/list_bricks.glsl"

void main() {
    uint word = group_index() * kBitmapGroup + gl_LocalInvocationID.x, bits = 0;
    if (word < args.plane_words && !is_stalled() && !has_flag(kThaw)) bits = Words(STATE.dirty).at[word];
    if (word < args.plane_words && !is_stalled() && has_flag(kThaw) && TABLE(kAnyWaitAt) != 0) {
        for (int x = 0; x < 32; ++x) {
            ivec3 coord = first_coord_in(word) + ivec3(x, 0, 0);
            if (has_brick(coord) && is_stored(entry_at(brick_of(coord)))) bits |= 1u << x;
        }
    }
    list_bricks(word, bits, 0, args.items, 1);
}
