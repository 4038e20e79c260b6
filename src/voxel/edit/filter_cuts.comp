#version 460
// Keeps only those bits of CutRecord::bearing that have a solid above them. It follows the change, since that
// may write the cell above at the same time. An invocation owns one word of one record.
#include "gpu/kernel.glsl"
#include "voxel/edit/cut_args.h"

layout(local_size_x = 16) in;
layout(push_constant, scalar) uniform Push { CutArgs args; };
#include "voxel/upkeep.glsl"

void main() {
    uint number = group_index(), word = gl_LocalInvocationID.x;
    if (number >= STATE.lists[kCutList].count) return;
    Words record = Words(args.cuts + kCutRecordsOffset + uint64_t(number) * 144);
    uint bearing = record.at[20 + word], kept = 0;
    if (bearing == 0) return;
    ivec3 first =
        ivec3(record.at[0], record.at[1], record.at[2]) * 8 + ivec3(0, (word >> 1) + 1, 4 * (word & 1));
    for (uint bits = bearing; bits != 0; bits &= bits - 1) {
        int bit = findLSB(bits);
        ivec3 above = first + ivec3(bit & 7, 0, bit >> 3);
        if (in_world(above) && phase_in_look(cell_at(above)) == kSolidPhase) kept |= 1u << bit;
    }
    record.at[20 + word] = kept;
}
