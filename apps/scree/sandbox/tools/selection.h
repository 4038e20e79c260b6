#pragma once

#include <functional>
#include <optional>

#include "sandbox/live_world.h"
#include "sandbox/tools/cell_sets.h"

namespace scree::sandbox {

/// A way to turn or flip cells where they are.
enum class Reorientation : uint8_t { kTurn, kTip, kFlipX, kFlipY, kFlipZ };

/// kTurn is a quarter turn about y, and kTip one about x. The box keeps its middle and its lowest level.
[[nodiscard]] Rearrangement reorienting(const Box& box, Reorientation how);

/// The selected cells of a world: those in a box, or a set of any shape. Each change is one step of undo, and
/// waits for the GPU.
class Selection {
public:
    void clear() { *this = {}; }
    void select(const Box& box);
    void select(CellGrid cells);

    [[nodiscard]] bool empty() const { return box_.empty(); }
    [[nodiscard]] const Box& box() const { return box_; }
    /// The cells as they are now, in their tight box. Fails if there are none.
    [[nodiscard]] Result<Model> read(LiveWorld& live) const;

    Result<> erase(LiveWorld& live);
    /// Writes `model` at its own coordinates, and selects it. With a `move`, by which it came from the old
    /// selection, that is erased. Fails, and changes nothing, if part of it would be outside the world.
    Result<> place(LiveWorld& live, Model model, const Rearrangement& move = {});

private:
    /// Erases the cells, and brings back what they covered.
    Result<> lift(LiveWorld& live, const CellGrid& cells);

    Box box_;
    std::optional<CellGrid> mask_;
    /// What the last `place` wrote over. Without it, moving step by step would cut a tunnel through the
    /// model.
    CellGrid covered_;
    uint64_t covered_revision_ = 0;  ///< Any later edit makes the covering final.
};

}  // namespace scree::sandbox
