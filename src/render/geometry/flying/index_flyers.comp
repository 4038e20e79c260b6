#version 460
// Enters the flying cells into a cleared structure; see flying_args.h. The invocations share them out, and
// write only with atomics. What a ray finds does not depend on their order.
#include "gpu/kernel.glsl"
#include "render/visibility/rays.h"
#include "voxel/flight/flight_args.h"

layout(local_size_x = kFlightGroup) in;
layout(push_constant, scalar) uniform Push { LayerArgs args; };
#include "voxel/cells.glsl"
#include "render/geometry/flying/flying_index.glsl"

// A gas flies for a single tick, and would flash as a solid cube.
bool is_gas(uint value) {
    return max(look_of(value).surface, look_of(value & kMaterialBits).surface) >> 24 == 3;
}

bool falls_fast(PackedFlyer flyer) {
    return -flyer.velocity.y > max(kFlightUnit / 2, max(abs(flyer.velocity.x), abs(flyer.velocity.z)));
}

uint drop_shape(PackedFlyer flyer) {
    uvec3 quarters = uvec3(flyer.fraction) >> uvec3(8, 18, 28) & 3u;
    ivec3 speeds = abs(flyer.velocity);
    uint axis = speeds.y >= max(speeds.x, speeds.z) ? 1 : speeds.x >= speeds.z ? 0 : 2;
    return quarters.x | quarters.y << 2 | quarters.z << 4 | axis + 1 << 6;
}

void insert(uint owner, ivec3 cell, uint value) {
    UNROLL(level, kFlyingLevels) {
        uint bit = bit_of(cell, level);
        if (!is_set(bit)) atomicOr(BITMAPS.at[bit >> 5], 1u << (bit & 31));
    }
    uint mask = INDEX.table_mask, slot = hash_cell(cell, 0) & mask;
    for (bool placed = false; !placed; slot = slot + 1 & mask) {
        uint old = atomicCompSwap(TABLE.at[2 * slot], 0, owner);
        placed = old == 0 || cell_of_owner(old) == cell;
        if (placed) atomicMax(TABLE.at[2 * slot + 1], value);
    }
}

void extend(inout FlyingBox box, ivec3 cell, uint height) {
    box.above_min = max(box.above_min, cell + ivec3(1, height, 1) - args.world.min);
    box.below_max = max(box.below_max, args.world.max - cell);
}

// The index begins with its boxes, of six words each. Most invocations find them large enough already.
void merge(uint number, FlyingBox box) {
    Words corners = Words(args.data + 24 * number);
    UNROLL(i, 6) {
        uint own = i < 3 ? box.above_min[i % 3] : box.below_max[i % 3];
        if (own > corners.at[i]) atomicMax(corners.at[i], own);
    }
}

void main() {
    uint count = min(STATE.status.flying_cells, INDEX.table_mask / kStreakCells);
    FlyingBox all_flyers = FlyingBox(ivec3(0), ivec3(0)), cubes = all_flyers;
    for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * kFlightGroup) {
        PackedFlyer flyer = FlyerList(STATE.flight).at[i];
        if (!in_world(flyer.cell) || is_gas(flyer.value)) continue;
        bool is_drop = phase_in_look(flyer.value) == kLiquidPhase, is_streak = is_drop && falls_fast(flyer);
        uint shape = is_drop ? drop_shape(flyer) : kCubeShape, cells = is_streak ? kStreakCells : 1;
        for (uint above = 0; above < cells; ++above) {
            if (above > 0 && is_filled(flyer.cell + ivec3(0, above, 0))) break;
            insert(owner_for(i, above), flyer.cell + ivec3(0, above, 0),
                   flyer.value & 0xffffffu | (is_streak ? shape & 0x33u | above << 2 : shape) << 24);
        }
        extend(all_flyers, flyer.cell, cells);
        if (!is_drop) extend(cubes, flyer.cell, 1);
    }
    merge(0, all_flyers);
    merge(1, cubes);
}
