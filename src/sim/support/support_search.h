// Finds the solids that a change has cut off from their support.
//
// Solids hold one another across faces. A *part* is a connected component of the solid cells. It is *held* by
// the world's floor, by a bearing cell, by a side of an endless window, or by being longer than a body can
// be. Parts that touch the same face-connected removed cells, directly or through one another, were one
// *whole* before the change. If the whole was held, each part that is not held now is loose. If it was not,
// as with a floating island, its largest part stays (of equals, the lowest) and the others are loose.
#pragma once

#include <scree/geometry.h>

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/brick_bits.h"

namespace scree {

/// What one change did to one brick.
struct Cut {
    Int3 brick;
    BrickBits removed{};  ///< Cells that were solid and no longer are.
    /// Cells under which settled powder or smooth terrain has gone. They may or may not be solid.
    BrickBits undermined{};
};

/// One brick of the world as it is now, after the changes.
struct SupportBrick {
    BrickBits solid{};
    /// Settled powder or smooth terrain. It holds a solid in the cell directly above it, or in the same cell.
    BrickBits bearing{};
};

/// A part that falls.
struct LoosePiece {
    Box box;  ///< Tight, in cells.
    uint64_t cells = 0;
    std::vector<std::pair<Int3, BrickBits>> bricks;  ///< Each brick once, sorted by y, then z, then x.
};

inline constexpr size_t kMaxSupportRegionsPerRound = 1024;

/// One search, which reads the world in rounds: call `advance`, `supply` what it asks for, and repeat.
/// All regions must show the same state of the world. The results depend only on that state and on the cells
/// of the cuts: not on the order of the cuts, nor on regions that were supplied beyond need.
class SupportSearch {
public:
    /// The cuts may come in any order, and several may name one brick. Cells outside `bounds` are ignored.
    /// The bottom of `bounds` is the floor. If `endless`, its other five faces are the window's sides.
    SupportSearch(std::vector<Cut> cuts, const Box& bounds, bool endless);
    SupportSearch(SupportSearch&&) noexcept;
    SupportSearch& operator=(SupportSearch&&) noexcept;
    ~SupportSearch();

    /// Goes as far as it can. Gives the regions of 32³ cells (as coordinates >> 5) that it needs next, all of
    /// which touch the bounds; none once it is done.
    [[nodiscard]] std::vector<Int3> advance();
    /// The 64 bricks of one such region: x runs fastest, then y, then z. Cells outside the bounds are empty.
    /// The memory is not copied, and must stay valid until the search is destroyed.
    void supply(Int3 region, std::span<const SupportBrick> bricks);

    // The results, once the search is done. Both are sorted by each part's first cell: by y, then z, then x.

    [[nodiscard]] std::vector<LoosePiece> take_pieces();
    /// For endless worlds: cuts to search again after the window has moved. There is one undermined cell for
    /// each part that only a side of the window holds, unless its whole was neither split nor lost a hold.
    [[nodiscard]] std::vector<Cut> take_deferred();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace scree
