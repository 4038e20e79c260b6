#include "sandbox/live_world.h"

#include <scree/file_access.h>

#include <tuple>
#include <utility>

#include "sandbox/recent_files.h"
#include "sandbox/tools/throw_tool.h"

namespace scree::sandbox {
namespace {

// One for each frame in flight, and one for a tick that waits for a readback.
constexpr size_t kMaxTickBatches = 3;
constexpr const char* kStillHere = ". Your work is still here; save it elsewhere.";

}  // namespace

void LiveWorld::poll() {
    engine_.poll();
    for (const std::string& warning : engine_.take_warnings()) notices_.tell(warning);
    poll_ticks();
    poll_strokes();
    poll_clicks();
    poll_history();
    poll_saves();
    run_waiting();
}

void LiveWorld::queue_ticks(int ticks) {
    if (!replay_) {
        ticks_.push_back(engine_.step(ticks));
        return;
    }
    const bool ends = replay_->ticks_left() <= static_cast<uint64_t>(ticks);
    const Result<> played =
        ends ? replay_->run(engine_, replay_->ticks_left()) : replay_->step(engine_, ticks);
    ticks_.push_back(engine_.step(0));
    if (played && !ends) return;
    notices_.tell(played ? "The replay has ended" : played.error().message);
    replay_.reset();
    paused_ = true;
}

bool LiveWorld::run(int ticks) {
    if (paused_ || ticks == 0 || restore_ || ticks_.size() >= kMaxTickBatches) return false;
    queue_ticks(ticks);
    return true;
}

void LiveWorld::step() {
    paused_ = true;
    in_turn([this] { queue_ticks(1); });
}

void LiveWorld::poll_ticks() {
    for (; !ticks_.empty() && ticks_.front().ready(); ticks_.pop_front()) {
        if (!notices_.check(Topic::kTick, ticks_.front().wait(), ". Paused; you can still dig and save.")) {
            paused_ = true;
        }
    }
}

bool LiveWorld::begin_stroke(const Brush& brush, const Ray& ray) {
    // A click may end before the undo ahead of it does, and must not be lost.
    if (restoring()) settle();
    if (restoring()) return false;
    end_stroke();
    if (brush.tool == Tool::kThrow) {
        checkpoint();
        if (notices_.check(Topic::kEdit, throw_body(engine_, brush, ray))) ++revision_;
        return true;
    }
    if (brush.clicks()) {
        clicks_.emplace_back(engine_, brush, ray);
        return true;
    }
    checkpoint();
    sculpting_ = brush.sculpts();
    chisel_.lift();
    if (!sculpting_) strokes_.emplace_back(world(), brush, ray);
    return true;
}

Stroke* LiveWorld::stroke() {
    return strokes_.empty() || strokes_.back().ended() ? nullptr : &strokes_.back();
}

void LiveWorld::sculpt(const Brush& brush, const Ray& ray, double seconds) {
    chisel_.aim(engine_, ray);
    if (!sculpting_) return;
    const Result<bool> touched = chisel_.touch(engine_, brush, seconds);
    sculpting_ = notices_.check(Topic::kEdit, touched);
    if (sculpting_ && *touched) ++revision_;
}

void LiveWorld::end_stroke() {
    sculpting_ = false;
    if (!strokes_.empty()) strokes_.back().end();
}

void LiveWorld::poll_strokes() {
    for (Stroke& stroke : strokes_) {
        const Result<bool> changed = stroke.poll();
        if (stroke.finished() && stroke.tool() == Tool::kPaint) clean_floor();
        if (changed && !*changed) continue;
        if (notices_.check(Topic::kEdit, changed)) ++revision_;
    }
    strokes_.remove_if([](const Stroke& stroke) { return stroke.finished(); });
}

void LiveWorld::poll_clicks() {
    for (; !clicks_.empty() && clicks_.front().ready(); clicks_.pop_front()) {
        const Result<bool> found = clicks_.front().has_target();
        if (!notices_.check(Topic::kEdit, found) || !*found) continue;
        checkpoint();
        const auto blast = clicks_.front().act();
        if (!notices_.check(Topic::kEdit, blast)) continue;
        if (*blast) blasts_.push_back(**blast);
        ++revision_;
    }
    for (; !blasts_.empty() && blasts_.front().ready(); blasts_.pop_front()) {
        notices_.check(Topic::kEdit, blasts_.front().wait());
    }
}

void LiveWorld::in_turn(std::function<void()> action) {
    end_stroke();
    waiting_.push_back(std::move(action));
    run_waiting();
}

void LiveWorld::run_waiting() {
    for (; !waiting_.empty() && !restore_ && !editing(); waiting_.pop_front()) waiting_.front()();
}

Box LiveWorld::work_box() {
    Box box = world().bounds();
    if (const std::optional<Box>& model = engine_.notes().model_box)
        box.min.y = std::max(box.min.y, model->min.y);
    return box;
}

void LiveWorld::clean_floor() {
    Box floor = world().bounds();
    floor.max.y = work_box().min.y;
    if (!floor.empty()) world().edit({.shape = floor, .material = kStone, .filter = {kStone}});
}

void LiveWorld::settle() {
    end_stroke();
    while (restoring() || editing()) {
        if (restore_) std::ignore = restore_->wait();  // poll reports a failure.
        if (!world().finish()) return;
        poll();
    }
}

Result<> LiveWorld::change(const std::function<Result<>()>& edits) {
    settle();
    checkpoint();
    const Result<> changed = edits();
    ++revision_;  // Also after a failure, which may have come halfway.
    return changed;
}

void LiveWorld::checkpoint() {
    checkpoints_.push_back(engine_.checkpoint());
    moves_.checkpoint();
}

void LiveWorld::undo() {
    in_turn([this] {
        if (engine_.can_undo()) {
            restore_ = engine_.undo({.keeps_player = true});
            restore_way_ = MoveHistory::Way::kUndo;
        } else {
            notices_.tell("Nothing to undo");
        }
    });
}

void LiveWorld::redo() {
    in_turn([this] {
        if (engine_.can_redo()) {
            restore_ = engine_.redo({.keeps_player = true});
            restore_way_ = MoveHistory::Way::kRedo;
        } else {
            notices_.tell("Nothing to redo");
        }
    });
}

void LiveWorld::poll_history() {
    for (; !checkpoints_.empty() && checkpoints_.front().ready(); checkpoints_.pop_front()) {
        notices_.check(Topic::kHistory, checkpoints_.front().wait(), ". That stroke cannot be undone.");
    }
    if (!restore_ || !restore_->ready()) return;
    if (notices_.check(Topic::kHistory, restore_->wait())) {
        ++revision_;
        moves_.restore(restore_way_);
    }
    restore_.reset();
}

void LiveWorld::save(const std::filesystem::path& path, const Camera& camera) {
    notices_.resolve(Topic::kSave);
    save_path_ = path;
    in_turn([this, path, camera] {
        engine_.notes().camera = camera;
        if (const auto claim = claim_path(path)) claim_ = *claim;
        saves_.push_back({engine_.save(path), path, revision_});
    });
}

void LiveWorld::poll_saves() {
    for (; !saves_.empty() && saves_.front().done.ready(); saves_.pop_front()) {
        const Save& save = saves_.front();
        if (!notices_.check(Topic::kSave, save.done.wait(), kStillHere)) {
            if (save.path == save_path_) save_path_.clear();
            continue;
        }
        saved_revision_ = save.revision;
        add_recent_file(save.path);
        notices_.tell("Saved " + save.path.string());
    }
}

}  // namespace scree::sandbox
