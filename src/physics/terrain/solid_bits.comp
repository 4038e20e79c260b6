#version 460
// Each invocation climbs one column of a tile, and writes only that column's bits. Those that mark a
// tile as filled all write the same value.
#include "gpu/kernel.glsl"
#include "physics/terrain/tile_args.h"

layout(local_size_x = kTileGroup) in;
layout(push_constant, scalar) uniform Push { TileArgs args; };
#include "voxel/cells.glsl"
#include "voxel/flow/flow.glsl"

const uint kSolid = 0, kPowder = 1, kLiquid = 2, kGas = 3;

uint phase_of(uint cell) {
    return cell == 0 ? kGas : Looks(STATE.looks).at[cell & kMaterialBits].surface >> 24;
}

// For each phase but gas, a bit for each cell of a column, from `first` up. The world has a floor and no
// roof.
uvec3 phases_in(ivec3 first, int count) {
    int from = clamp(args.world.min.y - first.y, 0, count);
    int to = clamp(args.world.max.y - first.y, 0, count);
    uvec3 bits = uvec3((1u << from) - 1, 0, 0);
    for (int i = from; i < to;) {
        ivec3 cell = first + ivec3(0, i, 0);
        uint entry = entry_at(cell >> 3);
        int run = is_stored(entry) ? 1 : min(8 - (cell.y & 7), to - i);
        bits |= uvec3(equal(uvec3(phase_of(cell_in(entry, cell))), uvec3(kSolid, kPowder, kLiquid))) *
                ((1u << run) - 1 << i);
        i += run;
    }
    return bits;
}

// See kTileCellBits. A few cells are enough to tell the liquid.
int block_number(ivec3 first, int which) {
    if (which < 3) return block_velocity(first)[which] / (kFlowOne / kCurrentsPerCell);
    uint liquid = 0;
    UNROLL(i, 4) {
        ivec3 cell = first + ivec3(2 * (i & 1) + 1 - (i >> 1), i & 2, 2 - 2 * (i & 1));
        uint value = in_world(cell) ? cell_at(cell) : 0;
        if (phase_of(value) == kLiquid) liquid = value & kMaterialBits;
    }
    uint entry = flow_entry(first >> 3);
    return int(liquid) | (entry != 0 && (HEADER(entry, kCalmWord) & kEnclosed) != 0 ? kEnclosedLiquid : 0);
}

void main() {
    uint index = group_index() * kTileGroup + gl_LocalInvocationID.x;
    uint tile = index / kTileColumns;
    if (tile >= args.count) return;
    uint column = index % kTileColumns;
    Words corner = Words(args.tiles + tile * 12);
    ivec3 first =
        ivec3(corner.at[0] + column % kTileSpan, corner.at[1], corner.at[2] + column / kTileSpan) - 1;

    const uint kAll = (1u << kTileSpan) - 1;
    uvec2 result = uvec2(kAll, 0);
    if (in_world(ivec3(first.x, args.world.min.y, first.z))) {
        uvec3 bits = phases_in(first, kTileSpan) << kSettledDepth;
        if ((bits.y >> kSettledDepth & 1) != 0)
            bits |= phases_in(first - ivec3(0, kSettledDepth, 0), kSettledDepth);
        uint loose = ~(bits.x | bits.y);
        UNROLL(i, kSettledDepth) loose |= loose << 1 & bits.y;
        result = uvec2(~loose, bits.z | bits.y & ~loose) >> kSettledDepth & kAll;
    }
    ivec2 within = ivec2(column % kTileSpan, column / kTileSpan) - 1;
    if (all(lessThan(uvec2(within), uvec2(kTileCells))) && (STATE.flow != 0 || (within.y & 3) == 3))
        result.y |=
            block_number(ivec3(first.x & ~3, first.y + 1 + 4 * (within.x & 3), first.z & ~3), within.y & 3)
            << kTileSpan;
    Pairs(args.columns).at[index] = result;
    if (result != uvec2(0)) Words(args.filled).at[tile] = 1;
}
