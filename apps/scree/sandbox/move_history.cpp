#include "sandbox/move_history.h"

#include <scree/vox_source.h>

#include <utility>

namespace scree::sandbox {

MoveHistory::MoveHistory(Engine& engine)
    : engine_(engine), moves_(VoxSource::moves(engine)), count_(moves_.size()) {}

void MoveHistory::checkpoint() {
    undo_counts_.push_back(count_);
    redo_counts_.clear();
}

void MoveHistory::add(const VoxMove& move) {
    moves_.resize(count_++);
    moves_.push_back(move);
    VoxSource::set_moves(engine_, moves_);
}

void MoveHistory::restore(Way way) {
    std::vector<size_t>& from = way == Way::kUndo ? undo_counts_ : redo_counts_;
    if (from.empty()) return;
    (way == Way::kUndo ? redo_counts_ : undo_counts_).push_back(std::exchange(count_, from.back()));
    from.pop_back();
    VoxSource::set_moves(engine_, std::span(moves_).first(count_));
}

}  // namespace scree::sandbox
