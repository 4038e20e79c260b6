#pragma once

#include <deque>

#include "engine/destruction/body_changes.h"
#include "sim/tick_job.h"

namespace scree {

/// What an edit or a tick has done on the GPU, that the host has to follow up.
struct Aftermath {
    std::vector<Cut> cuts;
    std::vector<BodyReaction> reactions;

    [[nodiscard]] bool empty() const { return cuts.empty() && reactions.empty(); }
};
using SharedAftermath = std::shared_ptr<const Aftermath>;

/// All that is still to be followed up, as checkpoints and saves hold it.
struct PendingWork {
    struct Item {
        int32_t wait = 0;  ///< The ticks before the one that takes it up; -1 if only its cuts are left.
        SharedAftermath aftermath;
    };
    /// Cuts that the side of an endless world's window kept from being judged.
    struct Deferred {
        Cut cut;
        Box window;
    };

    std::vector<Item> items;  ///< The oldest first.
    std::vector<Deferred> deferred;
    int32_t cooldown = 0;  ///< The ticks before the next search for support may run.

    [[nodiscard]] uint64_t size_bytes() const;
    /// For saves, where a body is known by its place in `bodies`; docs/save-format.md has the layout. Empty
    /// if there is no work.
    [[nodiscard]] std::string to_bytes(std::span<const BodyState> bodies) const;
    [[nodiscard]] static Result<PendingWork> from_bytes(std::string_view bytes,
                                                        std::span<const BodyState> bodies);
};

/// `bodies` has the id of each obstacle that is one. A tick that fails has no aftermath.
Ticket<SharedAftermath> aftermath_of(Ticket<TickReport> tick, std::shared_ptr<const ObstacleSet> obstacles,
                                     std::vector<BodyId> bodies);
/// `cuts` is filled when `change` is done.
Ticket<SharedAftermath> aftermath_of(Ticket<> change, std::shared_ptr<const CutRecords> cuts);

}  // namespace scree
