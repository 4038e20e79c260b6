#pragma once

#include <scree/edit.h>

#include <deque>
#include <memory>
#include <vector>

#include "sim/tick_job.h"
#include "stream/backlog.h"
#include "voxel/timeline.h"

namespace scree {

/// A world's emitters. A change reaches the simulation's schedule after the ticks that were queued before it.
class Emitters {
public:
    struct Entry {
        Emitter emitter;
        std::shared_ptr<ScheduledEdit> edit;
    };

    /// Both must outlive this.
    Emitters(WorldStore& store, Timeline& timeline) : store_(store), timeline_(timeline) {}

    /// For an endless world, before it has any emitter.
    void set_backlog(std::shared_ptr<stream::Backlog> backlog) { backlog_ = std::move(backlog); }
    /// Gives out no id up to this one.
    void reserve_id(EmitterId id) { last_id_ = std::max(last_id_, id); }

    /// As the next tick finds it.
    [[nodiscard]] const Schedule& schedule() const { return schedule_; }
    /// With the changes that still wait.
    [[nodiscard]] const std::vector<Emitter>& list();
    /// It keeps its id if it has one that is free.
    Result<EmitterId> add(Emitter emitter);
    Result<> remove(EmitterId id);

    /// Those of the schedule. An emitter that fired for a tick that then failed has its next firing as its
    /// `start`.
    [[nodiscard]] std::vector<Entry> active() const;
    void restore(std::vector<Entry> entries);
    /// For a list from a save. Its ids are kept; an emitter without one is given one.
    Result<std::vector<Entry>> prepare(std::vector<Emitter> list);

private:
    [[nodiscard]] Result<Entry> entry_for(Emitter emitter) const;
    /// An entry with no edit removes the emitter with its id.
    void submit(Entry change);

    WorldStore& store_;
    Schedule schedule_;
    Timeline& timeline_;
    std::shared_ptr<stream::Backlog> backlog_;
    std::vector<Entry> active_;  ///< In the order of the schedule.
    std::deque<Entry> waiting_;
    std::vector<Emitter> listed_;
    EmitterId last_id_ = 0;  ///< It never goes back, so an id that an undo took away is not given again.
};

}  // namespace scree
