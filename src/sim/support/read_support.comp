#version 460
// Reads listed regions of 32³ cells for the search for support. A workgroup writes the SupportBrick of one
// brick, and each invocation climbs one column.
#include "gpu/kernel.glsl"
#include "voxel/query/query_args.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push { BrickListArgs args; };
#include "voxel/cells.glsl"

// Powder is settled unless a fluid lies this close under it, with only powder between.
const int kSettledDepth = 8;

shared uint words[32];

bool is_smooth(ivec3 cell) {
    return args.smooth_tables != 0 && in_smooth(smooth_entries(args.smooth_tables, cell >> 3), cell);
}

bool is_settled(ivec3 cell) {
    for (int depth = 0; depth < kSettledDepth; ++depth) {
        --cell.y;
        if (!in_world(cell) || is_smooth(cell)) return true;
        uint phase = phase_in_look(cell_at(cell));
        if (phase != kPowderPhase) return phase == kSolidPhase;
    }
    return true;
}

void main() {
    uint number = group_index(), lane = gl_LocalInvocationIndex;
    if (number >= 64 * args.count) return;
    if (lane < 32) words[lane] = 0;
    barrier();
    Words region = Words(args.list + number / 64 * 12);
    ivec3 brick =
        ivec3(region.at[0], region.at[1], region.at[2]) * 4 + (ivec3(number, number >> 2, number >> 4) & 3);
    uint entry = entry_at(brick);
    ivec3 cell = brick * 8 + ivec3(gl_LocalInvocationID.xzy);
    for (int y = entry != 0 || args.smooth_tables != 0 ? 0 : 8; y < 8; ++y, ++cell.y) {
        if (!in_world(cell)) continue;
        uint phase = phase_in_look(cell_in(entry, cell)), word = 2 * y + lane / 32;
        if (phase == kSolidPhase) atomicOr(words[word], 1u << lane % 32);
        if (is_smooth(cell) || phase == kPowderPhase && is_settled(cell))
            atomicOr(words[16 + word], 1u << lane % 32);
    }
    barrier();
    if (lane < 32) Words(args.result).at[32 * number + lane] = words[lane];
}
