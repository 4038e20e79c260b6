// The jobs that put ticks and emitters into a world's queue.
#include <scree/simulation.h>

#include <algorithm>
#include <cstddef>

#include "core/access.h"
#include "core/try.h"
#include "sim/automaton.h"

namespace scree {
namespace {

std::optional<uint64_t> next_firing(const Schedule& schedule, uint64_t tick) {
    std::optional<uint64_t> soonest;
    for (const auto& edit : schedule) {
        const std::optional<uint64_t> firing = edit->next_firing(tick);
        if (firing && (!soonest || *firing < *soonest)) soonest = firing;
    }
    return soonest;
}

// Records a run of ticks, each as a step of its own after one for each emitter that fires. The step's cursor
// is 0 at first, and after that one more than the number of emitters that have had their turn in this tick.
class Run {
public:
    Run(std::shared_ptr<Automaton> automaton, uint64_t ticks)
        : automaton_(std::move(automaton)), schedule_(automaton_->schedule()), ticks_(ticks) {}

    void begin(Step& step) {
        first_tick_ = step.tick;
        end_tick_ = step.tick + std::min(ticks_, UINT64_MAX - step.tick);
        step.cursor = 1;
    }

    void record(Step& step) {
        if (is_over(step)) return;
        for (; step.cursor <= schedule_.size(); ++step.cursor) {
            const ScheduledEdit& edit = *schedule_[step.cursor - 1];
            if (edit.next_firing(step.tick) != step.tick) continue;
            edit.plan.record(step);
            if (edit.on_firing) edit.on_firing(step.store.desc().bounds);
            last_emission_ = step.tick + 1;
            ++step.cursor;
            return;
        }
        step.cursor = 1;
        step.commands.pass("tick");
        if (step.store.known_asleep()) {
            step.tick = std::min(end_tick_, next_firing(schedule_, step.tick + 1).value_or(end_tick_));
        } else {
            automaton_->record_tick(step);
            ++step.tick;
        }
    }

    /// The emitters that had their turn before the step that failed must not fire again when the tick is
    /// retried.
    void abandon(uint64_t cursor, uint64_t tick) {
        for (uint64_t turn = 1; turn < cursor && turn <= schedule_.size(); ++turn) {
            ScheduledEdit& edit = *schedule_[turn - 1];
            if (edit.next_firing(tick) == tick) edit.start = edit.next_firing(tick + 1).value_or(edit.stop);
        }
    }

    [[nodiscard]] bool is_over(const Step& step) const { return step.tick == end_tick_; }
    [[nodiscard]] bool will_emit(uint64_t tick) const { return next_firing(schedule_, tick).has_value(); }
    /// Before this tick the run cannot have been at rest.
    [[nodiscard]] uint64_t earliest_rest() const { return std::max(first_tick_, last_emission_); }
    [[nodiscard]] Automaton& automaton() const { return *automaton_; }

private:
    std::shared_ptr<Automaton> automaton_;
    Schedule schedule_;
    uint64_t ticks_;
    uint64_t first_tick_ = 0;
    uint64_t end_tick_ = 0;
    uint64_t last_emission_ = 0;
};

class StepJob final : public JobFor<void> {
public:
    explicit StepJob(Run run) : run_(std::move(run)) {}

    Result<> record(Step& step) override {
        if (step.cursor == 0) run_.begin(step);
        run_.record(step);
        step.last = run_.is_over(step);
        return {};
    }
    void abandon(uint64_t cursor, uint64_t tick) override { run_.abandon(cursor, tick); }

private:
    Result<> yield() override { return {}; }

    Run run_;
};

// The host learns that the world is at rest some ticks late. Those extra ticks changed nothing, so the tick
// count is rewound over them.
class UntilRestJob final : public JobFor<bool> {
public:
    UntilRestJob(Run run, gpu::Buffer awake) : run_(std::move(run)), awake_(std::move(awake)) {}

    Result<> record(Step& step) override {
        if (step.cursor == kConcluding) {
            at_rest_ = Automaton::activity_in(awake_).at_rest && !run_.will_emit(step.tick);
            if (at_rest_)
                step.tick = std::max(run_.earliest_rest(), step.store.queue().status().changed_tick);
            return {};
        }
        step.last = false;
        if (step.cursor == 0) {
            run_.begin(step);
            step.commands.fill(step.store.state(), 0, offsetof(WorldStatus, changed_tick), sizeof(uint64_t));
        }
        if (run_.is_over(step)) {
            run_.automaton().record_probe(step, awake_);
            step.cursor = kConcluding;
        } else {
            run_.record(step);
        }
        return {};
    }

    [[nodiscard]] bool waits_at(uint64_t cursor) const override { return cursor == kConcluding; }
    void abandon(uint64_t cursor, uint64_t tick) override { run_.abandon(cursor, tick); }

private:
    static constexpr uint64_t kConcluding = UINT64_MAX;
    Result<bool> yield() override { return at_rest_; }

    Run run_;
    gpu::Buffer awake_;
    bool at_rest_ = false;
};

class ActivityJob final : public JobFor<Activity> {
public:
    ActivityJob(Run run, gpu::Buffer awake) : run_(std::move(run)), awake_(std::move(awake)) {}

    Result<> record(Step& step) override {
        run_.automaton().record_probe(step, awake_);
        will_emit_ = run_.will_emit(step.tick);
        return {};
    }

private:
    Result<Activity> yield() override {
        Activity activity = Automaton::activity_in(awake_);
        if (will_emit_) activity.at_rest = false;
        return activity;
    }

    Run run_;
    gpu::Buffer awake_;
    bool will_emit_ = false;
};

Result<gpu::Buffer> allocate_count(gpu::Context& context) {
    return context.allocate(sizeof(WorkList), gpu::Memory::kHost, "a count");
}

}  // namespace

Result<Simulation> Simulation::create(World& world, const SimulationDesc& desc) {
    SCREE_ASSIGN(auto automaton, Automaton::create(*store_of(world), desc));
    return Simulation(store_of(world), std::move(automaton));
}

std::shared_ptr<JobFor<void>> Automaton::ticks_job(uint64_t ticks) {
    return std::make_shared<StepJob>(Run(shared_from_this(), ticks));
}

Result<std::shared_ptr<JobFor<bool>>> Automaton::until_rest_job(gpu::Context& context, uint64_t limit) {
    SCREE_ASSIGN(gpu::Buffer awake, allocate_count(context));
    return {std::make_shared<UntilRestJob>(Run(shared_from_this(), limit), std::move(awake))};
}

Result<std::shared_ptr<JobFor<Activity>>> Automaton::activity_job(gpu::Context& context) {
    SCREE_ASSIGN(gpu::Buffer awake, allocate_count(context));
    return {std::make_shared<ActivityJob>(Run(shared_from_this(), 0), std::move(awake))};
}

Ticket<> Simulation::step(uint64_t ticks) {
    if (Stepper* stepper = impl_->stepper()) return stepper->step(ticks);
    return store_->queue().push(impl_->ticks_job(ticks));
}

Ticket<bool> Simulation::step_until_rest(uint64_t limit) {
    if (Stepper* stepper = impl_->stepper()) return stepper->step_until_rest(limit);
    SCREE_ASSIGN(auto job, impl_->until_rest_job(store_->context(), limit));
    return store_->queue().push(std::move(job));
}

Ticket<Activity> Simulation::activity() {
    if (Stepper* stepper = impl_->stepper()) return stepper->activity();
    SCREE_ASSIGN(auto job, impl_->activity_job(store_->context()));
    return store_->queue().push(std::move(job));
}

}  // namespace scree
