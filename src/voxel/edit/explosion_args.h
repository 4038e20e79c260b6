#ifndef SCREE_VOXEL_EXPLOSION_ARGS_H
#define SCREE_VOXEL_EXPLOSION_ARGS_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

/// An explosion's lengths are in this fraction of a cell.
SCREE_CONSTANT int kBlastUnit = 16;

/// What a blast makes of one material. Each is a cell value, or 0 where the material has no such fate.
struct BlastFate {
    uint lit;
    uint debris;
};

struct ExplosionSource {
    Address fates;  ///< A BlastFate for each material id.
    ivec3 center;
    int radius;
    int lump_shift;  ///< The crater's lumps are 1 << lump_shift cells across.
    uint salt;
    uint fire;  ///< Cell values: air in a world that lacks the material.
    uint smoke;
};
SCREE_CHECK_SIZE(ExplosionSource, 40)

SCREE_SHARED_END

#endif
