// The flow that carries gases: the wind, plus eddies. It is a pure function of place and tick, so it needs no
// storage. Speeds are the chance, in 256ths, that a gas crosses its block.
#ifndef SCREE_SIM_GAS_FLOW_H
#define SCREE_SIM_GAS_FLOW_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

/// The speed of a wind of one cell a second. A cell is on the upwind side of its block in about half of the
/// ticks, and a lone one drifts at four fifths of the wind.
SCREE_CONSTANT int kWindUnit = 6;
/// The speed with which a moving gas also wanders to each side.
SCREE_CONSTANT int kGasDiffusion = 8;
/// A gas whose state has counted down to this has met a ceiling, or a floor if it is heavy.
SCREE_CONSTANT uint kBlockedGasState = 12;

/// From -256 to 256, with a period of 1,024.
SCREE_FUNCTION int triangle_wave(uint phase) {
    const int centered = int(phase & 1023U) - 512;
    return (centered < 0 ? -centered : centered) - 256;
}

/// Two octaves of shear waves. No component varies along its own axis, so the field has no divergence, as
/// curl noise has none. The waves sink, so that no rising gas keeps pace with one and is carried off.
SCREE_FUNCTION ivec3 gas_eddies(ivec3 cell, uint tick, ivec3 wind) {
    const uint x = uint(cell.x);
    const uint y = uint(cell.y);
    const uint z = uint(cell.z);
    const int gusts = 80 + ((wind.x < 0 ? -wind.x : wind.x) + (wind.z < 0 ? -wind.z : wind.z)) / 2;
    ivec3 eddies = cell;
    eddies.x = (triangle_wave(y * 23U + z * 9U + tick * 4U) + triangle_wave(y * 47U - z * 19U + tick * 7U)) *
               gusts / 512;
    eddies.y =
        (triangle_wave(x * 41U + z * 23U + tick * 29U) + triangle_wave(z * 67U - x * 29U - tick * 37U)) *
        gusts / 512;
    eddies.z = (triangle_wave(y * 19U - x * 7U + tick * 6U) + triangle_wave(y * 53U + x * 17U + tick * 5U)) *
               gusts / 512;
    return eddies;
}

/// How many of 16 chances to rise a light gas lets pass. A level wind holds it down, so that flames lick
/// along the ground.
SCREE_FUNCTION uint gas_hesitation(ivec3 eddies, ivec3 wind) {
    const int level = (wind.x < 0 ? -wind.x : wind.x) + (wind.z < 0 ? -wind.z : wind.z);
    const int skipped = 5 + (level < 110 ? level : 110) / 20 - (eddies.y + wind.y) / 16;
    return uint(skipped < 1 ? 1 : skipped > 14 ? 14 : skipped);
}

SCREE_SHARED_END

#endif
