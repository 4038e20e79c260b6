// The density field of smooth terrain.
//
// A *sample* lies at a cell's center. It is a Cell whose state is 255 less its density, so a sample deep
// inside equals the plain cell, and one far outside is 0. The density falls by kDensitySlope with each cell
// of distance, and the surface is at 127.5.
//
// The field has two *layers*, soft and hard, and the terrain is their union. Brushes change only the soft
// one, so a wall keeps its exact shape when the earth against it is dug away. Each layer is a side channel of
// the world. All arithmetic is in integers. Coordinates count from the field's lowest brick.
#ifndef SCREE_SMOOTH_FIELD_ARGS_H
#define SCREE_SMOOTH_FIELD_ARGS_H

#include "core/brick_entry.h"
#include "voxel/query/query_args.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kSoftLayer = 0;
SCREE_CONSTANT uint kHardLayer = 1;
SCREE_CONSTANT uint kInsideDensity = 128;
SCREE_CONSTANT int kDensitySlope = 64;
/// Lengths count in this binary fraction of a cell.
SCREE_CONSTANT int kFieldFractionBits = 8;
/// A shape changes the samples that are up to this many cells outside it.
SCREE_CONSTANT int kDensityBand = 2;

SCREE_FUNCTION uint density_of(uint word) { return word == 0 ? 0 : 255 - (word >> 24); }
/// `value` gives the material and the color.
SCREE_FUNCTION uint with_density(uint value, uint density) {
    return density == 0 ? 0 : (value & 0xffffffU) | (255 - density) << 24;
}

struct FieldRef {
    Address table;  ///< The soft layer's, which the hard layer's follows. They wrap as the world's does.
    Address pages;  ///< The address of each page of the world's pool.
    ivec3 bricks;
    ivec3 low;  ///< Samples that are not from `low` up to `high` are 0.
    ivec3 high;
    uint table_bits;   ///< From the lowest, a byte for each axis: the table is 1 << that many bricks long.
    uint first_entry;  ///< The lowest brick's place in the table.
    uint padding;
};
SCREE_CHECK_SIZE(FieldRef, 64)

// What an edit does with its source's samples.
SCREE_CONSTANT uint kFieldBuild = 0;  ///< Those of materials that belong in the layer join it.
SCREE_CONSTANT uint kFieldDig = 1;
SCREE_CONSTANT uint kFieldPaint = 2;
SCREE_CONSTANT uint kFieldReplace = 3;

SCREE_CONSTANT uint kFieldSourceWords = 20;

struct FieldEdit {
    uint source[kFieldSourceWords];  // NOLINT(modernize-avoid-c-arrays): the source's own struct.
    MaterialBits touches;
    MaterialBits hard;
    uint mode;
    uint layer;
    FieldRef field;
};

/// Kernels run a workgroup for each brick of a box.
struct FieldArgs {
    WorldRef world;
    Address edit;
    ivec3 first_brick;
    uint padding;
    Address cuts;  ///< Where an edit's CutRecords go, or 0.
};

/// The points within `radius` of a box.
struct FieldShape {
    int64_t center_x;
    int64_t center_y;
    int64_t center_z;
    int64_t radius;
    ivec3 half_size;
    int fraction_bits;  ///< Of these lengths. It is below kFieldFractionBits where their squares would not
                        ///< fit.
    uint value;
    uint padding;
};

/// Samples that were made beforehand, for each workgroup of the edit.
struct FieldBricks {
    Address entries;  ///< If an entry is stored, the samples are at the same index of `bricks`.
    Address bricks;
};

struct FieldSoften {
    FieldBricks to;
    ivec3 center;
    int radius;
    int strength;  ///< From 0 to 256.
    uint padding;
};

SCREE_SHARED_END

#endif
