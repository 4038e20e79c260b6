// The jobs that put the ticks of a world with no engine into its queue.
#include <scree/simulation.h>

#include <algorithm>
#include <cstddef>

#include "core/access.h"
#include "core/try.h"
#include "sim/tick_job.h"

namespace scree {
namespace {

/// Records a run of ticks, each as a step of its own.
class Run {
public:
    Run(std::shared_ptr<Automaton> automaton, uint64_t ticks)
        : automaton_(std::move(automaton)), ticks_(ticks) {}

    void begin(Step& step) {
        first_tick_ = step.tick;
        end_tick_ = step.tick + std::min(ticks_, UINT64_MAX - step.tick);
        step.cursor = 1;
    }

    Result<> record(Step& step) {
        step.commands.pass("tick");
        if (is_over(step) || step.store.known_asleep()) {
            step.tick = end_tick_;
            return {};
        }
        SCREE_TRY(automaton_->record_tick(step));
        ++step.tick;
        return {};
    }

    [[nodiscard]] bool is_over(const Step& step) const { return step.tick == end_tick_; }
    [[nodiscard]] uint64_t first_tick() const { return first_tick_; }
    [[nodiscard]] Automaton& automaton() const { return *automaton_; }

private:
    std::shared_ptr<Automaton> automaton_;
    uint64_t ticks_;
    uint64_t first_tick_ = 0;
    uint64_t end_tick_ = 0;
};

class StepJob final : public JobFor<void> {
public:
    explicit StepJob(Run run) : run_(std::move(run)) {}

    Result<> record(Step& step) override {
        if (step.cursor == 0) run_.begin(step);
        SCREE_TRY(run_.record(step));
        step.last = run_.is_over(step);
        return {};
    }

private:
    Result<> yield() override { return {}; }

    Run run_;
};

// The host learns of rest some ticks late. Those ticks changed nothing, so the count is set back over them.
class UntilRestJob final : public JobFor<bool> {
public:
    explicit UntilRestJob(Run run) : run_(std::move(run)) {}

    Result<> record(Step& step) override {
        if (step.cursor == kConcluding) {
            at_rest_ = Automaton::activity_in(awake_).at_rest;
            if (at_rest_) step.tick = std::max(run_.first_tick(), step.store.queue().status().changed_tick);
            return {};
        }
        step.last = false;
        if (step.cursor == 0) {
            run_.begin(step);
            forget_changed_tick(step);
        }
        if (!run_.is_over(step)) return run_.record(step);
        SCREE_ASSIGN(awake_, run_.automaton().record_probe(step));
        step.cursor = kConcluding;
        return {};
    }

    [[nodiscard]] bool waits_at(uint64_t cursor) const override { return cursor == kConcluding; }

private:
    static constexpr uint64_t kConcluding = UINT64_MAX;
    Result<bool> yield() override { return at_rest_; }

    Run run_;
    gpu::Buffer awake_;
    bool at_rest_ = false;
};

}  // namespace

Result<Simulation> Simulation::create(World& world, const SimulationDesc& desc) {
    SCREE_ASSIGN(auto automaton, Automaton::create(*store_of(world), desc));
    return Simulation(store_of(world), std::move(automaton));
}

Ticket<> Simulation::step(uint64_t ticks) {
    if (Stepper* stepper = impl_->stepper()) return stepper->step(ticks);
    return store_->queue().push<void>(std::make_shared<StepJob>(Run(impl_, ticks)));
}

Ticket<bool> Simulation::step_until_rest(uint64_t limit) {
    if (Stepper* stepper = impl_->stepper()) return stepper->step_until_rest(limit);
    return store_->queue().push<bool>(std::make_shared<UntilRestJob>(Run(impl_, limit)));
}

Ticket<Activity> Simulation::activity() {
    if (Stepper* stepper = impl_->stepper()) return stepper->activity();
    return store_->queue().push(activity_job(*impl_, {}));
}

}  // namespace scree
