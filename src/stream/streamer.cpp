#include "stream/streamer.h"

#include <scree/limits.h>

#include "core/try.h"
#include "worldgen/plans.h"

namespace scree::stream {
namespace {

/// How far the point may be from the window's middle. Above half a region, so that the window does not
/// dither.
constexpr double kLeash = 44;
/// The far columns that one frame may make: half a millisecond's worth on a large GPU.
constexpr int64_t kClipmapBudget = 96 * 1024;
constexpr int64_t kLowDetailClipmapBudget = 8 * 1024;
constexpr int kPollsAfterFailure = 120;
/// Wider additions are land.
constexpr int64_t kWidestBuilding = 1024;

/// Boxes that do not overlap, and together hold what is in `box` and not in `other`.
std::vector<Box> outside_of(Box box, const Box& other) {
    if (intersect(box, other).empty()) return {box};
    std::vector<Box> parts;
    for (int axis = 0; axis < 3; ++axis) {
        Box part = box;
        if (box.min[axis] < other.min[axis]) part.max[axis] = box.min[axis] = other.min[axis];
        if (box.max[axis] > other.max[axis]) part.min[axis] = box.max[axis] = other.max[axis];
        if (part.size()[axis] != box.size()[axis] || part.min != box.min) parts.push_back(part);
    }
    return parts;
}

}  // namespace

Streamer::Streamer(WorldStore& store, Automaton& automaton, persist::ChunkStore& chunks, Land land,
                   StreamingConfig config)
    : store_(store),
      automaton_(automaton),
      chunks_(chunks),
      land_(std::move(land)),
      config_(std::move(config)) {}

Result<> Streamer::initialize() {
    SCREE_TRY(chunks_.watch());
    if (!config_.warning.empty()) store_.warnings()->add(config_.warning);
    for (const Addition& addition : land_.additions) {
        const auto* valley = std::get_if<Valley>(&addition);
        EditPlan plan;
        if (valley != nullptr && !distant_.clipmap && config_.view_distance > 0) {
            SCREE_ASSIGN(const auto generator,
                         ValleyGenerator::create(store_.context(), *valley, store_.desc().seed));
            SCREE_ASSIGN(distant_.clipmap, Clipmap::create(store_.context().shared_from_this(), generator,
                                                           config_.ring_edge, config_.view_distance));
            plan = plan_valley(store_, generator, valley->filter);
        } else {
            SCREE_ASSIGN(plan, plan_addition(store_, addition));
        }
        const EditParams& params =
            plans_.emplace_back(std::make_shared<const EditPlan>(std::move(plan)))->params;
        if (std::max(int64_t{params.max.x} - params.min.x, int64_t{params.max.z} - params.min.z) >
            kWidestBuilding)
            wide_plans_ = plans_.size();
    }
    return {};
}

Result<> Streamer::fill(uint64_t tick) {
    const auto load = [&](Turn& turn) {
        return queue_load(turn, {.window = planned_, .boxes = {planned_}, .tick = tick});
    };
    return config_.blame_window(outcome_of(moves_.add<Queued<>>(load)).wait());
}

Box Streamer::window_for(Vec3 point) const {
    Box target = config_.window_around(point);
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(point[axis] - planned_.center()[axis]) > kLeash) continue;
        target.min[axis] = planned_.min[axis];
        target.max[axis] = planned_.max[axis];
    }
    return target;
}

void Streamer::move(Turn& turn, const Box& window) {
    if (window == planned_ && !retry_is_due()) return;
    planned_ = window;
    moves_.add<void>([this, window](Turn& own) { return run_move(own, window); }, &turn);
}

void Streamer::follow(Turn& turn, Vec3 point) {
    move(turn, window_for(point));
    const Box nearest = config_.window_around(point);
    for (int axis = 0; axis < 3; ++axis) {
        Box next = planned_;
        next.min[axis] = nearest.min[axis];
        next.max[axis] = nearest.max[axis];
        for (const Box& box : outside_of(next, planned_)) generator_.prefetch(box);
    }
}

Ticket<> Streamer::run_move(Turn& turn, Box window) {
    const Poll reached = turn.reached();
    if (!reached(false)) co_await reached;
    // With nothing between two moves, the first is needless.
    if (turn.followed_by_own()) co_return {};
    const Box old = store_.desc().bounds;
    const Ticket<> evicted = chunks_.capture(turn, outside_of(old, window));
    Result<> outcome = co_await evicted;
    if (outcome) {
        const Ticket<Queued<>> queued =
            queue_load(turn, {.window = window, .boxes = outside_of(window, old), .thaws = window != old});
        co_await queued;
        turn.close();
        const Ticket<> loaded = outcome_of(queued);
        outcome = co_await loaded;
    }
    generator_.trim(planned_);
    note_outcome(outcome);
    co_return {};
}

void Streamer::note_outcome(const Result<>& outcome) {
    failure_.reset();
    if (outcome) return;
    failure_ = outcome.error();
    polls_to_retry_ = kPollsAfterFailure;
    store_.warnings()->add("the land ahead cannot be loaded: " + outcome.error().message);
}

Result<> Streamer::add_land_steps(std::span<const Box> boxes, std::span<const Model> generated,
                                  std::vector<RecordStep>& steps) {
    // Each step marks what it writes, so that a job that fails leaves nothing that looks like a change.
    const auto write = [&](std::shared_ptr<const EditPlan> plan, const Box& box, bool changes) {
        if (intersect(box, {plan->params.min, plan->params.max}).empty()) return;
        steps.emplace_back([this, plan = std::move(plan), box, changes](Step& step) {
            plan->record(step, box);
            if (!changes) chunks_.mark_captured(step, box);
        });
    };
    for (const Box& box : boxes) {
        SCREE_ASSIGN(EditPlan plan, plan_edit(store_, {.shape = box, .mode = EditMode::kErase}));
        write(std::make_shared<const EditPlan>(std::move(plan)), box, false);
    }
    for (const Model& model : generated) {
        SCREE_ASSIGN(EditPlan plan, plan_overwrite(store_, model));
        write(std::make_shared<const EditPlan>(std::move(plan)), model.cells.box(), false);
    }
    for (const Box& box : boxes) {
        for (size_t i = 0; i < plans_.size(); ++i) write(plans_[i], box, i >= wide_plans_);
    }
    return {};
}

// All earlier jobs have finished, so the step that moves the window is never recorded twice.
Ticket<Queued<>> Streamer::queue_load(Turn& turn, Load load) {
    const Box window = load.window;
    const Box old = store_.desc().bounds;
    for (const Box& box : chunks_.unfilled()) {
        if (const Box part = intersect(box, window);
            !part.empty() && std::ranges::count(load.boxes, part) == 0)
            load.boxes.push_back(part);
    }
    std::vector<Box> written = load.boxes;
    for (const auto& chunk : load.chunks) written.push_back(persist::cells_of_region(chunk->region()));
    std::vector<Model> generated;
    for (const Box& box : load.boxes) {
        std::ranges::copy(persist::chunks_in(chunks_.maps()[kCellChannel], box),
                          std::back_inserter(load.chunks));
        Ticket<std::vector<Model>> making = generator_.take(box);
        SCREE_AWAIT(making);
        std::vector<Model> made = *std::move(making).wait();
        std::ranges::move(made, std::back_inserter(generated));
    }

    std::vector<RecordStep> steps;
    steps.emplace_back([this, window, old](Step& step) {
        step.commands.pass("land");
        if (window == old) return;
        step.store.move_window(step, window);
        automaton_.record_move(step, max(min(window.min, old.max), old.min - old.size()) - old.min);
    });
    SCREE_CO_TRY(add_land_steps(load.boxes, generated, steps));
    if (!load.chunks.empty()) {
        SCREE_AWAIT_INTO(const auto plan, chunks_.plan_writing(load.chunks, {}, kCellChannel));
        steps.emplace_back([this, plan, chunks = load.chunks](Step& step) {
            plan->record(step);
            for (const auto& chunk : chunks)
                chunks_.mark_captured(step, persist::cells_of_region(chunk->region()));
            automaton_.note_waiting(step);
        });
    }
    if (window != old) steps.emplace_back([this](Step& step) { automaton_.record_arrival(step); });
    steps.emplace_back([this, tick = load.tick, thaws = load.thaws](Step& step) {
        if (thaws) automaton_.record_thaw(step);
        step.tick = tick.value_or(step.tick);
    });
    std::vector<std::pair<EmitterId, Int3>> owed;
    for (const BacklogEntry& entry : *backlog_) {
        entry.add_steps(window, steps);
        for (const Int3 region : entry.pending_in(window)) owed.emplace_back(entry.firing.emitter.id, region);
    }
    const auto finished = [this, written, owed](const Result<>& outcome) {
        chunks_.unfilled() = outcome ? std::vector<Box>() : written;
        if (!outcome) return;
        for (const auto& [id, region] : owed) backlog_->settle(id, region);
        store_.settle();
    };
    co_return Queued<>{turn.push(make_job(std::move(steps), finished))};
}

Ticket<> Streamer::reload(Turn& turn, std::vector<Int3> regions, uint64_t tick, Box window, Box captured_in) {
    const Box old = store_.desc().bounds;
    Load load{.window = planned_ = window,
              .boxes = outside_of(window, old),
              .tick = tick,
              .thaws = captured_in != window};
    forget_distant(regions);
    std::erase_if(regions,
                  [&](Int3 region) { return !io::chunks_of(intersect(window, old)).contains(region); });
    const persist::ChunkMap& present = chunks_.maps()[kCellChannel];
    Box untouched;
    for (const Int3 region : regions) {
        if (!present.contains(region)) untouched = unite(untouched, persist::cells_of_region(region));
    }
    if (!untouched.empty()) load.boxes.push_back(untouched);
    for (const Int3 region : regions) {
        if (!untouched.contains(persist::cells_of_region(region).min))
            load.chunks.push_back(present.at(region));
    }
    // Until they are written, these cells are not those of their chunks.
    std::vector<Box> stale = load.boxes;
    for (const auto& chunk : load.chunks) stale.push_back(persist::cells_of_region(chunk->region()));
    const Ticket<Queued<>> queued = queue_load(turn, std::move(load));
    if (const Result<Queued<>>& made = co_await queued; !made)
        std::ranges::copy(stale, std::back_inserter(chunks_.unfilled()));
    const Ticket<> loaded = outcome_of(queued);
    const Result<> outcome = co_await loaded;
    if (!outcome) note_outcome(outcome);
    co_return outcome;
}

void Streamer::forget_distant(std::span<const Int3> regions) {
    if (!distant_.clipmap) return;
    Box stack;
    for (const Int3 region : regions) {
        // Neighbors are made again together.
        const Box both = unite(stack, persist::cells_of_region(region));
        const bool close = std::max(both.size().x, both.size().z) <= 4 * kRegionEdge;
        if (!close) distant_.clipmap->forget(stack);
        stack = close ? both : persist::cells_of_region(region);
    }
    if (!stack.empty()) distant_.clipmap->forget(stack);
}

Result<bool> Streamer::update_distant(Vec3 point, int64_t budget, bool waits) {
    if (!distant_.clipmap) return true;
    SCREE_ASSIGN(distant_.cells, lod_boundary_.shown(store_, chunks_, point, waits));
    if (waits) distant_.revision = store_.revision();
    const Int3 center =
        config_.window_around(point).min + Int3{config_.window.x / 2, 0, config_.window.z / 2};
    return distant_.clipmap->update(center, chunks_.maps()[kCellChannel], budget);
}

void Streamer::poll(Vec3 point, std::span<const Int3> filled) {
    moves_.advance(false);
    if (polls_to_retry_ > 0) --polls_to_retry_;
    forget_distant(filled);
    const Result<bool> updated = update_distant(
        point, store_.context().low_detail() ? kLowDetailClipmapBudget : kClipmapBudget, false);
    if (!updated) store_.warnings()->add("the distant land cannot be made: " + updated.error().message);
}

Result<> Streamer::finish_moves() {
    while (!moves_.empty()) moves_.advance(true);
    // The next call of move tries again.
    polls_to_retry_ = 0;
    return failure_ ? *failure_ : Result<>();
}

Result<> Streamer::arrive(Vec3 point) {
    SCREE_TRY(chunks_.filled().wait());
    forget_distant(chunks_.poll());
    // In parts, because a driver ends a batch that takes seconds.
    for (bool done = false; !done;) {
        SCREE_ASSIGN(done, update_distant(point, 8 * kClipmapBudget, true));
    }
    return {};
}

}  // namespace scree::stream
