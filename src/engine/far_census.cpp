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
        if (const std::vector<Int3> owed = entry.owed_in(searched); !owed.empty())
            return stream::cells_of_region(owed.front()).min;
    }
    return std::nullopt;
}

}  // namespace

Result<Census> Engine::count_beyond_window() {
    Census census;
    if (!impl_->streamer) return census;
    stream::Streamer& streamer = *impl_->streamer;
    SCREE_TRY(streamer.move_to(impl_->focus()));
    const Box window = world().bounds();
    for (int visit = 0; visit < kMaxVisits; ++visit) {
        const std::optional<Int3> owed = next_owed_cell(*streamer.backlog());
        if (!owed) break;
        SCREE_TRY(streamer.move_to(to_vec3(*owed)));
    }
    SCREE_TRY(streamer.move_to(window.center()));
    if (!streamer.backlog()->empty()) {
        streamer.changes().scratch().warn(
            "an emitter reaches too far beyond the window for all of its cells to be counted");
    }
    const auto moment = std::make_shared<stream::Moment>();
    SCREE_TRY(streamer.capture(moment).wait());
    moment->filled.wait();
    for (const auto& [place, region] : moment->regions) {
        if (!intersect(window, stream::cells_of_region(place)).empty()) continue;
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
