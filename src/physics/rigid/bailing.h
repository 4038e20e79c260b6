// A hull that is placed in liquid starts dry, as if it had been lowered in. For its first ticks it is
// *bailed*: its hollows are plugged, so that it displaces the liquid in them as a solid body would.
#pragma once

#include "core/mover_state.h"
#include "physics/rigid/body_frame.h"
#include "physics/terrain/colliders.h"

namespace scree::physics {

/// BodyProgress::bailing_ticks of a body that has just been placed, and is yet to be looked at.
inline constexpr uint32_t kJustPlaced = 300;

[[nodiscard]] inline bool is_bailed(const BodyProgress& body) {
    return body.bailing_ticks > 0 && body.bailing_ticks < kJustPlaced;
}

/// Starts bailing a body that has just been placed, if it needs that, and stops when it is dry.
void update_bailing(BodyState& body, const BodyFrame& frame, const Colliders& colliders);

/// A copy of the model, with `plug` in its hollows. `shape` must be the model's.
[[nodiscard]] Model with_plugged_hollows(const Model& model, const BodyShape& shape, Cell plug);

}  // namespace scree::physics
