#version 460
// Each invocation owns one mask word of one slot, and sets the bits of its see-through cells.
#include "gpu/kernel.glsl"
#include "mesh/quads/quad_args.h"

layout(local_size_x = kSeeThroughGroup) in;
layout(push_constant, scalar) uniform Push { SeeThroughArgs args; };
#include "mesh/quads/see_through.glsl"

void main() {
    uint index = group_index() * kSeeThroughGroup + gl_LocalInvocationID.x;
    if (index / kMaskWords >= STATE.slot_count) return;
    Quads rows = Quads(slot_address(index / kMaskWords));
    ivec3 low = mask_word_corner(index);
    uint bits = 0;
    uint last = 0;
    bool clear = false;
    for (int row = 0; row < 8; ++row) {
        uvec4 cells = rows.at[index_in_brick(low + ivec3(0, row >> 2, row & 3)) / 4];
        UNROLL(x, 4) {
            if (cells[x] != last && cells[x] != 0) {
                last = cells[x];
                clear = is_see_through(last);
            }
            if (clear && cells[x] != 0) bits |= 1u << 4 * row + x;
        }
    }
    Words(args.masks).at[index] = bits;
}
