// The rule of an explosion, which the GPU applies to the grid and the host to bodies.
#ifndef SCREE_VOXEL_EXPLOSION_ARGS_H
#define SCREE_VOXEL_EXPLOSION_ARGS_H

#include "core/hash.h"
#include "voxel/edit/edit_args.h"
#include "voxel/flight/flight_args.h"
#include "voxel/gas_push.h"

SCREE_SHARED_BEGIN

/// An explosion's lengths are in this fraction of a cell.
SCREE_CONSTANT int kBlastUnit = 16;

/// What a blast makes of one material. Each is a cell value, or 0 where the material has no such fate.
struct BlastFate {
    uint lit;
    uint debris;
    uint thrown;  ///< Not a cell: the chance, in 256ths, that one in the crater flies off as its debris, or
                  ///< else as itself.
    uint phase;   ///< A Phase.
};
SCREE_CONSTANT uint kBlastLiquid = 2;
SCREE_CONSTANT uint kBlastGas = 3;

struct ExplosionSource {
    Address fates;  ///< A BlastFate for each material id.
    ivec3 center;
    int radius;
    int lump_shift;  ///< The crater's lumps are 1 << lump_shift cells across.
    uint salt;
    uint fire;  ///< Cell values: air in a world that lacks the material.
    uint smoke;
    uint thrown_share;  ///< In 65,536ths. It keeps a large blast within the limit of flying cells.
    int throw_speed;    ///< In the units of flight_args.h.
};
SCREE_CHECK_SIZE(ExplosionSource, 48)

/// Value noise, from 0 to 255.
SCREE_FUNCTION int blast_lumps(ExplosionSource blast, ivec3 at) {
    const int shift = blast.lump_shift;
    const int edge = 1 << shift;
    int sum = 0;
    for (int i = 0; i < 8; ++i) {
        ivec3 lattice = at;
        int weight = 1;
        for (int axis = 0; axis < 3; ++axis) {
            const int into = at[axis] & (edge - 1);
            weight *= (i >> axis & 1) != 0 ? into : edge - into;
            lattice[axis] = (at[axis] >> shift) + (i >> axis & 1);
        }
        sum += weight * int(hash_cell(lattice, ~blast.salt) & 255);
    }
    return sum >> 3 * shift;
}

/// The crater's radius in the direction of a cell.
SCREE_FUNCTION int blast_crater(ExplosionSource blast, ivec3 at) {
    return blast.radius * (150 + blast_lumps(blast, at) * 3 / 8) >> 8;
}

/// `offset` leads from the blast's center to a cell's.
SCREE_FUNCTION bool blast_within(ivec3 offset, int radius) {
    return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z <= radius * radius;
}

/// Painted cells break into debris of their own color.
SCREE_FUNCTION uint blast_debris(BlastFate fate, uint old) {
    return (old & 0xffff00U) == 0 ? fate.debris : (fate.debris & 0xffU) | (old & 0xffff00U);
}

/// What flies off from a cell in the crater, or 0.
SCREE_FUNCTION uint blast_thrown(ExplosionSource blast, BlastFate fate, uint old, ivec3 at) {
    if (hash_cell(at, blast.salt + 1) >> 8 >= fate.thrown * blast.thrown_share) return 0;
    return fate.debris != 0 ? blast_debris(fate, old) : old & 0xffffffU;
}

/// Outward, and upward so that it clears the crater. Liquid goes up as a plume, through what lies on it.
SCREE_FUNCTION ivec3 blast_velocity(ExplosionSource blast, BlastFate fate, ivec3 offset, ivec3 at) {
    const uint random = hash_cell(at, blast.salt + 2);
    ivec3 way = offset;
    way.y = offset.y / 4 + blast.radius / 2;
    int longest = 1;
    int sum = 0;
    for (int axis = 0; axis < 3; ++axis) {
        way[axis] += (int(random >> 8 * axis & 255) - 128) * blast.radius / 768;
        const int along = way[axis] < 0 ? -way[axis] : way[axis];
        longest = along > longest ? along : longest;
        sum += along;
    }
    // This is within 15% of the length of `way`.
    const int size = (2 * longest + sum) / 3 + 1;
    const int speed = blast.throw_speed * (128 + int(random >> 24) * 3 / 4) / 256;
    for (int axis = 0; axis < 3; ++axis) way[axis] = way[axis] * speed / size;
    if (fate.phase != kBlastLiquid) return way;
    way.x /= 2;
    way.z /= 2;
    way.y = kPiercingSpeed + speed / 4 + (way.y > 0 ? way.y / 4 : 0);
    return way;
}

/// A gas, pushed away from the center. Its direction is rounded at random to one of eight, or to none.
SCREE_FUNCTION uint blast_pushed(ExplosionSource blast, uint gas, ivec3 offset, ivec3 at) {
    const uint random = hash_cell(at, blast.salt + 3);
    int longest = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const int along = offset[axis] < 0 ? -offset[axis] : offset[axis];
        longest = along > longest ? along : longest;
    }
    const int x = int(random & 255) * longest >> 8;
    const int z = int(random >> 8 & 255) * longest >> 8;
    return gas == 0 ? 0
                    : (gas & 0xffffffU) | push_state(offset.x > x    ? 1
                                                     : -offset.x > x ? -1
                                                                     : 0,
                                                     offset.z > z    ? 1
                                                     : -offset.z > z ? -1
                                                                     : 0);
}

/// What is left in a cell within the blast's radius, or kNoCell. `crater` is blast_crater.
SCREE_FUNCTION uint blast_remains(ExplosionSource blast, BlastFate fate, uint old, ivec3 offset, ivec3 at,
                                  int crater) {
    const uint random = hash_cell(at, blast.salt);
    const uint percent = (random & 0xffff) * 100 >> 16;
    if (old != 0 && fate.phase == kBlastGas && fate.lit == 0) return blast_pushed(blast, old, offset, at);
    if (!blast_within(offset, crater)) {
        const bool at_wall = blast_within(offset, crater + 2 * kBlastUnit);
        if (fate.lit != 0) return at_wall || percent < 30 ? fate.lit : kNoCell;
        if (old == 0) return at_wall && percent < 12 ? blast_pushed(blast, blast.smoke, offset, at) : kNoCell;
        return at_wall && fate.debris != 0 && percent < 20 ? blast_debris(fate, old) : kNoCell;
    }
    if (fate.debris != 0 && random >> 28 == 0) return blast_debris(fate, old);
    const bool in_core = blast_within(offset, crater * 3 / 4);
    if (percent < (in_core ? 60U : 20U)) return blast_pushed(blast, blast.fire, offset, at);
    return percent >= (in_core ? 92U : 75U) ? blast_pushed(blast, blast.smoke, offset, at) : 0;
}

SCREE_SHARED_END

#endif
