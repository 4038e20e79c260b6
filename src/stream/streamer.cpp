#include "stream/streamer.h"

#include <scree/limits.h>

#include "core/access.h"
#include "core/try.h"
#include "worldgen/plans.h"

namespace scree::stream {
namespace {

/// How far the point may be from the window's middle. Above half a region, so that the window does not
/// dither.
constexpr double kLeash = 44;
/// The far columns that one frame may make: half a millisecond's worth on a large GPU.
constexpr int64_t kFarBudget = 96 * 1024;
constexpr int64_t kSoftwareFarBudget = 8 * 1024;
constexpr int kRestAfterFailure = 120;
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

Result<std::vector<Model>> generate_boxes(const Generator& generator, const std::vector<Box>& boxes) {
    constexpr int32_t kPiece = 256;
    std::vector<Model> models;
    for (const Box& box : generator.make ? boxes : std::vector<Box>()) {
        for (Int3 low = box.min; low.z < box.max.z; low.z += kPiece) {
            for (low.x = box.min.x; low.x < box.max.x; low.x += kPiece) {
                const Box piece{low, min(box.max, low + Int3{kPiece, box.size().y, kPiece})};
                SCREE_ASSIGN(models.emplace_back(), generator.make(piece));
                if (models.back().cells.box() != piece)
                    return fail("the generator gave another box than it was asked for");
            }
        }
    }
    return models;
}

}  // namespace

Result<std::unique_ptr<Streamer>> Streamer::create(World& world, std::shared_ptr<Automaton> automaton,
                                                   Land land, const StreamingConfig& span) {
    auto made = std::make_unique<Streamer>();
    WorldStore& store = *(made->store_ = store_of(world));
    made->automaton_ = std::move(automaton);
    made->land_ = std::move(land);
    made->config_ = span;
    SCREE_ASSIGN(made->changes_, Changes::create(store));
    if (!span.warning.empty()) made->changes_->scratch().warn(span.warning);
    for (const Addition& addition : made->land_.additions) {
        const auto* valley = std::get_if<Valley>(&addition);
        if (valley != nullptr && !made->clipmap_ && span.view_distance > 0) {
            SCREE_ASSIGN(const auto generator,
                         ValleyGenerator::create(store.context(), *valley, world.seed()));
            SCREE_ASSIGN(made->clipmap_, Clipmap::create(store.context().shared_from_this(), generator,
                                                         span.ring_edge, span.view_distance));
            store.far_land() = made->clipmap_;
            made->plans_.push_back(plan_valley(store, generator, valley->filter));
        } else {
            SCREE_ASSIGN(made->plans_.emplace_back(), plan_addition(store, addition));
        }
        const EditParams& params = made->plans_.back().params;
        if (std::max(int64_t{params.max.x} - params.min.x, int64_t{params.max.z} - params.min.z) >
            kWidestBuilding)
            made->wide_plans_ = made->plans_.size();
    }
    return made;
}

Streamer::~Streamer() {
    if (store_) store_->near_land() = nullptr;
}

void Streamer::follow(Vec3 point) {
    if (!clipmap_) return;
    store_->near_land() = [this, point](bool waits) {
        return lod_boundary_.shown(*store_, *changes_, point, waits);
    };
}

Result<> Streamer::fill(uint64_t tick) {
    start(store_->desc().bounds, {store_->desc().bounds}, tick);
    return finish_move();
}

Box Streamer::target_for(Vec3 point) const {
    Box target = config_.window_around(point);
    const Box& now = store_->desc().bounds;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(point[axis] - now.center()[axis]) > kLeash) continue;
        target.min[axis] = now.min[axis];
        target.max[axis] = now.max[axis];
    }
    return target;
}

void Streamer::start(const Box& window, std::vector<Box> boxes, std::optional<uint64_t> tick) {
    for (const Box& box : changes_->unfilled()) {
        if (const Box part = intersect(box, window); !part.empty() && std::ranges::count(boxes, part) == 0)
            boxes.push_back(part);
    }
    std::vector<std::shared_ptr<const Region>> wanted;
    for (const Box& box : boxes)
        std::ranges::copy(regions_in(changes_->regions(), box), std::back_inserter(wanted));
    const Generator& generator = land_.generator;
    Result<std::vector<Model>> made =
        generator.background ? std::vector<Model>() : generate_boxes(generator, boxes);
    const bool idle = wanted.empty() && !(generator.make && generator.background);
    auto load = [this, boxes, wanted, made = std::move(made),
                 palette = store_->palette().entries()]() mutable -> Result<Loaded> {
        Loaded loaded;
        SCREE_ASSIGN(loaded.generated,
                     land_.generator.background ? generate_boxes(land_.generator, boxes) : std::move(made));
        for (const auto& region : wanted) {
            if (Result<CellGrid> cells = region->cells())
                loaded.changed.push_back({std::move(*cells), palette});
        }
        return loaded;
    };
    move_ = Move{
        window, std::move(boxes), tick,
        idle ? std::async(std::launch::deferred, std::move(load)) : changes_->worker().run(std::move(load))};
}

void Streamer::start_toward(Vec3 point) {
    const Box now = store_->desc().bounds;
    const Box target = target_for(point);
    if (target != now || !changes_->unfilled().empty()) start(target, outside_of(target, now), {});
}

Result<std::vector<Stage>> Streamer::stages_for(const Move& move, const Loaded& loaded) {
    const Box window = move.window;
    const Box old = store_->desc().bounds;
    std::vector<Stage> stages = window != old ? changes_->collect(window) : std::vector<Stage>();
    const auto add = [&](std::function<void(Step&)> record) {
        stages.push_back({[record = std::move(record)](Step& step) -> Result<bool> {
            record(step);
            return true;
        }});
    };
    // Each step marks what it writes, so that a job that fails leaves nothing that looks like a change.
    const auto write = [&](std::shared_ptr<const EditPlan> plan, const Box& box, bool changes) {
        if (intersect(box, {plan->params.min, plan->params.max}).empty()) return;
        add([this, plan = std::move(plan), box, changes](Step& step) {
            plan->record(step, box);
            if (!changes) changes_->mark_unchanged(step, box);
        });
    };
    const auto write_new = [&](Result<EditPlan> plan, const Box& box) -> Result<> {
        SCREE_TRY(plan);
        write(std::make_shared<const EditPlan>(std::move(*plan)), box, false);
        return {};
    };
    // It follows a stage that has waited, and so is never recorded twice.
    if (window != old) {
        add([this, window, old](Step& step) {
            step.commands.pass("land");
            step.store.move_window(step, window);
            automaton_->record_move(step, max(min(window.min, old.max), old.min - old.size()) - old.min);
        });
    }
    for (const Box& box : move.boxes)
        SCREE_TRY(write_new(plan_edit(*store_, {.shape = box, .mode = EditMode::kErase}), box));
    for (const Model& model : loaded.generated)
        SCREE_TRY(write_new(plan_overwrite(*store_, model), model.cells.box()));
    for (const Box& box : move.boxes) {
        for (size_t i = 0; i < plans_.size(); ++i)
            write({std::shared_ptr<void>(), &plans_[i]}, box, i >= wide_plans_);
    }
    for (const Model& model : loaded.changed)
        SCREE_TRY(write_new(plan_overwrite(*store_, model), model.cells.box()));
    add([this, tick = move.tick, moves = window != old, loads = !loaded.changed.empty()](Step& step) {
        if (loads) automaton_->note_waiting(step);
        if (moves) automaton_->record_thaw(step);
        step.tick = tick.value_or(step.tick);
    });
    return stages;
}

std::vector<Stage> Streamer::backlog_stages() const {
    std::vector<Stage> stages;
    for (const BacklogEntry& entry : *backlog_) {
        const std::vector<Int3> regions = entry.owed_in(store_->desc().bounds);
        if (regions.empty()) continue;
        std::ranges::move(entry.stages_in(store_->desc().bounds), std::back_inserter(stages));
        // It waits, so that nothing is settled that does not fit the budget.
        const auto settle = [backlog = backlog_, id = entry.firing.emitter.id,
                             regions](Step&) -> Result<bool> {
            for (const Int3 region : regions) backlog->settle(id, region);
            return true;
        };
        stages.push_back({settle, true});
    }
    return stages;
}

std::optional<Result<>> Streamer::advance(bool wait) {
    Move& move = *move_;
    if (!move.job) {
        if (!wait && move.loaded.wait_for(std::chrono::seconds(0)) == std::future_status::timeout)
            return std::nullopt;
        const Result<Loaded> loaded = move.loaded.get();
        Result<std::vector<Stage>> stages = loaded ? stages_for(move, *loaded) : loaded.error();
        move.job = stages ? queue_stages(*store_, std::move(*stages)) : stages.error();
    }
    if (!wait && !move.job->ready()) return std::nullopt;
    Result<> outcome = move.job->wait();
    if (!std::exchange(move.catching_up, true)) {
        if (store_->desc().bounds == move.window)
            changes_->unfilled() = outcome ? std::vector<Box>() : move.boxes;
        if (std::vector<Stage> stages = outcome ? backlog_stages() : std::vector<Stage>(); !stages.empty()) {
            move.job = queue_stages(*store_, std::move(stages));
            return advance(wait);
        }
    }
    if (outcome) store_->settle();
    if (move.restored) move.restored->outcome = outcome;
    move_.reset();
    return outcome;
}

Result<> Streamer::finish_move() { return move_ ? advance(true).value_or(Result<>()) : Result<>(); }

Result<bool> Streamer::update_far(Vec3 point, int64_t budget) {
    const std::vector<Int3> filled = changes_->take_filled();
    if (!clipmap_) return true;
    Box stack;
    for (const Int3 place : filled) {
        // Neighbors are made again together.
        const Box both = unite(stack, cells_of_region(place));
        const bool near = std::max(both.size().x, both.size().z) <= 4 * kRegionEdge;
        if (!near) clipmap_->forget(stack);
        stack = near ? both : cells_of_region(place);
    }
    if (!stack.empty()) clipmap_->forget(stack);
    const Box window = config_.window_around(point);
    return clipmap_->update(window.min + Int3{config_.window.x / 2, 0, config_.window.z / 2},
                            changes_->regions(), budget);
}

void Streamer::approach(Vec3 point) {
    follow(point);
    Result<> outcome = move_ ? advance(false).value_or(Result<>()) : Result<>();
    if (outcome && !move_ && --rest_ < 0) {
        rest_ = 0;
        start_toward(point);
        if (move_) outcome = advance(false).value_or(Result<>());
    }
    if (const Result<bool> far =
            update_far(point, store_->context().info().software ? kSoftwareFarBudget : kFarBudget);
        !far)
        outcome = far.error();
    if (outcome) return;
    changes_->scratch().warn("the land ahead cannot be loaded: " + outcome.error().message);
    rest_ = kRestAfterFailure;
}

Result<> Streamer::move_to(Vec3 point) {
    follow(point);
    do {
        SCREE_TRY(finish_move());
        start_toward(point);
    } while (move_);
    return {};
}

Result<> Streamer::arrive(Vec3 point) {
    SCREE_TRY(move_to(point));
    changes_->worker().run([] {}).wait();
    // In parts, because a driver ends a batch that takes seconds.
    for (bool done = false; !done;) {
        SCREE_ASSIGN(done, update_far(point, 8 * kFarBudget));
    }
    return {};
}

Ticket<> Streamer::capture(const std::shared_ptr<Moment>& moment) {
    std::vector<Stage> stages = changes_->collect({});
    stages.push_back({[this, moment](Step& step) -> Result<bool> {
        *moment = {changes_->regions(), step.tick, step.store.desc().bounds,
                   changes_->worker().run([] {}).share(), *backlog_};
        return true;
    }});
    return queue_stages(*store_, std::move(stages));
}

Ticket<> Streamer::restore(Moment moment) {
    SCREE_TRY(finish_move());
    const Box window = store_->desc().bounds;
    const Regions present = std::exchange(changes_->regions(), std::move(moment.regions));
    *backlog_ = std::move(moment.backlog);
    Box inside;
    for (const auto& [one, other] :
         {std::pair(&present, &std::as_const(changes_->regions())), {&changes_->regions(), &present}}) {
        for (const auto& [place, region] : *one) {
            const auto twin = other->find(place);
            if (twin != other->end() && twin->second == region) continue;
            inside = unite(inside, intersect(window, cells_of_region(place)));
            if (clipmap_) clipmap_->forget(cells_of_region(place));
        }
    }
    start(window, inside.empty() ? std::vector<Box>() : std::vector{inside}, moment.tick);
    move_->restored = std::make_shared<Ticket<>::State>();
    move_->restored->advance = [this](bool wait) { advance(wait); };
    return Ticket<>(move_->restored);
}

}  // namespace scree::stream
