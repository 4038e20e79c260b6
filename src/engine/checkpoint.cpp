// Taking a checkpoint, and returning to one.
#include "engine/checkpoint.h"

#include "core/try.h"
#include "engine/engine_impl.h"

namespace scree {

uint64_t Checkpoint::size_bytes() const {
    constexpr uint64_t kMapNodeBytes = 64;
    uint64_t bytes = sizeof(Checkpoint) + emitters.size() * sizeof(Emitters::Entry) +
                     ticker.movers.bodies.size() * sizeof(BodyState) +
                     ticker.movers.joints.size() * sizeof(JointState) +
                     ticker.movers.contacts.awake.size_bytes() + ticker.movers.contacts.asleep.size_bytes();
    bytes +=
        flying.size() * sizeof(PackedFlyer) + flow.size() * sizeof(PackedNode) + ticker.pending.size_bytes();
    for (const CharacterState& one : ticker.movers.characters)
        bytes += sizeof(one) + (one.path.size() + one.next_path.size()) * sizeof(PathPoint);
    for (const persist::ChunkMap& map : chunks) bytes += map.size() * kMapNodeBytes;
    for (const auto* list : {&ticker.colliders, &ticker.readbacks}) {
        for (const physics::SharedReadback& readback : *list) bytes += readback->size_bytes();
    }
    return bytes;
}

Result<Checkpoint> Engine::Impl::describe_present(std::vector<PackedFlyer> flying) {
    Checkpoint made{
        .tick = store.queue().tick(), .window = store.desc().bounds, .emitters = emitters.active()};
    made.flying = std::move(flying);
    made.world = store.weak_from_this();
    made.wind = ticker.present_wind();
    if (streamer) made.backlog = *streamer->backlog();
    SCREE_ASSIGN(made.ticker, ticker.state());
    return made;
}

Ticket<Checkpoint> Engine::Impl::capture(Turn& turn) {
    const Ticket<std::vector<PackedFlyer>> reading = turn.push(FlyingCells::read_job());
    Ticket<std::vector<PackedNode>> flow = turn.push(impl_of(simulation).read_flow_job());
    // This waits for a job of its own, so all earlier ones have finished afterward.
    SCREE_AWAIT(chunks.capture(turn));
    SCREE_AWAIT_INTO(const std::vector<PackedFlyer>& flying, reading);
    SCREE_AWAIT(ticker.state_ready());
    SCREE_CO_ASSIGN(Checkpoint made, describe_present(flying));
    SCREE_AWAIT(flow);
    made.flow = *std::move(flow).wait();
    made.chunks = chunks.maps();
    co_return made;
}

Ticket<> Engine::Impl::write_chunks(Turn& turn, const Checkpoint& target) {
    for (uint32_t channel = 0; channel < store.channel_count(); ++channel) {
        const persist::ChunkMap& wanted = target.chunks[channel];
        const std::vector<Int3> regions = persist::differences(chunks.maps()[channel], wanted);
        if (regions.empty()) continue;
        persist::Chunks written;
        std::vector<Int3> cleared;
        for (const Int3 region : regions) {
            if (wanted.contains(region)) written.push_back(wanted.at(region));
            if (!wanted.contains(region)) cleared.push_back(region);
        }
        SCREE_AWAIT_INTO(const auto plan, chunks.plan_writing(written, cleared, channel));
        const RecordStep write = [this, plan, regions, channel](Step& step) {
            step.commands.pass("checkpoint");
            plan->record(step);
            for (const Int3 region : regions)
                chunks.mark_captured(step, persist::cells_of_region(region), channel);
        };
        SCREE_AWAIT(turn.push(make_job(write)));
        chunks.maps()[channel] = wanted;
        if (channel == kCellChannel) continue;
        for (const Int3 region : regions) store_of(smooth)->note_change(persist::cells_of_region(region));
    }
    co_return {};
}

Ticket<> Engine::Impl::restore(Turn& turn, const Checkpoint& present, const Checkpoint& target,
                               UndoDesc desc) {
    if (streamer) {
        chunks.maps() = target.chunks;
        *streamer->backlog() = target.backlog;
        // A window that follows a camera stays with it.
        const bool returns = !desc.keeps_player && ticker.follows(target.ticker.movers.player);
        // If this fails, the streamer warns, and tries again later.
        const Ticket<> reloaded = streamer->reload(
            turn, persist::differences(present.chunks[kCellChannel], target.chunks[kCellChannel]),
            target.tick, returns ? target.window : present.window, target.window);
        co_await reloaded;
    } else {
        const Ticket<> written = write_chunks(turn, target);
        if (const Result<>& outcome = co_await written; !outcome) {
            // Some channels may have been written. The present did fit the budget.
            SCREE_AWAIT(write_chunks(turn, present));
            co_return outcome;
        }
    }
    const RecordStep set_tick = [tick = target.tick](Step& step) { step.tick = tick; };
    if (store.queue().tick() != target.tick) SCREE_AWAIT(turn.push(make_job(set_tick)));
    if (!present.flying.empty() || !target.flying.empty())
        SCREE_AWAIT(turn.push(FlyingCells::launch_job(target.flying, true)));
    if (!present.flow.empty() || !target.flow.empty())
        SCREE_AWAIT(turn.push(impl_of(simulation).write_flow_job(target.flow)));
    emitters.restore(target.emitters);
    ticker.events().forget_after(target.tick);
    ticker.change_wind(turn, target.wind);
    Ticker::State state = target.ticker;
    if (desc.keeps_player) {
        state.movers.player = present.ticker.movers.player;
        state.movers.steering = present.ticker.movers.steering;
    }
    SCREE_CO_TRY(ticker.restore(std::move(state)));
    co_return {};
}

}  // namespace scree
