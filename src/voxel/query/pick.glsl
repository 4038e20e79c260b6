// Casts a PackedRay against a set of materials. The includer defines PICK_HITS as a MaterialBits.
#ifndef SCREE_VOXEL_PICK_GLSL
#define SCREE_VOXEL_PICK_GLSL

bool is_picked(uint cell) { return (PICK_HITS.words[cell >> 5 & 7] >> (cell & 31) & 1) != 0; }
#define TRACE_ACCEPTS is_picked
#include "voxel/query/trace.glsl"

PackedHit pick(PackedRay ray) {
    TraceHit hit;
    if (!trace(ray.cell, ray.offset, ray.direction, 0, ray.limit, hit))
        return PackedHit(ivec3(0), ivec3(0), 0, 0);
    return PackedHit(hit.cell, hit.normal, hit.t, cell_in(hit.entry, hit.cell));
}

#endif
