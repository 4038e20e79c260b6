#pragma once

#include "physics/navigation/floor_reader.h"
#include "physics/rigid/bodies.h"

namespace scree::physics {

/// A PackedGap.
struct Gap {
    uint16_t floor = 0;
    uint16_t ceiling = 0;
    uint16_t liquid_top = 0;
    MaterialId ground = kAir;
    MaterialId liquid = kAir;

    friend bool operator==(const Gap&, const Gap&) = default;
};

/// A list for each column of a rectangle, in one array.
template <class T>
struct ColumnLists {
    std::vector<T> items;
    std::vector<uint32_t> ends;

    /// The items that were added since the last call are the next column's.
    void end_column() { ends.push_back(static_cast<uint32_t>(items.size())); }
    [[nodiscard]] std::span<const T> operator[](size_t column) const {
        return {items.data() + start(column), items.data() + ends[column]};
    }
    [[nodiscard]] std::span<T> operator[](size_t column) {
        return {items.data() + start(column), items.data() + ends[column]};
    }
    [[nodiscard]] uint32_t start(size_t column) const { return column == 0 ? 0 : ends[column - 1]; }

    friend bool operator==(const ColumnLists&, const ColumnLists&) = default;
};

/// A body that lies still, and so counts as ground.
struct Rubble {
    std::shared_ptr<const Model> model;
    ModelTransform place;
    Box cells;

    friend bool operator==(const Rubble& a, const Rubble& b) {
        return a.model == b.model && a.place.position == b.place.position &&
               a.place.rotation == b.place.rotation;
    }
};

/// The host's copy of all gaps, with rubble cut out of them. It follows from the world alone, whatever
/// readings it has had before.
class FloorMap {
public:
    void update(const FloorReading& reading, std::span<const Rubble> rubble);

    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// `x` and `z` count from the corner of the first plot. There are no gaps outside the world.
    [[nodiscard]] std::span<const Gap> column(int x, int z) const;
    /// The cell that those count from.
    [[nodiscard]] Int3 origin() const {
        return {bounds_.min.x & -kPlotEdge, bounds_.min.y, bounds_.min.z & -kPlotEdge};
    }
    [[nodiscard]] Int3 plot_counts() const { return counts_; }
    /// It grows with each update that changes anything.
    [[nodiscard]] uint64_t revision() const { return revision_; }
    /// The last revision that changed this plot, or one beside it.
    [[nodiscard]] uint64_t revision_around(int plot_x, int plot_z) const;

private:
    struct Plot {
        ColumnLists<Gap> terrain;
        std::vector<Rubble> rubble;
        ColumnLists<Gap> gaps;  ///< Empty where there is no rubble.
        uint64_t revision = 0;
    };

    void cut_rubble(Plot& plot, Int3 corner) const;

    Box bounds_;
    Int3 counts_;
    std::vector<Plot> plots_;
    uint64_t revision_ = 0;
};

}  // namespace scree::physics
