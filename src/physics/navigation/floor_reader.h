#pragma once

#include "gpu/buffer.h"
#include "physics/navigation/floor_args.h"
#include "voxel/turn.h"

namespace scree::physics {

/// The plots that a box of cells lies in. The result's y is from 0 to 1.
constexpr Box plots_of(const Box& cells) {
    return {{cells.min.x >> kPlotShift, 0, cells.min.z >> kPlotShift},
            {((cells.max.x - 1) >> kPlotShift) + 1, 1, ((cells.max.z - 1) >> kPlotShift) + 1}};
}

/// What find_floors.comp has written. Plots are numbered along x, and then z.
struct FloorReading {
    Box bounds;
    std::shared_ptr<const gpu::Buffer> buffer;
    uint32_t capacity = 0;

    [[nodiscard]] uint64_t plot_count() const { return plots_of(bounds).volume(); }
    [[nodiscard]] uint64_t heads_offset() const { return (plot_count() + 2) / 2 * 2 * sizeof(uint32_t); }
    [[nodiscard]] uint64_t gaps_offset() const {
        return heads_offset() + plot_count() * kPlotColumns * sizeof(uint32_t);
    }

    /// If this is above the capacity, the reading is of no use.
    [[nodiscard]] uint32_t gap_count() const { return *buffer->host<uint32_t>(); }
    [[nodiscard]] bool has_plot(size_t plot) const { return buffer->host<uint32_t>()[1 + plot] != 0; }
    [[nodiscard]] std::span<const PackedGap> column(size_t plot, size_t index) const {
        const uint32_t head = buffer->host<uint32_t>(heads_offset())[plot * kPlotColumns + index];
        return {buffer->host<PackedGap>(gaps_offset()) + (head >> kGapCountBits), head & kMaxGapsInColumn};
    }
};

/// Reads the plots that have changed since its last reading.
class FloorReader {
public:
    /// `world` must outlive this.
    explicit FloorReader(WorldStore& world) : world_(world) {}

    /// Reads at this point of `turn`, where the world has these `bounds`. Only a reading of all plots holds
    /// the turn, until it is known to have had room.
    Ticket<Queued<FloorReading>> read(Turn& turn, Box bounds);
    /// The next reading has all plots.
    void forget() { bounds_ = {}; }

private:
    Ticket<FloorReading> push(Turn& turn, bool reads_all);

    WorldStore& world_;
    Box bounds_;
    uint32_t capacity_ = 0;
    std::shared_ptr<gpu::Buffer> counter_;
    std::shared_ptr<const gpu::Buffer> spare_;  ///< The last reading's, which serves again once that is gone.
    std::shared_ptr<uint32_t> version_;         ///< At the last reading, from when that is recorded.
};

}  // namespace scree::physics
