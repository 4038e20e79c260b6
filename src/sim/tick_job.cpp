#include "sim/tick_job.h"

#include <map>
#include <tuple>

#include "core/try.h"
#include "sim/support/events.h"
#include "sim/support/support_jobs.h"

namespace scree {
namespace {

// Each emitter that fires is a step, and the tick is the last. The cursor counts the emitters that have had
// their turn.
class TickJob final : public JobFor<TickReport> {
public:
    TickJob(Automaton& automaton, ObstacleTracker& obstacles, Schedule schedule, TickScene scene,
            std::shared_ptr<std::optional<Error>> failed)
        : automaton_(automaton),
          obstacles_(obstacles),
          schedule_(std::move(schedule)),
          scene_(std::move(scene)),
          failed_(std::move(failed)) {}

    Result<> record(Step& step) override {
        if (*failed_) return **failed_;
        Result<> outcome = record_next(step);
        if (!outcome) {
            abandon(step.cursor, step.tick);
            *failed_ = outcome.error();
        }
        return outcome;
    }

    /// The emitters that had their turn before the step that failed must not fire again when the tick is
    /// retried.
    void abandon(uint64_t cursor, uint64_t tick) override {
        for (const auto& edit : std::span(schedule_).first(std::min<size_t>(cursor, schedule_.size()))) {
            if (edit->next_firing(tick) == tick)
                edit->start = edit->next_firing(tick + 1).value_or(edit->stop);
        }
    }
    void finish(const Result<>& outcome) override {
        if (!outcome) *failed_ = outcome.error();
        if (!outcome && scene_.obstacles) obstacles_.note_skipped(*scene_.obstacles);
        JobFor::finish(outcome);
    }

private:
    Result<> record_next(Step& step) {
        for (; step.cursor < schedule_.size(); ++step.cursor) {
            const ScheduledEdit& edit = *schedule_[step.cursor];
            if (edit.next_firing(step.tick) != step.tick) continue;
            SCREE_ASSIGN(cut_lists_[step.cursor], edit.plan.record_live(step, scene_.notes_cuts));
            if (edit.on_firing) edit.on_firing(step.store.desc().bounds);
            ++step.cursor;
            step.last = false;
            return {};
        }
        step.commands.pass("tick");
        world_ = step.world;
        warnings_ = step.store.warnings();
        events_ = {};
        tallies_ = {};
        if (!step.store.known_asleep() || (scene_.obstacles && scene_.obstacles->wakes())) {
            SCREE_ASSIGN(events_, automaton_.record_tick(step, scene_));
            if (scene_.tallies) {
                SCREE_ASSIGN(tallies_, automaton_.copy_tallies(step));
            }
        }
        if (step.tick < UINT64_MAX) ++step.tick;
        tick_ = step.tick;
        return {};
    }

    Result<TickReport> yield() override {
        TickReport report{.tick = tick_};
        if (tallies_) report.tallies = read_tallies(tallies_, world_);
        CutRecords records;
        for (const auto& [turn, list] : cut_lists_) list.append_to(records);
        add_cuts(records, report.cuts);
        if (events_ && !read_events(events_, automaton_.max_events(), world_, report)) {
            warnings_->add(
                fmt::format("more than {} cells of bodies reacted in one tick, so those stay as they were",
                            automaton_.max_events()));
        }
        normalize_cuts(report.cuts);
        std::ranges::sort(report.reactions, {}, [](const ObstacleReaction& one) {
            return std::tuple(one.obstacle, one.cell.y, one.cell.z, one.cell.x);
        });
        return report;
    }

    Automaton& automaton_;
    ObstacleTracker& obstacles_;
    Schedule schedule_;
    TickScene scene_;
    std::shared_ptr<std::optional<Error>> failed_;
    std::map<uint64_t, CutList> cut_lists_;  ///< By emitter.
    gpu::Buffer events_;
    gpu::Buffer tallies_;
    uint64_t tick_ = 0;
    WorldRef world_{};
    std::shared_ptr<Warnings> warnings_;
};

class ActivityJob final : public JobFor<Activity> {
public:
    ActivityJob(Automaton& automaton, TickScene scene, ObstacleTracker* obstacles)
        : automaton_(automaton), scene_(std::move(scene)), obstacles_(obstacles) {}

    Result<> record(Step& step) override {
        SCREE_ASSIGN(awake_, automaton_.record_probe(step, scene_));
        return {};
    }
    void finish(const Result<>& outcome) override {
        if (!outcome && scene_.obstacles) obstacles_->note_skipped(*scene_.obstacles);
        JobFor::finish(outcome);
    }

private:
    Result<Activity> yield() override { return Automaton::activity_in(awake_); }

    Automaton& automaton_;
    TickScene scene_;
    ObstacleTracker* obstacles_;
    gpu::Buffer awake_;
};

}  // namespace

std::optional<uint64_t> next_firing(const Schedule& schedule, uint64_t tick) {
    std::optional<uint64_t> soonest;
    for (const auto& edit : schedule) {
        const std::optional<uint64_t> firing = edit->next_firing(tick);
        if (firing && (!soonest || *firing < *soonest)) soonest = firing;
    }
    return soonest;
}

std::shared_ptr<JobFor<TickReport>> tick_job(Automaton& automaton, ObstacleTracker& obstacles,
                                             Schedule schedule, TickScene scene,
                                             std::shared_ptr<std::optional<Error>> failed) {
    return std::make_shared<TickJob>(automaton, obstacles, std::move(schedule), std::move(scene),
                                     std::move(failed));
}

std::shared_ptr<JobFor<Activity>> activity_job(Automaton& automaton, TickScene scene,
                                               ObstacleTracker* obstacles) {
    return std::make_shared<ActivityJob>(automaton, std::move(scene), obstacles);
}

void forget_changed_tick(Step& step) {
    step.commands.fill(step.store.state(), 0, offsetof(WorldStatus, changed_tick), sizeof(uint64_t));
}

}  // namespace scree
