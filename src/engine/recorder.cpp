#include "engine/recorder.h"

#include "core/try.h"

namespace scree {

void Recorder::note(const Command& command) {
    if (const auto* advance = std::get_if<command::Advance>(&command)) ticks_ += advance->ticks;
    commands_.push_back(command);
}

void Recorder::note_camera(const Camera& camera) {
    const auto parts = [](const Camera& one) {
        return std::tie(one.position, one.look_at, one.up, one.fov, one.orthographic, one.aperture);
    };
    if ((camera_ && parts(*camera_) == parts(camera)) || !camera.check()) return;
    camera_ = camera;
    note(command::SetCamera{camera});
}

void Recorder::end_block(Ticket<uint64_t> hash, bool is_last) {
    waiting_.push_back({{std::exchange(commands_, {}), 0, is_last}, std::move(hash)});
    ticks_ = 0;
}

Result<> Recorder::write_ready(bool waits) {
    for (; !waiting_.empty() && (waits || waiting_.front().hash.ready()); waiting_.pop_front()) {
        auto& [block, hash] = waiting_.front();
        SCREE_ASSIGN(block.hash, Result(hash.wait()));
        SCREE_TRY(writer_.write(std::move(block)));
    }
    return {};
}

}  // namespace scree
