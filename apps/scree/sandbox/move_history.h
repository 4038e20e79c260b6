#pragma once

#include <scree/engine.h>
#include <scree/vox_document.h>

#include <vector>

namespace scree::sandbox {

/// Keeps an engine's list of moved selections, by which an export moves the parts of a .vox file. That list
/// is in its notes, which undo leaves alone, so this must hear of each checkpoint, undo and redo.
class MoveHistory {
public:
    enum class Way : uint8_t { kUndo, kRedo };

    /// `engine` must outlive this.
    explicit MoveHistory(Engine& engine);

    void checkpoint();
    void add(const VoxMove& move);
    void restore(Way way);

private:
    Engine& engine_;
    std::vector<VoxMove> moves_;  ///< With those that were undone.
    size_t count_ = 0;            ///< Without them.
    std::vector<size_t> undo_counts_;
    std::vector<size_t> redo_counts_;
};

}  // namespace scree::sandbox
