#include "physics/navigation/floor_map.h"

namespace scree::physics {
namespace {

ColumnLists<Gap> unpack_plot(const FloorReading& reading, size_t plot) {
    ColumnLists<Gap> lists;
    lists.ends.reserve(kPlotColumns);
    for (size_t column = 0; column < kPlotColumns; ++column) {
        for (const auto [heights, contents] : reading.column(plot, column)) {
            lists.items.push_back({static_cast<uint16_t>(heights), static_cast<uint16_t>(heights >> 16),
                                   static_cast<uint16_t>(contents >> 16), static_cast<MaterialId>(contents),
                                   static_cast<MaterialId>(contents >> 8)});
        }
        lists.end_column();
    }
    return lists;
}

/// Takes the cell at height `y` out of a column's gaps.
void fill_cell(std::vector<Gap>& gaps, uint16_t y, MaterialId material) {
    const auto gap =
        std::ranges::find_if(gaps, [&](const Gap& one) { return one.floor <= y && y < one.ceiling; });
    if (gap == gaps.end()) return;
    Gap below = *gap;
    below.ceiling = y;
    gap->floor = y + 1;
    gap->ground = material;
    if (below.ceiling - below.floor >= kLowestGap) gaps.insert(gap, below);
}

}  // namespace

void FloorMap::cut_rubble(Plot& plot, Int3 corner) const {
    plot.gaps = {};
    std::vector<Gap> gaps;
    for (int column = 0; column < kPlotEdge * kPlotEdge && !plot.rubble.empty(); ++column) {
        gaps.assign(plot.terrain[column].begin(), plot.terrain[column].end());
        for (const Rubble& one : plot.rubble) {
            for (Int3 cell{corner.x + column % kPlotEdge, one.cells.min.y, corner.z + column / kPlotEdge};
                 one.cells.contains(cell); ++cell.y) {
                const Cell value =
                    one.model->cells.at(cell_of(one.place.to_model(to_vec3(cell) + Vec3{0.5, 0.5, 0.5})));
                if (value != Cell{})
                    fill_cell(gaps, static_cast<uint16_t>(cell.y - bounds_.min.y), value.material());
            }
        }
        plot.gaps.items.insert(plot.gaps.items.end(), gaps.begin(), gaps.end());
        plot.gaps.end_column();
    }
}

void FloorMap::update(const FloorReading& reading, std::span<const Rubble> rubble) {
    const Box plots = plots_of(reading.bounds);
    const uint64_t next = revision_ + 1;
    if (std::exchange(bounds_, reading.bounds) != reading.bounds) plots_.assign(plots.volume(), {});
    counts_ = plots.size();
    std::vector<std::vector<Rubble>> lying(plots_.size());
    for (Rubble one : rubble) {
        one.cells = intersect(one.cells, bounds_);
        for_each_in(one.cells.empty() ? Box{} : plots_of(one.cells), [&](Int3 plot) {
            lying[plot.x - plots.min.x + counts_.x * (plot.z - plots.min.z)].push_back(one);
        });
    }
    for (int i = 0; i < std::ssize(plots_); ++i) {
        Plot& plot = plots_[i];
        if (reading.has_plot(i)) {
            ColumnLists<Gap> terrain = unpack_plot(reading, i);
            if (terrain != plot.terrain) plot.revision = next;
            plot.terrain = std::move(terrain);
        }
        if (plot.revision != next && lying[i] == plot.rubble) continue;
        revision_ = plot.revision = next;
        plot.rubble = std::move(lying[i]);
        cut_rubble(plot, origin() + Int3{i % counts_.x, 0, i / counts_.x} * kPlotEdge);
    }
}

std::span<const Gap> FloorMap::column(int x, int z) const {
    if (!Box{{}, counts_}.contains({x >> kPlotShift, 0, z >> kPlotShift})) return {};
    const Plot& plot = plots_[(x >> kPlotShift) + counts_.x * (z >> kPlotShift)];
    return (plot.rubble.empty() ? plot.terrain : plot.gaps)[x % kPlotEdge + z % kPlotEdge * kPlotEdge];
}

uint64_t FloorMap::revision_around(int plot_x, int plot_z) const {
    uint64_t latest = 0;
    for_each_in(intersect({{plot_x - 1, 0, plot_z - 1}, {plot_x + 2, 1, plot_z + 2}}, {{}, counts_}),
                [&](Int3 plot) { latest = std::max(latest, plots_[plot.x + counts_.x * plot.z].revision); });
    return latest;
}

}  // namespace scree::physics
