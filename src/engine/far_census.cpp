// Counts what has changed beyond an endless world's window.
#include "core/for_each.h"
#include "core/try.h"
#include "engine/engine_impl.h"

namespace scree {
namespace {

/// Each costs as much as making the world.
constexpr int kMaxVisits = 16;

/// A cell that waits for an emitter's firing, if there is one.
std::optional<Int3> next_owed_cell(const stream::Backlog& backlog) {
    constexpr int32_t kSearched = 2048;
    for (const stream::BacklogEntry& entry : backlog) {
        const EditParams& reach = entry.plan->params;
        Box searched{reach.min, reach.max};
        for (int axis = 0; axis < 3; ++axis) {
            searched.max[axis] = static_cast<int32_t>(
                std::min<int64_t>(reach.max[axis], int64_t{reach.min[axis]} + kSearched));
        }
        if (const std::vector<Int3> owed = entry.pending_in(searched); !owed.empty())
            return persist::cells_of_region(owed.front()).min;
    }
    return std::nullopt;
}

}  // namespace

Result<Census> Engine::count_beyond_window() {
    Census census;
    if (!impl_->streamer) return census;
    stream::Streamer& streamer = *impl_->streamer;
    const auto move_to = [&](const std::function<Box()>& window) -> Result<> {
        SCREE_TRY(impl_->timeline
                      .add<void>([&](Turn& turn) -> Ticket<> {
                          streamer.move(turn, window());
                          return Result<>();
                      })
                      .wait());
        return streamer.finish_moves();
    };
    SCREE_TRY(run(0));
    const Box window = world().bounds();
    for (int visit = 0; visit < kMaxVisits; ++visit) {
        const std::optional<Int3> owed = next_owed_cell(*streamer.backlog());
        if (!owed) break;
        SCREE_TRY(move_to([&] { return streamer.window_for(to_vec3(*owed)); }));
    }
    SCREE_TRY(move_to([&] { return window; }));
    if (!streamer.backlog()->empty()) {
        impl_->store.warnings()->add(
            "an emitter reaches too far beyond the window for all of its cells to be counted");
    }
    SCREE_TRY(impl_->chunks.filled().wait());
    for (const auto& [place, region] : impl_->chunks.maps()[kCellChannel]) {
        if (!intersect(window, persist::cells_of_region(place)).empty()) continue;
        const Result<CellGrid> cells = region->cells();
        if (!cells) continue;  // Opening the save has warned of a damaged region.
        for_each_filled(*cells, [&](Int3 at, Cell cell) {
            ++census.materials[cell.material()];
            ++census.cells;
            census.bounds = unite(census.bounds, {at, at + Int3{1, 1, 1}});
        });
    }
    return census;
}

}  // namespace scree
