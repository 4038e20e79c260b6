// An engine's side of commands: obeying them, and recording them.
#include <scree/engine.h>

#include "core/try.h"
#include "engine/engine_impl.h"

namespace scree {
namespace {

/// The error of a call that has failed its checks.
template <class T>
Result<> if_refused(const Ticket<T>& ticket) {
    return ticket.ready() && !ticket.wait() ? ticket.wait().error() : Result<>();
}

struct Obey {
    Engine* engine;

    Result<> operator()(const command::Advance& given) const {
        if (given.ticks > command::kMaxStepTicks)
            return fail("a command may advance at most {} ticks", command::kMaxStepTicks);
        return if_refused(engine->step(given.ticks));
    }
    Result<> operator()(const command::Add& given) const {
        if (!given.aim) return if_refused(engine->add(given.what));
        if (const auto* edit = std::get_if<Edit>(&given.what))
            return if_refused(engine->world().edit_at(*given.aim, *edit));
        if (const auto* blast = std::get_if<Explosion>(&given.what))
            return if_refused(engine->world().explode_at(*given.aim, *blast));
        return fail("only an edit or an explosion can be aimed");
    }
    Result<> operator()(const command::Sculpt& given) const { return engine->smooth().add(given.what); }
    Result<> operator()(const command::Soften& given) const {
        return engine->smooth().soften(given.sphere, given.strength);
    }
    Result<> operator()(const command::AddEmitter& given) const {
        SCREE_TRY(impl_of(*engine).add_emitter(given.emitter));
        return {};
    }
    Result<> operator()(const command::RemoveEmitter& given) const {
        return engine->remove_emitter(given.id);
    }
    Result<> operator()(const command::SetWind& given) const { return engine->set_wind(given.wind); }
    Result<> operator()(const command::SetCollapse& given) const {
        engine->set_collapse(given.collapses);
        return {};
    }
    Result<> operator()(const command::Follow& given) const {
        if (!is_finite(given.point)) return fail("the point to follow must be finite");
        engine->follow(given.point);
        return {};
    }
    Result<> operator()(const command::SetCamera& given) const {
        SCREE_TRY(given.camera.check());
        engine->notes().camera = given.camera;
        return {};
    }
    Result<> operator()(const command::ChangeHistory& given) const {
        using Change = command::ChangeHistory::Action;
        if (given.action == Change::kCheckpoint) return if_refused(engine->checkpoint());
        // The next command is checked against the bodies, characters and emitters that this brings back.
        const UndoDesc desc{given.keeps_player};
        const Ticket<> changed = given.action == Change::kUndo ? engine->undo(desc) : engine->redo(desc);
        return changed.wait();
    }
    Result<> operator()(const command::ToPhysics& given) const {
        return impl_of(engine->physics()).obey(given, engine->physics());
    }
};

}  // namespace

Result<> Engine::apply(const Command& command) { return std::visit(Obey{this}, command); }

void Engine::Impl::note(const Command& command) {
    if (recorder) recorder->note(command);
}

void Engine::Impl::note_ticks(uint64_t ticks) {
    if (!recorder || ticks == 0) return;
    if (notes.camera) recorder->note_camera(*notes.camera);
    for (; ticks > 0; ticks -= std::min(ticks, command::kMaxStepTicks))
        recorder->note(command::Advance{std::min(ticks, command::kMaxStepTicks)});
    if (recorder->ticks_to_hash() == 0) recorder->end_block(queue_hash(), false);
}

Ticket<> Engine::Impl::step(uint64_t ticks) {
    if (!recorder || ticks <= recorder->ticks_to_hash()) return ticker.step(ticks);
    std::deque<Ticket<>> pieces;
    while (ticks > 0) {
        const uint64_t piece = std::min(ticks, recorder->ticks_to_hash());
        pieces.push_back(ticker.step(piece));
        ticks -= piece;
    }
    return all_of(std::move(pieces));
}

void Engine::Impl::write_replay() {
    const Result<> written = recorder ? recorder->write_ready() : Result<>();
    if (written) return;
    store.warnings()->add("the replay ends here: " + written.error().message);
    recorder.reset();
}

Result<> Engine::Impl::stop_recording() {
    if (!recorder) return {};
    recorder->end_block(queue_hash(), true);
    Recorder done = std::move(*std::exchange(recorder, std::nullopt));
    return done.write_ready(true);
}

Result<> Engine::record(const std::filesystem::path& path, const RecordDesc& desc) {
    if (desc.hash_every == 0) return fail("a replay needs at least one tick between two hashes");
    SCREE_TRY(stop_recording());
    SCREE_ASSIGN(io::ReplayWriter writer, io::ReplayWriter::create(path, kSaveVersions, desc.room_to_play));
    Ticket<uint64_t> first = state_hash();
    impl_->recorder.emplace(std::move(writer), desc.hash_every).end_block(std::move(first), false);
    return {};
}

Result<> Engine::stop_recording() { return impl_->stop_recording(); }
bool Engine::recording() const { return impl_->recorder.has_value(); }

}  // namespace scree
