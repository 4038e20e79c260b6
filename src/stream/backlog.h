// What emitters have done beyond an endless world's window. Nothing moves out there, so each region gets it
// when the window next comes.
#pragma once

#include <memory>
#include <vector>

#include "formats/save/save.h"
#include "persist/chunk.h"
#include "voxel/edit/edit_plan.h"

namespace scree::stream {

struct BacklogEntry {
    io::LateFiring firing;
    std::shared_ptr<const EditPlan> plan;

    /// The regions that touch `cells`, and are still to get it.
    [[nodiscard]] std::vector<Int3> owed_in(const Box& cells) const;
    /// Adds a step for each of those, which applies it there.
    void add_steps(const Box& cells, std::vector<RecordStep>& steps) const;
};

/// In the order in which they last fired. Firing again changes nothing where nothing moves, so an emitter has
/// one.
struct Backlog : std::vector<BacklogEntry> {
    /// Notes that an emitter fires while the window is at `window`.
    void note(const Emitter& emitter, std::shared_ptr<const EditPlan> plan, const Box& window);
    /// Notes that a region has got an emitter's entry, which goes once all have.
    void settle(EmitterId id, Int3 region);
};

}  // namespace scree::stream
