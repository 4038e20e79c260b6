// A *flying cell* has left the grid, and moves ballistically until it lands in it again. The list of them has
// no order: the kernels append to it in any, so nothing may depend on a cell's place in it.
#ifndef SCREE_VOXEL_FLIGHT_ARGS_H
#define SCREE_VOXEL_FLIGHT_ARGS_H

#include "voxel/layout.h"

SCREE_SHARED_BEGIN

/// Positions within a cell, and speeds in cells a tick, are in units of 1 / kFlightUnit.
SCREE_CONSTANT int kFlightBits = 10;
SCREE_CONSTANT int kFlightUnit = 1 << kFlightBits;
SCREE_CONSTANT int kFlightGravity = 22;
SCREE_CONSTANT int kMaxFlightSpeed = 8 * kFlightUnit - 1;
/// A drop that rises faster than this passes through liquid, and does not join it.
SCREE_CONSTANT int kPiercingSpeed = kFlightUnit * 9 / 8;
SCREE_CONSTANT uint kFlightGroup = 64;
SCREE_CONSTANT uint kCenterFraction = 512U | 512U << 10 | 512U << 20;

struct PackedFlyer {
    ivec3 cell;
    uint value;
    ivec3 velocity;
    uint fraction;  ///< Its position within `cell`: kFlightBits for each axis, from x up.
};
SCREE_CHECK_SIZE(PackedFlyer, 32)

struct FlightCopyArgs {
    WorldRef world;
    Address host;  ///< Flyers, after a first one whose `value` is their number.
    uint count;    ///< Of those that the host gives.
    uint mode;
};
SCREE_CONSTANT uint kReadFlyers = 0;
SCREE_CONSTANT uint kAddFlyers = 1;
SCREE_CONSTANT uint kClearFlyers = 2;

SCREE_SHARED_END

#endif
