// When the flow field lets go of a liquid.
#ifndef SCREE_SIM_FLOW_CLOCKS_H
#define SCREE_SIM_FLOW_CLOCKS_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

// A body of liquid whose potential energy reaches no new low is first left to levelling, then no longer kept
// awake, then damped, and at last let go. Energy is a bounded integer, so every flow ends.
SCREE_CONSTANT int kStirringTicks = 120;
SCREE_CONSTANT int kKeptTicks = 240;
SCREE_CONSTANT int kFreshIdleTicks = 600;
SCREE_CONSTANT int kDampingTicks = 900;
SCREE_CONSTANT int kExpiryTicks = 1500;
SCREE_CONSTANT int kNoDebt = 1 << 30;
SCREE_CONSTANT int kCalmTicks =
    90;  // A brick is restless for so long after fast flow, and its neighbors are held.

/// Whether levelling must wait for a brick's field.
SCREE_FUNCTION bool field_stirs(int calm, int idle) {
    return idle < kStirringTicks || (calm < kCalmTicks / 3 && idle < 2 * kKeptTicks);
}

SCREE_SHARED_END

#endif
