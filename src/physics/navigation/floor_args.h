// How paths see the world: each column of cells is a list of *gaps*, from the lowest up. A gap is free space
// over a floor. Columns are read in *plots* of 64 x 64, which lie over one column of regions.
#ifndef SCREE_PHYSICS_FLOOR_ARGS_H
#define SCREE_PHYSICS_FLOOR_ARGS_H

#include "voxel/layout.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT int kPlotShift = 6;
SCREE_CONSTANT int kPlotEdge = 64;
SCREE_CONSTANT uint kPlotColumns = 4096;
/// A column's head is the index of its first gap, above this many bits for their number.
SCREE_CONSTANT uint kGapCountBits = 6;
SCREE_CONSTANT uint kMaxGapsInColumn = 63;
SCREE_CONSTANT int kLowestGap = 2;
/// The ceiling of the highest gap.
SCREE_CONSTANT int kOpenSky = 65535;

/// Heights count from the world's floor.
struct PackedGap {
    uint heights;   ///< Its floor, and above that its ceiling.
    uint contents;  ///< The floor's material, that of the liquid on it, and in the high half that liquid's
                    ///< top.
};

struct FloorArgs {
    WorldRef world;
    Address smooth_tables;  ///< Or 0.
    Address counter;        ///< Of the gaps.
    /// A word for the counter's copy; one for each plot, which is set if that is read; the heads of each
    /// plot's columns; and the gaps.
    Address output_words;
    uint capacity;  ///< In gaps.
    uint since;     ///< Only plots with a later version are read. 0 reads all.
};

SCREE_SHARED_END

#endif
