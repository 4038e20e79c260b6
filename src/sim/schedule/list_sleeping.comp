#version 460
// Lists the touched bricks whose tasks have gone to sleep, so that those that are uniform can give up their
// slots. An invocation owns one word of the touched plane.
#include "sim/tick.glsl"
layout(local_size_x = kBitmapGroup) in;
#include "sim/schedule/list_bricks.glsl"

uint gather_word(uint word) {
    uint touched = PLANE(kTouchedPlane, word);
    if (touched == 0) return 0;
    uint awake = Words(STATE.dirty).at[word];
    UNROLL(shift, 8) awake |= PLANE(shift, word);
    PLANE(kTouchedPlane, word) = touched & awake;
    return touched & ~awake;
}

void main() {
    uint word = group_index() * kBitmapGroup + gl_LocalInvocationID.x;
    list_bricks(word, word < args.plane_words && !is_stalled() ? gather_word(word) : 0, 0, args.items, 1);
}
