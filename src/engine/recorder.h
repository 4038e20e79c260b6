#pragma once

#include <scree/engine.h>

#include <deque>

#include "engine/undo_stack.h"
#include "formats/save/replay_file.h"

namespace scree {

/// Gathers commands into the blocks of a replay, and writes each once its hash is known.
class Recorder {
public:
    Recorder(io::ReplayWriter writer, uint64_t hash_every)
        : writer_(std::move(writer)), hash_every_(hash_every) {}

    void note(const Command& command);
    /// Notes a camera, unless it is the last one.
    void note_camera(const Camera& camera);
    /// The ticks that the present block still has room for.
    [[nodiscard]] uint64_t ticks_to_hash() const { return hash_every_ - std::min(ticks_, hash_every_); }
    /// The part of the undo history that the replay holds.
    [[nodiscard]] UndoStack::Depth& history() { return history_; }
    void end_block(Ticket<uint64_t> hash, bool is_last);
    /// With `waits`, all blocks are written afterward.
    Result<> write_ready(bool waits = false);

private:
    struct Waiting {
        io::ReplayBlock block;
        Ticket<uint64_t> hash;
    };

    io::ReplayWriter writer_;
    uint64_t hash_every_;
    uint64_t ticks_ = 0;
    UndoStack::Depth history_;
    std::optional<Camera> camera_;
    std::vector<Command> commands_;
    std::deque<Waiting> waiting_;
};

}  // namespace scree
