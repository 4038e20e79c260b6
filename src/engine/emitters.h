#pragma once

#include <scree/edit.h>

#include <memory>
#include <vector>

#include "sim/automaton.h"
#include "terrain/plans.h"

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

    [[nodiscard]] const std::vector<Emitter>& list() const { return list_; }
    Result<EmitterId> add(Emitter emitter);
    Result<> remove(EmitterId id);

    /// For a list from a save or from the history. Its ids are kept; an emitter without one is given one.
    Result<Prepared> prepare(std::vector<Emitter> list);
    void adopt(Prepared prepared);

private:
    [[nodiscard]] Result<Schedule::value_type> scheduled(const Emitter& emitter) const;

    WorldStore& store_;
    Schedule& schedule_;
    std::vector<Emitter> list_;
    EmitterId last_id_ = 0;  ///< It never goes back, so an id that an undo took away is not given again.
};

}  // namespace scree
