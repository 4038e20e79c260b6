#version 460
// Each invocation lists its own chunk if that has changed since it was written. The list's order does not
// matter.
#include "mesh/chunks/upkeep.glsl"

void main() {
    uint chunk = group_index() * kUpkeepGroup + gl_LocalInvocationID.x;
    if (chunk >= args.end || !is_stale(chunk)) return;
    uint index = atomicAdd(CHUNKS.work.count, 1);
    Words(CHUNKS.list).at[index] = chunk;
    uvec3 groups = groups_for(index + 1);
    if (index < kListRow) atomicMax(CHUNKS.work.groups.x, groups.x);
    if (index % kListRow == 0) atomicMax(CHUNKS.work.groups.y, groups.y);
}
