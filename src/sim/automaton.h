#pragma once

#include <scree/simulation.h>

#include <memory>
#include <vector>

#include "sim/schedule/schedule.h"
#include "sim/tick_args.h"
#include "voxel/store.h"

namespace scree {

using Schedule = std::vector<std::shared_ptr<ScheduledEdit>>;

/// The interface through which an engine runs its whole tick, which covers more than the cells. The calls
/// match those of Simulation.
class Stepper {
public:
    Stepper() = default;
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;
    virtual ~Stepper() = default;

    virtual Ticket<> step(uint64_t ticks) = 0;
    virtual Ticket<bool> step_until_rest(uint64_t limit) = 0;
    virtual Ticket<Activity> activity() = 0;
};

/// The cellular automaton: records the kernels of a tick, and owns the state that tracks which bricks sleep.
class Automaton : public std::enable_shared_from_this<Automaton> {
public:
    /// The world's automaton, which is made if it has none.
    [[nodiscard]] static Result<std::shared_ptr<Automaton>> create(WorldStore& store,
                                                                   const SimulationDesc& desc);

    [[nodiscard]] Schedule& schedule() { return schedule_; }

    /// Null unless an engine owns the simulation.
    [[nodiscard]] Stepper*& stepper() { return stepper_; }

    /// The cells' part of each call of Simulation, with the schedule as it is now.
    [[nodiscard]] std::shared_ptr<JobFor<void>> ticks_job(uint64_t ticks);
    [[nodiscard]] Result<std::shared_ptr<JobFor<bool>>> until_rest_job(gpu::Context& context, uint64_t limit);
    [[nodiscard]] Result<std::shared_ptr<JobFor<Activity>>> activity_job(gpu::Context& context);

    void record_tick(Step& step) const;
    /// Shifts the simulation's state after `step` has moved an endless world's window by whole regions.
    void record_move(Step& step, Int3 cells) const;
    /// Releases the cells that were frozen at the window's sides, waiting for it to move; see freeze.comp.
    void record_thaw(Step& step) const;
    /// Notes that cells written from outside the simulation may have their kWaiting bit set.
    void note_waiting(Step& step) const;
    /// Puts to sleep every task that has no move, and copies a WorkList to `result`, for activity_in.
    void record_probe(Step& step, const gpu::Buffer& result) const;
    /// Decodes the result of record_probe. Emitters are not considered.
    [[nodiscard]] static Activity activity_in(const gpu::Buffer& result);

private:
    Result<> allocate(WorldStore& store);
    [[nodiscard]] TickArgs args_for(const Step& step) const;
    void record_tidy(Step& step) const;
    void record_freeze(Step& step, uint32_t flags) const;

    gpu::Buffer tables_;
    Schedule schedule_;
    Stepper* stepper_ = nullptr;
    bool allow_sleep_ = true;
    uint32_t move_slots_ = 0;
};

}  // namespace scree
