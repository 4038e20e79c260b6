// A material table as the kernels read it.
#ifndef SCREE_SIM_RULE_BITS_H
#define SCREE_SIM_RULE_BITS_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

// A material's rule is one word. Its lowest byte is a weight, which ranks densities, and its highest is a
// resistance to being displaced: a fluid's weight, or 255. Between them lie these:
SCREE_CONSTANT uint kMoved = 1U << 8;  ///< Marks, within a block, a cell that has had its turn in this tick.
SCREE_CONSTANT uint kStirs = 1U << 9;  ///< A fluid other than air. It keeps the state below.
SCREE_CONSTANT uint kGas = 1U << 10;
SCREE_CONSTANT uint kDecays = 1U << 11;
SCREE_CONSTANT uint kMobilityShift = 12;  ///< The chance to slide, in fifteenths.
SCREE_CONSTANT uint kMobilityBits = 15U << kMobilityShift;
SCREE_CONSTANT uint kReactionClasses = 4;
SCREE_CONSTANT uint kReactsAsShift = 16;    ///< A bit for each class that it is in,
SCREE_CONSTANT uint kReactsWithShift = 20;  ///< and for each that it may react with.
SCREE_CONSTANT uint kResistanceShift = 24;

SCREE_CONSTANT uint kWallRule = 255U << kResistanceShift;
SCREE_CONSTANT uint kWallCell = 255;

// A fluid's state, in place in its cell. 0 is still. A move sets kStirred, from which it counts down.
SCREE_CONSTANT uint kStateBits = 31U << 24;
SCREE_CONSTANT uint kStirred = 15U << 24;
SCREE_CONSTANT uint kFalling = 31U << 24;
/// Set in a loose cell that is frozen until an endless world's window moves. See freeze.comp.
SCREE_CONSTANT uint kWaiting = 128U << 24;
SCREE_CONSTANT uint kAboutToWait = 64U << 24;
/// Of a liquid, within a tick: a body overlaps it. It is gone before the same bit is used for freezing.
/// Of a drop: a body has just swept it up.
SCREE_CONSTANT uint kCovered = kAboutToWait;
/// Of a powder: it was not settled when a reaction made the solid above it, and so does not hold that.
SCREE_CONSTANT uint kUnsettled = 32U << 24;
/// The state of a cell that stands for an obstacle, within a tick. Its color is the obstacle's number, from
/// 1, or 0 for smooth terrain.
SCREE_CONSTANT uint kObstacleState = 127;

// The offsets of the tables in the simulation's buffer, in words.
SCREE_CONSTANT uint kRulesAt = 0;
SCREE_CONSTANT uint kMobilitiesAt = 256;   ///< The chance that levelling moves a fluid, in 256ths.
SCREE_CONSTANT uint kViscositiesAt = 512;  ///< Of each liquid, as the flow field uses it.
SCREE_CONSTANT uint kWallBrickAt = 768;    ///< Stands in for bricks that nothing can enter.
SCREE_CONSTANT uint kAirBrickAt = 1280;
/// For each a * 256 + b, where its first outcome is, or 0. The row of a = kDecayRow is for b's decay.
SCREE_CONSTANT uint kReactionsAt = 1792;
SCREE_CONSTANT uint kDecayRow = 256;
/// An outcome is two words: the highest roll for which it happens, and then what a becomes (8 bits), what b
/// becomes (8), and kMoreOutcomes if the next one is for the same pair.
SCREE_CONSTANT uint kOutcomesAt = kReactionsAt + 257 * 256;
SCREE_CONSTANT uint kMoreOutcomes = 1U << 16;
SCREE_CONSTANT uint kMaxReactions = 4096;
SCREE_CONSTANT uint kTableWords = kOutcomesAt + 2 * (2 * kMaxReactions + 256);

SCREE_SHARED_END

#endif
