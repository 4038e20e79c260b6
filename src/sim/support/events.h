// The host's side of a tick's events; see TickEvent.
#pragma once

#include "sim/tick_job.h"

namespace scree {

inline constexpr uint64_t kEventHeadBytes = 2 * sizeof(uint32_t);
inline constexpr uint64_t kTallyBytes = (1 + kTallySlots * kTallyWords) * sizeof(uint32_t);

/// By region and materials. None if the table has overflowed.
std::optional<std::vector<ReactionTally>> read_tallies(const gpu::Buffer& buffer, const WorldRef& world);

/// Adds what report_events.comp has written to a report. False if the obstacles' reactions were too many to
/// add.
bool read_events(const gpu::Buffer& buffer, uint32_t capacity, const WorldRef& world, TickReport& report);

}  // namespace scree
