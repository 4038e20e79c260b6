// A *tile* is the cube of cells that has one collider. Tile t starts at cell 16 t.
#ifndef SCREE_PHYSICS_TILE_ARGS_H
#define SCREE_PHYSICS_TILE_ARGS_H

#include "smooth/field_args.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT int kTileShift = 4;
SCREE_CONSTANT int kTileCells = 16;
/// A tile's bits include the cells that touch it, so that its faces follow from them alone.
SCREE_CONSTANT int kTileSpan = 18;
SCREE_CONSTANT int kTileColumns = 324;
/// Powder is settled unless a fluid lies this close under it, with only powder between.
SCREE_CONSTANT int kSettledDepth = 8;
SCREE_CONSTANT uint kTileGroup = 108;

/// Bit i is the cell i - 1 above the tile's lowest. Columns are ordered by x, then z. Two bits tell four
/// kinds of cell apart: a solid is only firm, a liquid only loose, settled powder both, and all else neither.
struct TileColumn {
    uint firm;
    uint loose;
};
/// The bits of `loose` above the cells' hold one signed number about a block of 4x4x4 cells that the column
/// crosses: that of the height `x & 3`. By `z & 3` it is the x, y or z of its liquid's velocity, or that
/// liquid.
SCREE_CONSTANT uint kTileCellBits = (1U << kTileSpan) - 1;
SCREE_CONSTANT int kEnclosedLiquid = 256;  ///< Added to the liquid's id if its pool has no opening.
SCREE_CONSTANT int kCurrentsPerCell = 32;  ///< The unit of such a velocity, in cells a tick.

struct TileArgs {
    WorldRef world;
    Address tiles;    ///< The lowest cell of each, as an ivec3.
    Address columns;  ///< kTileColumns for each.
    Address filled;   ///< A word for each, which is set to 1 if any of its bits is.
    uint count;       ///< Of tiles.
    uint padding;
};
SCREE_CHECK_SIZE(TileArgs, 112)

/// A tile's smooth terrain follows from the samples at its cells and one below, a byte each.
SCREE_CONSTANT uint kTileSamples = 17;
SCREE_CONSTANT uint kTileSampleWords = (kTileSamples * kTileSamples * kTileSamples + 3) / 4;
SCREE_CONSTANT uint kSampleGroup = 128;

struct TileSampleArgs {
    FieldRef field;
    Address tiles;      ///< The lowest cell of each, as an ivec3 from the field's origin.
    Address densities;  ///< kTileSampleWords for each.
    uint count;
    uint padding;
};

SCREE_SHARED_END

#endif
