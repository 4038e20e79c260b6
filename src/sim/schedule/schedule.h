#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "voxel/edit/edit_plan.h"

namespace scree {

/// An emitter, ready to record.
struct ScheduledEdit {
    EditPlan plan;
    uint64_t every = 0;
    uint64_t start = 0;
    uint64_t stop = 0;
    /// If set, it is told the bounds of the world each time that the edit is recorded.
    std::function<void(const Box& bounds)> on_firing;

    /// The first tick, from `tick` on, just before which the emitter fires.
    [[nodiscard]] std::optional<uint64_t> next_firing(uint64_t tick) const {
        if (tick <= start) return start < stop ? std::optional(start) : std::nullopt;
        if (every == 0 || tick >= stop) return std::nullopt;
        const uint64_t wait = (every - (tick - start) % every) % every;
        return wait < stop - tick ? std::optional(tick + wait) : std::nullopt;
    }
};

}  // namespace scree
