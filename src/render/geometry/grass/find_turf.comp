#version 460
// Each invocation looks down one column for its ground, through trees and gases. If the cells there are
// as they were, it only takes off what planting and trampling have added to its texel.
#include "render/geometry/grass/grass_map.glsl"
#include "voxel/cells.glsl"
#include "voxel/versions.glsl"

bool is_ground(uint cell) {
    uint material = cell & kMaterialBits;
    return material != 7 && material != 8 && look_of(material).surface >> 24 != 3;
}
#define TRACE_ACCEPTS(cell) is_ground(cell)
#include "voxel/query/trace.glsl"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    ivec3 top = ivec3(GRASS_MAP.origin.xz + at, args.world.max.y).xzy;
    uint index = at.x + at.y * GRASS_MAP.edge;
    if (!has_column_changed(top.xz >> 6, args.since, 1)) {
        Pairs(GRASS_MAP.texels).at[index].y &= (1u << kTexelTileShift) - 1;
        return;
    }
    uvec2 turf_texel = uvec2(kNoTurf, 0);
    TraceHit hit;
    if (trace(top, vec3(0.5), vec3(0, -1, 0), 0, kFar, hit) && !is_filled(hit.cell + ivec3(0, 1, 0))) {
        uint cell = cell_in(hit.entry, hit.cell), color = look_of(cell).color;
        turf_texel.x = hit.cell.y + 1 - GRASS_MAP.origin.y;
        if ((cell & kMaterialBits) == kTurfMaterial && cell >> 24 != 0 &&
            cell >> 24 < kFirstFlowerCode + kFlowerKinds) {
            turf_texel.y = cell >> 24 | ((color >> 3 & 31) << 10 | (color >> 11 & 31) << 5 | color >> 19 & 31)
                                            << kTexelColorShift;
        }
    }
    Pairs(GRASS_MAP.texels).at[index] = turf_texel;
}
