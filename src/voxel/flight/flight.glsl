// The list of flying cells, for a kernel that has included upkeep.glsl.
#ifndef SCREE_VOXEL_FLIGHT_GLSL
#define SCREE_VOXEL_FLIGHT_GLSL

#include "voxel/flight/flight_args.h"

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer Flyers { PackedFlyer at[]; };

// The caller must know that there is room; see FlyingCells::limit.
void throw_cell(PackedFlyer flyer) {
    Flyers(STATE.flight).at[atomicAdd(STATE.status.flying_cells, 1)] = flyer;
}

#endif
