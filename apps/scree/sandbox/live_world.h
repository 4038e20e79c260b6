#pragma once

#include <scree/replay.h>

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "sandbox/move_history.h"
#include "sandbox/tools/chisel.h"
#include "sandbox/tools/click.h"
#include "sandbox/tools/stroke.h"
#include "sandbox/ui/notices.h"

namespace scree::sandbox {

/// A world in the sandbox, with its ticks, strokes, undo history and saves. Only `settle` and `change` block.
/// Errors go to `notices`.
class LiveWorld {
public:
    LiveWorld(Engine engine, Notices& notices) : engine_(std::move(engine)), notices_(notices) {}
    LiveWorld(const LiveWorld&) = delete;
    LiveWorld& operator=(const LiveWorld&) = delete;
    ~LiveWorld() = default;

    [[nodiscard]] Engine& engine() { return engine_; }
    [[nodiscard]] World& world() { return engine_.world(); }

    /// Collects finished operations, and starts those that were waiting for them. Call it once a frame.
    void poll();

    /// Queues `ticks`, unless paused or the GPU is behind; they are then dropped. Returns whether it did.
    bool run(int ticks);
    [[nodiscard]] bool paused() const { return paused_; }
    void set_paused(bool paused) { paused_ = paused; }
    /// Pauses, and runs one tick.
    void step();

    /// Records a replay until this world is closed.
    Result<> record(const std::filesystem::path& path) {
        return engine_.record(path, {.room_to_play = true});
    }
    /// Ticks then come from the replay. At its end the world pauses, and is the user's again.
    void play(Replay replay) { replay_ = std::move(replay); }
    [[nodiscard]] bool replays() const { return replay_.has_value(); }

    /// For a tool that clicks, the whole stroke. It waits for an undo or redo that is under way, and returns
    /// false if that cannot end.
    bool begin_stroke(const Brush& brush, const Ray& ray);
    /// The stroke whose button is still held, or null.
    [[nodiscard]] Stroke* stroke();
    void end_stroke();
    /// Call it once a frame while the brush sculpts.
    void sculpt(const Brush& brush, const Ray& ray, double seconds);
    [[nodiscard]] const Chisel& chisel() const { return chisel_; }

    /// Where the modeling tools work: the world, but for the floor under a model.
    [[nodiscard]] Box work_box();
    /// Removes paint from the floor under a model, where it would make the floor part of an export.
    void clean_floor();
    /// Ends the stroke, and waits until all edits, undos and redos have taken effect.
    void settle();
    /// Runs `edits` as one step of undo.
    Result<> change(const std::function<Result<>()>& edits);

    /// Notes that the last change has moved a selection.
    void note_move(const VoxMove& move) { moves_.add(move); }

    void undo();
    void redo();

    void save(const std::filesystem::path& path, const Camera& camera);
    /// Keeps the lock on the user's file. The engine holds only that of its last save, which may be an
    /// autosave.
    void hold_claim(std::shared_ptr<void> claim) { claim_ = std::move(claim); }
    void mark_saved() { saved_revision_ = revision_; }
    void mark_unsaved() { ++revision_; }
    /// Where the last save went or is going. Empty if there was none, or it failed.
    [[nodiscard]] const std::filesystem::path& save_path() const { return save_path_; }
    [[nodiscard]] bool saving() const { return !saves_.empty(); }
    /// Whether the user has changed cells since the last save. Ticks alone do not count.
    [[nodiscard]] bool unsaved() const { return revision_ != saved_revision_; }
    /// Changes with each edit and undo.
    [[nodiscard]] uint64_t revision() const { return revision_; }
    /// Changes with each edit, undo and tick.
    [[nodiscard]] uint64_t version() { return revision_ + world().tick(); }
    /// Whether something is under way that may yet change unsaved().
    [[nodiscard]] bool busy() const { return restoring() || editing() || saving(); }

private:
    struct Save {
        Ticket<> done;
        std::filesystem::path path;
        uint64_t revision = 0;
    };

    [[nodiscard]] bool restoring() const { return restore_ || !waiting_.empty(); }
    [[nodiscard]] bool editing() const { return !strokes_.empty() || !clicks_.empty() || !blasts_.empty(); }
    /// Runs `action` in its turn, once the strokes, undos and redos before it have taken effect.
    void in_turn(std::function<void()> action);
    void run_waiting();
    void checkpoint();
    void queue_ticks(int ticks);
    void poll_ticks();
    void poll_strokes();
    void poll_clicks();
    void poll_history();
    void poll_saves();

    Engine engine_;
    Notices& notices_;
    MoveHistory moves_{engine_};
    std::optional<Replay> replay_;
    bool paused_ = false;
    std::deque<Ticket<>> ticks_;
    std::list<Stroke> strokes_;
    Chisel chisel_;
    bool sculpting_ = false;
    std::deque<Click> clicks_;
    std::deque<Ticket<EditReport>> blasts_;
    std::deque<Ticket<>> checkpoints_;
    std::optional<Ticket<>> restore_;
    MoveHistory::Way restore_way_{};
    std::deque<std::function<void()>> waiting_;
    std::deque<Save> saves_;
    std::filesystem::path save_path_;
    std::shared_ptr<void> claim_;
    uint64_t revision_ = 0;
    uint64_t saved_revision_ = 0;
};

}  // namespace scree::sandbox
