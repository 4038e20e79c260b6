#version 460
// Leaves the simulation's activity in list 0: as its count, the tasks that are awake under any shift, and as
// its first word, whether liquid is left to level. An invocation takes one word of the planes.
#include "sim/tick.glsl"
layout(local_size_x = kBitmapGroup) in;

void main() {
    uint word = group_index() * kBitmapGroup + gl_LocalInvocationID.x;
    if (word == 0) STATE.lists[0].groups.x = TABLE(kUnlevelAt);
    if (word >= args.plane_words) return;
    uint awake = PLANE(kHeldPlane, word);
    UNROLL(shift, 8) awake |= PLANE(shift, word);
    if (awake != 0) atomicAdd(STATE.lists[0].count, bitCount(awake));
}
