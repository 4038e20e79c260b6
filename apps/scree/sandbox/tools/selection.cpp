#include "sandbox/tools/selection.h"

#include <utility>

namespace scree::sandbox {

Rearrangement reorienting(const Box& box, Reorientation how) {
    const Int3 size = box.size();
    if (how >= Reorientation::kFlipX) {
        const Mirror mirror =
            Mirror::through_middle(box, static_cast<int>(how) - static_cast<int>(Reorientation::kFlipX));
        return [=](Int3 at) { return mirror.reflect(at); };
    }
    // Halves are rounded toward zero, so that four turns end where they began.
    const bool turn = how == Reorientation::kTurn;
    const Int3 shift =
        turn ? Int3{(size.x - size.z) / 2, 0, (size.z - size.x) / 2} : Int3{0, 0, (size.z - size.y) / 2};
    return [=](Int3 at) {
        const Int3 own = at - box.min;
        return box.min + shift +
               (turn ? Int3{own.z, own.y, size.x - 1 - own.x} : Int3{own.x, size.z - 1 - own.z, own.y});
    };
}

void Selection::select(const Box& box) {
    clear();
    box_ = box;
}

void Selection::select(CellGrid cells) {
    select(cells.tight_box());
    mask_ = std::move(cells);
}

Result<Model> Selection::read(LiveWorld& live) const {
    live.settle();
    SCREE_ASSIGN(const CellGrid all, read_cells(live.world(), box_, mask_ ? &*mask_ : nullptr));
    SCREE_ASSIGN(CellGrid cells, rearranged(all, std::identity()));
    if (cells.box().empty()) return Error{"The selection holds no cells"};
    return Model{std::move(cells), live.world().palette()};
}

Result<> Selection::lift(LiveWorld& live, const CellGrid& cells) {
    SCREE_TRY(edit_cells(live.world(), cells, {.mode = EditMode::kErase}));
    if (covered_revision_ != live.revision()) return {};
    return write_cells(live.world(), {std::exchange(covered_, {}), live.world().palette()});
}

Result<> Selection::erase(LiveWorld& live) {
    SCREE_ASSIGN(const Model old, read(live));
    SCREE_TRY(live.change([&] { return lift(live, old.cells); }));
    clear();
    return {};
}

Result<> Selection::place(LiveWorld& live, Model model, const Rearrangement& move) {
    const Box box = model.cells.box();
    if (intersect(box, live.work_box()) != box)
        return Error{"There is no room: part of it would be outside the world or in the floor"};
    SCREE_ASSIGN(const Model old, move ? read(live) : Result<Model>(Model{}));
    CellGrid covered;
    const auto edits = [&]() -> Result<> {
        if (move) SCREE_TRY(lift(live, old.cells));
        SCREE_ASSIGN(covered, read_cells(live.world(), box, &model.cells));
        return write_cells(live.world(), model);
    };
    SCREE_TRY(live.change(edits));
    if (move) {
        VoxMove noted{old.cells.box(), move({})};
        for (Int3& step : noted.steps) step = move(step) - noted.origin;
        live.note_move(noted);
    }
    select(std::move(model.cells));
    covered_ = std::move(covered);
    covered_revision_ = live.revision();
    return {};
}

}  // namespace scree::sandbox
