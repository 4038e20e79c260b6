// Every change to cells, other than a tick, is a *source* between this file and edit_end.glsl:
//
//     #include "voxel/edit/edit_begin.glsl"
//     SOURCE_STRUCT(MySource)                 // makes SOURCE name the struct that the host passed
//     uint source_cell(ivec3 cell) { ... }    // a cell value, or kNoCell
//     uint source_brick(ivec3 low) { ... }    // the one value of the 8x8x8 cells, kNoCell or kMixed
//     #include "voxel/edit/edit_end.glsl"
//
// Coordinates count from the edit's origin. kMixed is always a right answer, but it reserves a slot for the
// brick; scan_brick(low) gives the exact answer by trying the cells.
#include "gpu/kernel.glsl"
#include "voxel/edit/edit_args.h"

layout(local_size_x = kEditGroup) in;
layout(push_constant, scalar) uniform Push { EditArgs args; };
#include "voxel/upkeep.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer ParamsRef { EditParams at; };
#define EDIT ParamsRef(args.params).at

#define SOURCE_STRUCT(Type) \
    layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer SourceRef { Type at; };
#define SOURCE SourceRef(args.params).at

shared uint tally[kTallyCount];

bool touches(uint cell) { return (EDIT.touches.words[cell >> 5 & 7] >> (cell & 31) & 1) != 0; }

uint source_cell(ivec3 cell);

uint scan_brick(ivec3 low) {
    uint first = kMixed;
    for (uint i = 0; i < 512; ++i) {
        // Going by a large odd stride meets a difference sooner than going in order.
        uint at = i * 511 * 293 & 511;
        uint value = source_cell(low + ivec3(at & 7, at >> 3 & 7, at >> 6));
        if (i > 0 && value != first) return kMixed;
        first = value;
    }
    return first;
}
