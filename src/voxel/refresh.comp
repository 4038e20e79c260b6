#version 460
// Brings the pyramid up to date with the masks of dirty bricks. A workgroup owns a node of 64 cells across
// and that node's bit in the top level; each invocation owns one child, of 2x2x2 bricks.
#include "gpu/kernel.glsl"
#include "voxel/layout.h"

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;
layout(push_constant, scalar) uniform Push { RefreshArgs args; };
#include "voxel/upkeep.glsl"

shared uint flips[2];

// The occupancy of a brick's eight 4x4x4 parts, as bits of its node's mask word (see mask_bit): x steps by 1,
// z by 4 and y by 16, so a full brick is 0x330033.
uint filled_parts(uint entry) {
    uint parts = 0, slot = is_stored(entry) ? slot_of(entry) : 0;
    UNROLL(i, 4) {
        uvec4 words = Quads(args.world.masks).at[slot * 4 + i];
        parts |= (min(words.x | words.y, 1u) | min(words.z | words.w, 1u) << 16) << (i & 1) + 4 * (i >> 1);
    }
    return is_stored(entry) ? parts : entry == 0 ? 0 : 0x330033u;
}

// Nodes are addressed toroidally, like the table. This finds the coordinate of the world's brick that wraps
// to `brick`.
ivec3 coord_at(ivec3 brick) { return (brick - lowest_brick() & (args.world.period >> 3) - 1) + 1; }

// Returns whether the child became empty or stopped being so. Its loops have no branches, so that their loads
// are in flight together.
bool refresh_child(ivec3 low_cell) {
    uint entries[8];
    uint dirty = 0;
    Words bitmap = Words(STATE.dirty);
    UNROLL(i, 8) {
        ivec3 coord = coord_at((low_cell >> 3) + corner(i));
        uint inside = uint(has_brick(coord));
        dirty |= (bitmap.at[inside * coord_word(coord)] >> (coord.x & 31) & inside) << i;
    }
    if (dirty == 0) return false;
    // An edit (first_cell != 0) updates its bricks' versions itself, because the dirty bits also cover
    // earlier edits.
    uint unversioned = args.first_cell == 0 && STATE.versions != 0 ? dirty : 0;
    for (; unversioned != 0; unversioned &= unversioned - 1) {
        bump_versions(coord_at((low_cell >> 3) + corner(findLSB(unversioned))));
    }
    UNROLL(i, 8) entries[i] = entry_at((low_cell >> 3) + corner(i));

    uint node = node_index(low_cell, 2);
    uvec2 before = Pairs(args.world.pyramid).at[node];
    uvec2 after = before;
    UNROLL(i, 8) {
        uint shift = 2 * corner(i).x + 8 * corner(i).z, stale = (dirty >> i & 1) * 0x330033u;
        after[corner(i).y] =
            after[corner(i).y] & ~(stale << shift) | filled_parts(entries[i] * (dirty >> i & 1)) << shift;
    }
    if (after != before) Pairs(args.world.pyramid).at[node] = after;
    return (after == uvec2(0)) != (before == uvec2(0));
}

void main() {
    ivec3 first = args.world.min;
    if (args.first_cell != 0) {
        Words given = Words(args.first_cell);
        first = ivec3(given.at[0], given.at[1], given.at[2]);
    }
    ivec3 low_cell = (first & ~63) + ivec3(gl_WorkGroupID) * 64;
    ivec3 child = ivec3(gl_LocalInvocationID);
    if (gl_LocalInvocationIndex < 2) flips[gl_LocalInvocationIndex] = 0;
    barrier();
    if (refresh_child(low_cell + child * 16)) atomicOr(flips[child.y >> 1], 1u << mask_bit(child));
    barrier();
    if (gl_LocalInvocationIndex != 0 || (flips[0] | flips[1]) == 0) return;

    uint node = node_index(low_cell, 4);
    uvec2 before = Pairs(args.world.pyramid).at[node];
    uvec2 after = before ^ uvec2(flips[0], flips[1]);
    Pairs(args.world.pyramid).at[node] = after;
    if ((after == uvec2(0)) != (before == uvec2(0))) {
        uint word = node_index(low_cell, 6) * 2 + (low_cell.y >> 7 & 1);
        atomicXor(Words(args.world.pyramid).at[word], 1u << mask_bit(low_cell >> 6));
    }
}
