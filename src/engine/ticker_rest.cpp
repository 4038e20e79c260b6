// Finding out whether an engine's world is at rest, and running until it is.
#include "core/try.h"
#include "engine/ticker.h"

namespace scree {
namespace {

Ticket<Activity> combined(Ticket<Activity> cells, Ticket<bool> nothing_falls,
                          std::shared_ptr<const bool> emits) {
    SCREE_AWAIT_INTO(Activity activity, cells);
    SCREE_AWAIT_INTO(const bool idle, nothing_falls);
    activity.at_rest = activity.at_rest && idle && !*emits;
    co_return activity;
}

}  // namespace

Ticket<Activity> Ticker::probe(Turn& turn) {
    const auto emits = std::make_shared<bool>();
    turn.push(make_job([emits, schedule = emitters_.schedule()](Step& step) {
        *emits = next_firing(schedule, step.tick).has_value();
    }));
    std::vector<BodyId> bodies;
    const Ticket<Activity> cells = turn.push(activity_job(automaton_, next_scene(bodies), &obstacles_));
    return combined(cells, collapse_.idle(planned_bounds()), emits);
}

Ticket<Activity> Ticker::activity() {
    front_.flush();
    return outcome_of(timeline_.add<Queued<Activity>>(
        [this](Turn& turn) -> Ticket<Queued<Activity>> { return Result(Queued<Activity>{probe(turn)}); }));
}

Ticket<bool> Ticker::is_at_rest(Turn& turn) {
    physics::PhysicsWorld& movers = front_.world();
    const auto has_come_inside = [window = planned_bounds()](const BodyState& body) {
        return body.outside && !body.asleep && unite(window, physics::cells_around(body)) == window;
    };
    if (!movers.at_rest() || std::ranges::any_of(movers.state().bodies, has_come_inside)) co_return false;
    SCREE_AWAIT_INTO(const Activity activity, probe(turn));
    if (!activity.at_rest) co_return false;
    // The ground may have changed under something that has not learned of it yet. Animals never rest, and do
    // not count.
    if (!movers.state().player && movers.state().bodies.empty() && movers.state().characters.empty())
        co_return true;
    SCREE_AWAIT_INTO(const bool has_way, navigator_.has_new_way(turn, planned_bounds()));
    if (has_way) co_return false;
    SCREE_AWAIT_INTO(const physics::SharedReadback& now, reader_.read(turn, movers.tiles_needed(1)));
    co_return !movers.colliders().differ_from(*now);
}

Ticket<bool> Ticker::step_until_rest(uint64_t limit) {
    front_.flush();
    return timeline_.add<bool>(
        [this, limit, run = Run{collapses_}](Turn& turn) { return run_until_rest(turn, run, limit); });
}

// With something for physics to do, the host waits for each tick, and checks it. With nothing, the host
// learns of rest some ticks late, which is far cheaper. Those ticks changed nothing, so the count is set back
// over them.
Ticket<bool> Ticker::run_until_rest(Turn& turn, Run run, uint64_t limit) {
    SCREE_AWAIT(turn.push(make_job(forget_changed_tick)));
    const uint64_t first = world_.queue().tick();
    uint64_t busy = 0;  // It cannot have been at rest after fewer ticks.
    for (;;) {
        const bool has_movers = !front_.world().idle();
        const std::optional<uint64_t> firing = next_firing(emitters_.schedule(), first + run.done);
        SCREE_AWAIT_INTO(const bool dormant, is_dormant(turn));
        bool may_rest = !firing && (has_movers ? front_.world().at_rest() : dormant);
        if (may_rest && has_movers && run.done > 0) {
            // A probe costs as much as several ticks, so it waits for a tick that began with nothing changed.
            SCREE_AWAIT(all_of(run.cells));
            may_rest = world_.queue().status().changed_tick + 1 < first + run.done;
        }
        if (run.done == limit || may_rest) {
            SCREE_AWAIT_INTO(const bool at_rest, is_at_rest(turn));
            if (at_rest || run.done == limit) {
                SCREE_AWAIT(all_of(run.cells));
                if (!at_rest || has_movers) co_return at_rest;
                break;
            }
        }
        SCREE_AWAIT(advance(turn, run, limit - run.done));
        if (has_movers || (firing && *firing < first + run.done)) busy = run.done;
    }
    busy = std::max(busy, run.done - std::min(run.done, collapse_.idle_ticks()));
    const RecordStep set_back = [tick = std::max(first + busy, world_.queue().status().changed_tick)](
                                    Step& step) { step.tick = tick; };
    SCREE_AWAIT(turn.push(make_job(set_back)));
    co_return true;
}

}  // namespace scree
