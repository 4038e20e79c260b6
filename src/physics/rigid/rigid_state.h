// Upkeep of the parts of a MoverState that name bodies by their indices: contacts, joints and islands.
#pragma once

#include <functional>
#include <span>

#include "core/mover_state.h"

namespace scree::physics {

/// An island sleeps when all its bodies have been still for so long.
inline constexpr uint32_t kTicksToSleep = 30;

inline std::span<const ContactPoint> points_of(const ContactList& list, const ContactPair& pair) {
    return std::span(list.points).subspan(pair.first, pair.count);
}

/// Whether a body's numbers are valid. It does not look into the model.
Result<> check_body(const Body& body);
/// The same for all bodies, joints and contacts, as of a save.
Result<> check_rigid_state(const MoverState& state);

/// Wakes a body and its island, and restarts its count of still ticks.
void wake_island(MoverState& state, int32_t body);

/// Removes bodies with their joints and contacts, and wakes their islands and those they were joined to.
void erase_bodies(MoverState& state, const std::function<bool(const BodyState&)>& is_erased);
/// Forgets the contacts of one body.
void erase_contacts(ContactCache& contacts, int32_t body);

/// Sets aside the contacts of which no body is awake.
void park_contacts(MoverState& state);
/// Brings back those of which one is.
void unpark_contacts(MoverState& state);

}  // namespace scree::physics
