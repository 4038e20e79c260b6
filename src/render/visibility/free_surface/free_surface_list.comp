#version 460
// An invocation takes one entry of the flow field's table, and gives its brick a SurfaceBrick if it may have
// liquid. There is room for `args.list` of them. One that finds none is drawn as cubes.
#include "render/visibility/free_surface/surface_brick.h"
#define LAYER_GROUP kSurfaceGroup
#include "render/geometry/layer.glsl"
#include "render/lighting/materials/media.glsl"
#include "render/visibility/free_surface/surface_bricks.glsl"

uint list_brick(uint entry) {
    ivec3 brick;
    UNROLL(axis, 3) brick[axis] = HEADER(entry, kBrickWord + axis);
    uint cells = entry_at(brick);
    if (!is_stored(cells) && phase_in_look(cells) != kLiquidPhase) return 0;
    uint place = atomicAdd(SURFACE_BRICKS.count, 1);
    if (place >= args.list) return 0;
    SURFACE_BRICKS.at[place].brick = brick;
    return place + 1;
}

void main() {
    uint index = group_index() * kSurfaceGroup + gl_LocalInvocationID.x;
    ivec3 size = args.world.period >> 3;
    if (index >= size.x * size.y * size.z) return;
    uint entry = STATE.flow != 0 ? Words(STATE.flow).at[index] : 0;
    SURFACE_NUMBER(index) = entry != 0 ? list_brick(entry) : 0;
}
