#include "voxel/queue.h"

#include <cstddef>
#include <utility>

#include "core/try.h"
#include "core/work_sharing.h"
#include "voxel/store.h"
#include "voxel/timeline.h"

namespace scree {
namespace {

constexpr size_t kMaxStepsInBatch = 32;

}  // namespace

Queue::Queue(WorldStore& store, gpu::Buffer statuses) : store_(store), statuses_(std::move(statuses)) {}

Queue::~Queue() { cancel(); }

void Queue::advance(bool wait) {
    if (held_) return;
    gpu::Context& context = store_.context();
    Result<> outcome;
    const bool was_idle = batches_.empty();
    if (wait && !was_idle) outcome = context.wait(batches_.front().serial);
    while (outcome && !batches_.empty() && context.done(batches_.front().serial)) outcome = complete_batch();
    while (outcome && batches_.size() < kMaxBatches && can_record(true)) outcome = submit_batch();
    if (!outcome) fail_all(outcome.error());
    if (!waiting_.empty() && waiting_.front().owner != nullptr)
        waiting_.front().owner->advance(wait && was_idle && batches_.empty());
}

void Queue::submit_during(const std::function<void()>& work) {
    Result<> outcome;
    run_side_by_side(work, [&] {
        while (outcome && batches_.size() < kMaxBatches && can_record(true)) outcome = submit_batch();
    });
    if (!outcome) fail_all(outcome.error());
    advance(false);
}

void Queue::cancel() {
    fail_all(fail("the world was destroyed before this work was done"));
    for (Place& place : waiting_) place.owner = nullptr;
}

bool Queue::can_record(bool first_of_batch) const {
    if (waiting_.empty() || !waiting_.front().job) return false;
    const Place& next = waiting_.front();
    return !next.job->waits_at(next.cursor) || (first_of_batch && batches_.empty());
}

Result<> Queue::submit_batch() {
    SCREE_ASSIGN(gpu::Commands* const commands, store_.context().begin(gpu::Scope::kWorlds));
    if (growth_) store_.pool().adopt(*commands, std::move(*growth_), store_.ref(), store_.state());
    growth_.reset();
    if (std::exchange(stalled_, false))
        commands->overlap([&] {
            commands->fill(store_.state(), 0, offsetof(WorldStatus, stalled_sequence), 8);
            commands->fill(store_.state(), 0, offsetof(WorldStatus, wanted_slots), 4);
            commands->fill(store_.state(), 0, offsetof(WorldStatus, wants_move_tables), 4);
        });
    store_.upload_palette(*commands);

    Batch batch{.status_index = batch_count_++ % kMaxBatches, .slot_count = store_.pool().slot_count()};
    while (batch.steps.size() < kMaxStepsInBatch && can_record(batch.steps.empty())) {
        batch.steps.push_back(record_step(*commands));
    }
    commands->copy(store_.state(), 0, statuses_, batch.status_index * sizeof(WorldStatus),
                   sizeof(WorldStatus));
    Batch& queued = batches_.emplace_back(std::move(batch));
    SCREE_ASSIGN(queued.serial, store_.context().submit(*commands));
    return {};
}

Queue::Recorded Queue::record_step(gpu::Commands& commands) {
    Place& place = waiting_.front();
    Step step{store_, commands, store_.ref(), place.cursor, recorded_tick_};
    step.world.sequence = ++sequence_;
    Result<> outcome = place.job->record(step);
    if (outcome) recorded_tick_ = step.tick;
    Recorded recorded{place, sequence_, recorded_tick_, step.last || !outcome, std::move(outcome)};
    place.cursor = step.cursor;
    if (recorded.last) waiting_.pop_front();
    return recorded;
}

Result<> Queue::complete_batch() {
    SCREE_TRY(store_.context().health());
    Batch& batch = batches_.front();
    status_ = statuses_.host<WorldStatus>()[batch.status_index];
    slots_at_status_ = batch.slot_count;
    if (status_.out_of_bounds != 0) return fail("a shader failed a bounds check, which is a bug in Scree");

    auto step = batch.steps.begin();
    for (; step != batch.steps.end() && step->sequence != status_.stalled_sequence; ++step) {
        tick_ = step->tick_after;
        if (step->last) step->place.job->finish(step->outcome);
    }
    batch.steps.erase(batch.steps.begin(), step);
    if (batch.steps.empty()) {
        batches_.pop_front();
        grow_ahead();
    } else {
        take_back_steps();
        grow_pool();
    }
    return {};
}

// After a stall, the batches still on the GPU do nothing, so there is no need to wait for them.
void Queue::take_back_steps() {
    for (; !batches_.empty(); batches_.pop_back()) {
        for (auto& steps = batches_.back().steps; !steps.empty(); steps.pop_back()) {
            if (!waiting_.empty() && waiting_.front().job == steps.back().place.job) waiting_.pop_front();
            waiting_.push_front(steps.back().place);
        }
    }
    recorded_tick_ = tick_;
}

void Queue::grow_pool() {
    stalled_ = true;
    const uint32_t wanted = used_slots() + status_.wanted_slots;
    if (wanted <= (growth_ ? growth_->slot_count : store_.pool().slot_count())) return;
    const bool dropped_growth = std::exchange(growth_, std::nullopt).has_value();
    const uint32_t more = wanted - store_.pool().slot_count();
    Result<Pool::Growth> growth = store_.pool().allocate(store_.context(), more);
    // A growth that was too small counts against the budget until the batches in flight have ended.
    if (!growth && dropped_growth && store_.context().wait_idle()) {
        growth = store_.pool().allocate(store_.context(), more);
    }
    if (growth) {
        growth_ = std::move(*growth);
        return;
    }
    waiting_.front().job->abandon(waiting_.front().cursor, tick_);
    waiting_.front().job->finish(growth.error());
    waiting_.pop_front();
}

// Growing the pool before it is full avoids most stalls in a running simulation.
void Queue::grow_ahead() {
    const Pool& pool = store_.pool();
    if (growth_ || !pool.can_grow() || used_slots() <= pool.slot_count() - pool.slot_count() / 64) return;
    if (Result<Pool::Growth> growth = pool.allocate(store_.context(), 1)) growth_ = std::move(*growth);
}

void Queue::fail_all(const Error& error) {
    take_back_steps();
    waiting_.remove_if([&](const Place& place) {
        if (place.job) place.job->finish(error);
        return place.job != nullptr;
    });
}

}  // namespace scree
