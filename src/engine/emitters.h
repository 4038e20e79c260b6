#pragma once

#include <scree/edit.h>

#include <memory>
#include <vector>

#include "sim/automaton.h"
#include "stream/backlog.h"
#include "worldgen/plans.h"

namespace scree {

/// A world's emitters, as their descriptions and, in the same order, as its simulation's schedule.
class Emitters {
public:
    /// A list that is ready to take the place of the present one.
    struct Prepared {
        std::vector<Emitter> list;
        Schedule schedule;
    };

    /// Both must outlive this.
    Emitters(WorldStore& store, Schedule& schedule) : store_(store), schedule_(schedule) {}

    /// For an endless world, before it has any emitter.
    void set_backlog(std::shared_ptr<stream::Backlog> backlog) { backlog_ = std::move(backlog); }
    /// Gives out no id up to this one.
    void reserve_id(EmitterId id) { last_id_ = std::max(last_id_, id); }

    /// An emitter that fired for a tick that then failed has its next firing as its `start`.
    [[nodiscard]] const std::vector<Emitter>& list();
    Result<EmitterId> add(Emitter emitter);
    Result<> remove(EmitterId id);

    /// For a list from a save or from the history. Its ids are kept; an emitter without one is given one.
    Result<Prepared> prepare(std::vector<Emitter> list);
    void adopt(Prepared prepared);

private:
    [[nodiscard]] Result<Schedule::value_type> scheduled(const Emitter& emitter) const;

    WorldStore& store_;
    Schedule& schedule_;
    std::shared_ptr<stream::Backlog> backlog_;
    std::vector<Emitter> list_;
    EmitterId last_id_ = 0;  ///< It never goes back, so an id that an undo took away is not given again.
};

}  // namespace scree
