#ifndef SCREE_VOXEL_EDIT_ARGS_H
#define SCREE_VOXEL_EDIT_ARGS_H

#include "voxel/query/query_args.h"

SCREE_SHARED_BEGIN

// Material 255 never occurs in a world, which frees its values for these.
SCREE_CONSTANT uint kNoCell = 0x0ffU;  ///< A source leaves this cell, or this whole brick, as it is.
SCREE_CONSTANT uint kMixed = 0x1ffU;   ///< A source's cells in this brick may differ from each other.

SCREE_CONSTANT uint kSourceWords = 24;
SCREE_CONSTANT uint kEditGroup = 64;

/// The counters of an edit's report. Each is 64 bits, stored as two words with the low one first.
SCREE_CONSTANT uint kTallyRemoved = 0;
SCREE_CONSTANT uint kTallyPlaced = 256;
SCREE_CONSTANT uint kTallyPainted = 512;
SCREE_CONSTANT uint kTallyCount = 513;

/// One edit, in the world's parameter buffer.
struct EditParams {
    uint source[kSourceWords];  // NOLINT(modernize-avoid-c-arrays): the source's own struct.
    ivec3 min;                  ///< The cells that may change, within the world.
    ivec3 max;
    ivec3 origin;  ///< The source's coordinates count from here.
    uint value;    ///< The one value that the source writes, or kMixed.
    uint paints;   ///< Whether only the color bits are written.
    int aim_offset;
    MaterialBits touches;
    MaterialBits aim_hits;
    PackedRay aim;
    PackedHit hit;
    Address cuts;                 ///< Where its CutRecords go, or 0.
    uint flying_cells;            ///< Their number before the edit.
    uint throws_below;            ///< It may throw cells if that is less than this.
    uint tally[2 * kTallyCount];  // NOLINT(modernize-avoid-c-arrays)
};
SCREE_CHECK_SIZE(EditParams, 4400)
SCREE_CONSTANT uint kTallyOffset = 296;

struct EditArgs {
    WorldRef world;
    Address params;
    Address
        items;    ///< List 0: for each brick to write, its brick coordinate and what the source makes of it.
    uint writes;  ///< 0 in the survey pass, 1 in the write pass.
    uint first;   ///< The first brick of the box, or item of the list, that this dispatch takes.
};

/// In fixed point, with `fraction_bits` chosen so that the sum of three squares fits 64 bits.
struct SphereSource {
    int64_t center_x;
    int64_t center_y;
    int64_t center_z;
    int64_t radius;
    int fraction_bits;
    uint whole_box;  ///< Whether the shape is not a sphere after all, but the edit's box.
};

/// Bricks of an uploaded model are in pages of this many.
SCREE_CONSTANT uint kUploadPageSlots = 2048;

struct ModelSource {
    Address table;  ///< A brick entry for each of `bricks`.
    Address pages;  ///< The address of each page.
    ivec3 bricks;
    ivec3 first;   ///< The model's cell at the edit's origin, counted from the table's first brick,
    ivec3 step_x;  ///< and the steps in the model for a step in the world.
    ivec3 step_z;
    uint air;  ///< What the model's air writes: kNoCell or 0.
    uint padding;
};

SCREE_SHARED_END

#endif
