// The density field of smooth terrain.
//
// A *sample* lies at a cell's center. It is a Cell whose state is 255 less its density, so a sample deep
// inside equals the plain cell, and one far outside is 0. The density falls by kDensitySlope with each cell
// of distance, and the surface is at 127.5.
//
// The field has two *layers*, soft and hard, and the terrain is their union. Brushes change only the soft
// one, so a wall keeps its exact shape when the earth against it is dug away. Each layer has a table of
// bricks, as a world does. Coordinates count from the field's lowest brick.
#ifndef SCREE_SMOOTH_FIELD_ARGS_H
#define SCREE_SMOOTH_FIELD_ARGS_H

#include "core/brick_entry.h"
#include "voxel/query/query_args.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kSoftLayer = 0;
SCREE_CONSTANT uint kHardLayer = 1;
SCREE_CONSTANT uint kInsideDensity = 128;
SCREE_CONSTANT float kDensitySlope = 64;
/// A shape changes the samples that are up to this many cells outside it.
SCREE_CONSTANT int kDensityBand = 2;

SCREE_FUNCTION uint density_of(uint word) { return word == 0 ? 0 : 255 - (word >> 24); }
/// `value` gives the material and the color.
SCREE_FUNCTION uint with_density(uint value, uint density) {
    return density == 0 ? 0 : (value & 0xffffffU) | (255 - density) << 24;
}

struct FieldRef {
    Address table;  ///< For each brick, an entry for each layer: x runs fastest, then y, then z.
    Address slots;  ///< An Arena of bricks.
    ivec3 bricks;
    ivec3 low;  ///< Samples that are not from `low` up to `high` are 0.
    ivec3 high;
    uint padding;
};
SCREE_CHECK_SIZE(FieldRef, 56)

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
};

/// Kernels run a workgroup for each brick of a box.
struct FieldArgs {
    FieldRef field;
    Address edit;
    ivec3 first_brick;
    uint padding;
};

/// The points within `radius` of a box.
struct FieldShape {
    vec3 center;
    vec3 half_size;
    float radius;
    uint value;
};

/// Samples that were made beforehand, for each workgroup of the edit.
struct FieldBricks {
    Address entries;  ///< If an entry is stored, the samples are at the same index of `bricks`.
    Address bricks;
};

struct FieldSoften {
    FieldBricks to;
    vec3 center;
    float radius;
    float strength;
    uint padding;
};

SCREE_SHARED_END

#endif
