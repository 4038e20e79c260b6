// The cells' part of an engine's tick, as a job of the world's queue.
#pragma once

#include "sim/automaton.h"
#include "sim/schedule/schedule.h"
#include "sim/support/support_search.h"

namespace scree {

using Schedule = std::vector<std::shared_ptr<ScheduledEdit>>;

/// The first tick from `tick` on before which an emitter fires.
std::optional<uint64_t> next_firing(const Schedule& schedule, uint64_t tick);

/// A cell of an obstacle that a reaction or a decay has changed.
struct ObstacleReaction {
    uint32_t obstacle = 0;  ///< Its index.
    Int3 cell;              ///< Of the world.
    MaterialId from = kAir;
    MaterialId to = kAir;
};

/// The cells of one region that have changed in one way.
struct ReactionTally {
    MaterialId from = kAir;
    MaterialId to = kAir;
    uint32_t count = 0;
    Vec3 center;
};

/// The lists are sorted.
struct TickReport {
    std::vector<Cut> cuts;
    std::vector<ObstacleReaction> reactions;
    /// If the scene asked for them. None if they were too many.
    std::optional<std::vector<ReactionTally>> tallies{std::in_place};
    uint64_t tick = 0;  ///< The world's, after it.
};

/// Fires the emitters that are due, and runs one tick. `failed` is shared by the ticks of one run: once one
/// has failed, the rest do too. The first two must outlive the job.
std::shared_ptr<JobFor<TickReport>> tick_job(Automaton& automaton, ObstacleTracker& obstacles,
                                             Schedule schedule, TickScene scene,
                                             std::shared_ptr<std::optional<Error>> failed);

std::shared_ptr<JobFor<Activity>> activity_job(Automaton& automaton, TickScene scene,
                                               ObstacleTracker* obstacles = nullptr);

/// Lets WorldStatus::changed_tick start again from this step on.
void forget_changed_tick(Step& step);

}  // namespace scree
