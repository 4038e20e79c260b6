// The mesh of a density field, laid out so that rays can be traced through it with no other acceleration
// structure.
//
// *Cube* c lies between samples c - 1 and c, and belongs to the brick of sample c. A brick with triangles has
// a *span*, a contiguous range of words that holds:
// - for each 4 x 2 x 4 of its cubes, a mask of those with triangles, and how many come before them;
// - for each such cube, a header word (*heading*): where its triangles start, their count << 16, and the
//   cube's own number << 20;
// - for each triangle, three words with a vertex's position in the cube, in 255ths, and its material, and
//   then three with its color and its normal.
//
// A *node* is a mask of the bricks with triangles, among 4 x 2 x 4.
#ifndef SCREE_SMOOTH_FIELD_MESH_ARGS_H
#define SCREE_SMOOTH_FIELD_MESH_ARGS_H

#include "smooth/field_args.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kSpanMaskWords = 32;
SCREE_CONSTANT uint kSpanTriangleWords = 6;
/// Spans are whole units of this many words.
SCREE_CONSTANT uint kSpanUnitWords = 32;
/// With five triangles in each cube.
SCREE_CONSTANT uint kMaxSpanUnits = (kSpanMaskWords + 512 * (1 + 5 * kSpanTriangleWords)) / kSpanUnitWords;

struct FieldMeshRef {
    Address
        spans;  ///< For each brick, its first unit in `heap`, then the words in use and the units held << 16.
    Address nodes;
    Address heap;  ///< An Arena.
    ivec3 origin;  ///< The field's, in the world.
    ivec3 bricks;
    ivec3 low;  ///< No cube has triangles but those from `low` up to `high`.
    ivec3 high;
};
SCREE_CHECK_SIZE(FieldMeshRef, 72)

struct FieldMeshArgs {
    FieldRef field;
    Address spans;
    Address nodes;
    Address heap;
    Address cases;
    ivec3 first_brick;
    uint padding;
};

/// What field_gather.comp tells the host of one brick.
struct GatheredBrick {
    /// The offset of its span in the gathered words. A span that ends past their capacity was not copied.
    uint first;
    uint words;      ///< 0 if it has no triangles.
    uint solid[16];  // NOLINT(modernize-avoid-c-arrays): a bit for each sample that is inside.
};

struct FieldGatherArgs {
    FieldRef field;
    Address spans;
    Address heap;
    Address count;  ///< Of the words gathered so far.
    Address bricks;
    Address words;
    ivec3 first_brick;
    uint room;
};

struct FieldCastArgs {
    FieldMeshRef mesh;
    Address found;
    ivec3 cell;
    vec3 offset;
    vec3 direction;
    float limit;
};

struct FieldCastResult {
    vec3 normal;
    float distance;
    uint material;  ///< 0 for a miss.
};

SCREE_SHARED_END

#endif
