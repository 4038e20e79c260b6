#version 460
// A bump allocator for chunk meshes. It assigns buffer ranges to the counted chunks, in index order, and
// lists them to be written. Stale chunks go after all that is in use. When that passes the end of the
// buffers, all chunks start again from the beginning, which drops the outdated meshes.
//
// A workgroup owns a run of chunks. A first pass sums each run, and the second, with `args.places`, places
// them.
#include "mesh/chunks/upkeep.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer RunSumsRef { RunSums at[]; };
#define RUN(index) RunSumsRef(args.runs).at[index]

// Faces, vertices, and chunks that have any.
shared uvec3 sums[kUpkeepGroup];

uvec3 add(uvec3 a, uvec3 b) { return a + min(b, 0x80000000u - a); }

uvec3 size_of(uint chunk) {
    ChunkSpan span = SPAN(chunk);
    return uvec3(span.faces, span.vertices, min(span.faces, 1));
}

bool fits(uvec3 end) { return end.x <= args.room.faces && end.y <= args.room.vertices; }

// Gives the sum over the workgroup, and that over the invocations `before` this one.
uvec3 accumulate(uvec3 own, out uvec3 before) {
    uint id = gl_LocalInvocationID.x;
    barrier();
    for (uint reach = 1; reach < kUpkeepGroup; reach *= 4) {
        sums[id] = own;
        barrier();
        UNROLL(i, 3) own = add(own, id >= (i + 1) * reach ? sums[id - (i + 1) * reach] : uvec3(0));
        barrier();
    }
    sums[id] = own;
    barrier();
    before = id == 0 ? uvec3(0) : sums[id - 1];
    return sums[kUpkeepGroup - 1];
}

void main() {
    if (STATUS.stale == 0) return;
    uint id = gl_LocalInvocationID.x, run = gl_WorkGroupID.x, chunk = args.first + run * kUpkeepGroup + id;
    uvec3 size = chunk < args.end ? size_of(chunk) : uvec3(0), before;
    bool is_chosen = chunk < args.end && is_stale(chunk);
    if (args.places == 0) {
        uvec3 all = accumulate(size, before), stale = accumulate(size * uint(is_chosen), before);
        if (id == 0) RUN(run) = RunSums(all, stale, STATUS.used);
        return;
    }

    uvec3 start = uvec3(RUN(run).used.faces, RUN(run).used.vertices, 0);
    uvec3 all = uvec3(0), stale = uvec3(0), earlier_all = uvec3(0), earlier_stale = uvec3(0);
    for (uint other = id; other < gl_NumWorkGroups.x; other += kUpkeepGroup) {
        all = add(all, RUN(other).all);
        stale = add(stale, RUN(other).stale);
        if (other >= run) continue;
        earlier_all = all;
        earlier_stale = stale;
    }
    uvec3 needed = accumulate(all, before), used = add(start, accumulate(stale, before));
    bool restarts = !fits(used), full = restarts && !fits(needed);
    if (restarts) used = full ? start : needed;
    if (chunk == args.first) {
        STATUS.needed = MeshSize(needed.x, needed.y);
        STATUS.used = MeshSize(used.x, used.y);
        STATUS.full = uint(full);
        CHUNKS.work = WorkList(groups_for(used.z), used.z);
    }

    is_chosen = !full && chunk < args.end && (restarts || is_chosen);
    uvec3 next = restarts ? uvec3(0) : start;
    next += accumulate(restarts ? earlier_all : earlier_stale, before);
    accumulate(size * uint(is_chosen), before);
    next += before;
    if (!is_chosen) return;
    SPAN(chunk) = Spans(args.placed).at[chunk] = ChunkSpan(size.x, size.y, next.x, next.y);
    Words(args.meshed).at[chunk] = Words(args.versions).at[chunk];
    if (size.z != 0) Words(CHUNKS.list).at[next.z] = chunk;
}
