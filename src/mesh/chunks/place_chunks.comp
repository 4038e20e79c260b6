#version 460
// A bump allocator for chunk meshes. One workgroup assigns buffer ranges to the counted chunks, in index
// order, and lists them to be written. Stale chunks go after all that is in use. When that passes the end of
// the buffers, all chunks start again from the beginning, which drops the outdated meshes. Each invocation
// owns a run of chunks.
#include "mesh/chunks/upkeep.glsl"

// Faces, vertices, and chunks that have any.
shared uvec3 stale_sums[kUpkeepGroup], all_sums[kUpkeepGroup];

uvec3 add(uvec3 a, uvec3 b) { return a + min(b, 0x80000000u - a); }

uvec3 size_of(uint chunk) {
    ChunkSpan span = SPAN(chunk);
    return uvec3(span.faces, span.vertices, min(span.faces, 1));
}

bool fits(uvec3 end) { return end.x <= args.room.faces && end.y <= args.room.vertices; }

// An inclusive prefix sum over the workgroup.
void accumulate(uint id, uvec3 stale, uvec3 all) {
    for (uint reach = 1; reach <= kUpkeepGroup; reach *= 2) {
        stale_sums[id] = stale;
        all_sums[id] = all;
        barrier();
        if (id >= reach) {
            stale = add(stale, stale_sums[id - reach]);
            all = add(all, all_sums[id - reach]);
        }
        barrier();
    }
}

void main() {
    if (STATUS.stale == 0) return;
    uint id = gl_LocalInvocationID.x;
    uint run = (args.end - args.first + kUpkeepGroup - 1) / kUpkeepGroup;
    uint first = args.first + id * run;
    uint end = min(first + run, args.end);
    uvec3 start = uvec3(STATUS.used.faces, STATUS.used.vertices, 0);

    uvec3 stale = uvec3(0), all = uvec3(0);
    for (uint chunk = first; chunk < end; ++chunk) {
        uvec3 size = size_of(chunk);
        all = add(all, size);
        stale = add(stale, is_stale(chunk) ? size : uvec3(0));
    }
    accumulate(id, stale, all);

    uvec3 needed = all_sums[kUpkeepGroup - 1];
    uvec3 used = add(start, stale_sums[kUpkeepGroup - 1]);
    uvec3 next = start + stale_sums[id] - stale;
    bool restarts = !fits(used);
    if (restarts) {
        used = fits(needed) ? needed : start;
        next = all_sums[id] - all;
    }
    bool full = restarts && !fits(needed);
    if (id == 0) {
        STATUS.needed = MeshSize(needed.x, needed.y);
        STATUS.used = MeshSize(used.x, used.y);
        STATUS.full = uint(full);
        CHUNKS.work = WorkList(groups_for(used.z), used.z);
    }
    for (uint chunk = first; chunk < end && !full; ++chunk) {
        if (!restarts && !is_stale(chunk)) continue;
        uvec3 size = size_of(chunk);
        ChunkSpan span = ChunkSpan(size.x, size.y, next.x, next.y);
        SPAN(chunk) = span;
        Spans(args.placed).at[chunk] = span;
        Words(args.meshed).at[chunk] = Words(args.versions).at[chunk];
        if (size.z != 0) Words(CHUNKS.list).at[next.z] = chunk;
        next += size;
    }
}
