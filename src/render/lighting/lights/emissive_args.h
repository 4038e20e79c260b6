// The list of emissive cells that rays can reach. Its order depends only on the cells, so it is
// deterministic.
#ifndef SCREE_RENDER_EMISSIVE_ARGS_H
#define SCREE_RENDER_EMISSIVE_ARGS_H

#include "voxel/layout.h"

SCREE_SHARED_BEGIN

/// Above this count no cell is listed: bounce rays then hit emissive cells often enough.
SCREE_CONSTANT uint kMaxEmissiveCells = 1U << 17;
SCREE_CONSTANT uint kGlowGroup = 256;

struct EmissiveArgs {
    WorldRef world;
    /// Four words for each chunk: its version when it was counted, its count, and its offset in the list.
    Address chunks;
    Address list;  ///< Four words for the count, and then four for each cell: its coordinates and its value.
    Address versions;
    /// The scan also finds the gases. Two words for the number of bricks that have one, and then for each
    /// chunk a mask of those, with bit x + 4z + 16y.
    Address gas_bricks;
    uint count;  ///< The number of chunks.
    uint step;   ///< 0 counts all chunks, 1 counts the changed ones, and 2 writes the list.
};

SCREE_SHARED_END

#endif
