#pragma once

#include <scree/simulation.h>

#include <memory>
#include <vector>

#include "sim/flow/flow_field.h"
#include "sim/obstacles/obstacles.h"
#include "sim/tick_args.h"
#include "voxel/store.h"

namespace scree {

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

/// What a tick meets beside the cells.
struct TickScene {
    std::shared_ptr<const ObstacleSet> obstacles;  ///< May be null.
    Box smooth;                                    ///< The cells that may have smooth terrain.
    bool notes_cuts = false;
    Vec3 wind;             ///< In cells a second.
    bool tallies = false;  ///< Whether its reactions are counted.
};

/// Records the kernels of a tick, and keeps what they know of sleep.
class Automaton {
public:
    /// The world's automaton, which is made if it has none.
    [[nodiscard]] static Result<std::shared_ptr<Automaton>> create(WorldStore& store,
                                                                   const SimulationDesc& desc);

    /// Null unless an engine owns the simulation.
    [[nodiscard]] Stepper*& stepper() { return stepper_; }

    /// Gives a host buffer for the tick's events, as TickExtras::reported_events, unless it can have none.
    Result<gpu::Buffer> record_tick(Step& step, const TickScene& scene = {});
    /// A copy for the host of the tallies of the tick that has just been recorded.
    Result<gpu::Buffer> copy_tallies(Step& step) const;
    /// The capacity of each list of events.
    [[nodiscard]] uint32_t max_events() const { return move_slots_ / 16 + 4096; }
    /// Follows a window that `step` has just moved by whole regions.
    void record_move(Step& step, Int3 cells);
    /// Once the cells that came in with that move have been written.
    void record_arrival(Step& step) { flow_.record_arrival(step, args_for(step)); }
    /// Wakes every task, for a change that gives resting cells new moves.
    void record_waking(Step& step) const;
    /// Lets the cells that waited for a move go on.
    void record_thaw(Step& step) const;
    /// For cells that come from elsewhere, and may be waiting.
    void note_waiting(Step& step) const;
    /// Puts to sleep every task that has no move, and gives a host buffer for activity_in.
    Result<gpu::Buffer> record_probe(Step& step, const TickScene& scene = {});
    /// Emitters are not considered.
    [[nodiscard]] static Activity activity_in(const gpu::Buffer& result);

    [[nodiscard]] std::shared_ptr<JobFor<std::vector<PackedNode>>> read_flow_job();
    /// Replaces the flow field with what that job gave.
    [[nodiscard]] std::shared_ptr<JobFor<void>> write_flow_job(std::vector<PackedNode> nodes);

private:
    class ReadFlowJob;
    class WriteFlowJob;

    Result<> allocate(WorldStore& store);
    [[nodiscard]] TickArgs args_for(const Step& step) const;
    /// Allocates what the scene needs.
    Result<TickExtras> prepare_extras(Step& step, const TickScene& scene);
    /// Lengthens `tables_` if they are needed now. The flying cells must have been allocated, if any may fly.
    Result<> prepare_move_tables(Step& step);
    /// Of the move tables: the claims and the bids.
    void clear_claims(Step& step) const;
    Result<> prepare_tallies(Step& step, const TickScene& scene, TickExtras& extras, TickArgs& args);
    void dispatch_extra(Step& step, const gpu::Shader& shader, const TickArgs& args,
                        size_t list_offset) const;
    /// The block step, the moves of levelling, and landings. The slots for them must have been reserved.
    void record_cell_moves(Step& step, const TickArgs& args, bool reports) const;
    /// The lists must be clear, and are again afterward.
    void record_stamping(Step& step, const TickArgs& args, const TickExtras& extras) const;
    /// Throws aside the powder that obstacles cover, and takes them out of the cells.
    void record_unstamping(Step& step, const TickArgs& args, const TickExtras& extras) const;
    void record_tidy(Step& step) const;
    void record_freeze(Step& step, uint32_t flags) const;

    FlowField flow_;
    gpu::Buffer tables_;
    gpu::Buffer marks_;  ///< The planes and the events of TickExtras.
    gpu::Buffer tallies_;
    gpu::Buffer obstacle_list_;
    gpu::Buffer obstacle_items_;
    Stepper* stepper_ = nullptr;
    bool allow_sleep_ = true;
    bool has_move_tables_ = false;
    uint32_t move_slots_ = 0;
};

}  // namespace scree
