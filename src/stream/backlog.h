// Emitter edits that are deferred because they fall outside an endless world's window. Nothing moves out
// there, so an edit is applied to each region when that next enters the window.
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

    /// The regions that touch `cells` and have not received this edit yet.
    [[nodiscard]] std::vector<Int3> pending_in(const Box& cells) const;
    /// Adds a step that applies the edit to each of those regions.
    void add_steps(const Box& cells, std::vector<RecordStep>& steps) const;
};

/// The deferred edits, in the order in which they last fired. Firing again changes nothing where nothing
/// moves, so each emitter has at most one entry.
struct Backlog : std::vector<BacklogEntry> {
    /// Notes that an emitter fires while the window is at `window`.
    void note(const Emitter& emitter, std::shared_ptr<const EditPlan> plan, const Box& window);
    /// Notes that a region has received an emitter's edit. The entry is removed once all regions have.
    void settle(EmitterId id, Int3 region);
};

}  // namespace scree::stream
