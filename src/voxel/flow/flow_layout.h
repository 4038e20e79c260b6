// Where liquid moves, bricks have a *flow field*: a coarse, staggered grid of mass and velocity, in fixed
// point. Its *nodes* are the connected open pieces of *blocks* of 4x4x4 cells, at most two in each. A *link*
// joins a node to at most one other on each of its six sides, and has a speed.
//
// A brick with a field is *held*. It borrows two slots of the pool: one for the first node of each of its
// eight blocks, and one for the second. A slot is 64 rows with a word for each block.
//
// Every pass is limited by the lines of the cache that it touches. So rows that are used together lie in
// *groups* of four, in which a node's words are adjacent.
#ifndef SCREE_VOXEL_FLOW_LAYOUT_H
#define SCREE_VOXEL_FLOW_LAYOUT_H

#include "voxel/layout.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kNodesInBrick = 16;

/// One cell of length or of mass, or a cell a tick. Heights count from the bottom of a node's block.
SCREE_CONSTANT int kFlowOne = 1 << 20;
SCREE_CONSTANT int kMaxFlowSpeed = kFlowOne * 18 / 5;

SCREE_CONSTANT int kRowsInGroup = 4;
/// The word of a slot that holds a row of its first node. That of each next node lies a group further.
SCREE_FUNCTION int word_of_row(int row) { return 8 * (row & -kRowsInGroup) + (row & (kRowsInGroup - 1)); }

// The rows that are a node's state. sim/flow/nodes.glsl names those between them. A mask takes two rows, and
// has bit x + 4z + 16y for each cell.
SCREE_CONSTANT int kCellsRow = 0;     ///< A mask, which is 0 if there is no such node.
SCREE_CONSTANT int kOwedRow = 2;      ///< Mass that has yet to be added, a little at a time.
SCREE_CONSTANT int kGainRow = 3;      ///< The change of its mass in a tick.
SCREE_CONSTANT int kMassRow = 4;      ///< What exceeds its volume is pressure.
SCREE_CONSTANT int kContentRow = 8;   ///< Bytes: its wet cells, its covered cells, its main liquid.
SCREE_CONSTANT int kSealedRow = 9;    ///< Whether no air touches it, so that it can suck.
SCREE_CONSTANT int kSupportRow = 10;  ///< From 0 in free fall to 1 on a floor.
// The link on the high side of each axis has a group with these three; see axis_row.
SCREE_CONSTANT int kFaceRow = 12;  ///< The shape of the opening; see nodes.glsl.
SCREE_CONSTANT int kSpeedRow = 13;
SCREE_CONSTANT int kMovedRow = 14;  ///< The mass that has passed in a tick.
SCREE_CONSTANT int kIdleRow = 26;   ///< The ticks since its body's potential energy reached a new low,
SCREE_CONSTANT int kDebtRow = 27;   ///< and how far above that low it is.
SCREE_CONSTANT int kDatumRow = 39;  ///< Its head when it last had no sleeping neighbor.
/// Three rows with the summed velocity of the drops that land in a tick, and one with their number.
SCREE_CONSTANT int kKickRow = 28;
SCREE_CONSTANT int kLandedRow = 31;

SCREE_FUNCTION int axis_row(int row, int axis) { return row + kRowsInGroup * axis; }

SCREE_CONSTANT int kStateRows = 20;
/// The rows of the state, in the order that checkpoints and saves have them.
SCREE_FUNCTION int state_row(int index) {
    if (index < 2) return kCellsRow + index;
    if (index < 6) return index == 2 ? kMassRow : kContentRow + index - 3;
    if (index < 15) return axis_row(index < 12 ? kSpeedRow + (index - 6) / 3 : kFaceRow, index % 3);
    if (index < 17) return index == 15 ? kGainRow : kOwedRow;
    return index == 17 ? kDatumRow : kIdleRow + index - 18;
}

/// The last row of a brick's first slot is its header.
SCREE_CONSTANT int kHeaderRow = 63;
SCREE_CONSTANT int kBrickWord = 0;  ///< Three words: where it is.
SCREE_CONSTANT int kSecondSlotWord = 3;
/// The lowest byte counts the ticks since it was restless. The others hold the flags of sim/flow/nodes.glsl.
SCREE_CONSTANT int kCalmWord = 4;
/// One of those flags: some of its liquid belongs to a pool with no opening, which no body can be pressed
/// into.
SCREE_CONSTANT int kEnclosed = 1 << 11;
SCREE_CONSTANT int kLiquidWord = 5;  ///< Its main liquid, in the lowest byte, or 0.
SCREE_CONSTANT int kLeastIdleWord = 6;
SCREE_CONSTANT int kLastLiquidWord = 7;  ///< Within a tick: its main liquid before.

/// A node as checkpoints and saves hold it.
struct PackedNode {
    ivec3 brick;
    uint place;            ///< Twice its block's corner, plus its number in the block.
    int header[3];         // NOLINT(modernize-avoid-c-arrays): from kCalmWord on.
    int rows[kStateRows];  // NOLINT(modernize-avoid-c-arrays): by state_row.
};
SCREE_CHECK_SIZE(PackedNode, 108)

SCREE_SHARED_END

#endif
