#version 460
// Copies flying cells to or from the host. The invocations share them out, so a dispatch of any size takes
// all.
#include "gpu/kernel.glsl"
#include "voxel/flight/flight_args.h"

layout(local_size_x = kFlightGroup) in;
layout(push_constant, scalar) uniform Push { FlightCopyArgs args; };
#include "voxel/upkeep.glsl"
#include "voxel/flight/flight.glsl"

void main() {
    if (is_stalled()) return;
    uint first = gl_GlobalInvocationID.x, stride = gl_NumWorkGroups.x * kFlightGroup;
    Flyers host = Flyers(args.host);
    if (args.mode == kClearFlyers) {
        STATE.status.flying_cells = 0;
    } else if (args.mode == kAddFlyers) {
        for (uint i = first; i < args.count; i += stride) throw_cell(host.at[1 + i]);
    } else {
        uint count = STATE.status.flying_cells;
        if (first == 0) host.at[0].value = count;
        for (uint i = first; i < count; i += stride) host.at[1 + i] = Flyers(STATE.flight).at[i];
    }
}
