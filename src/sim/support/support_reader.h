#pragma once

#include <map>

#include "sim/support/support_search.h"
#include "voxel/turn.h"

namespace scree {

/// Runs searches for support on the world as it is at one point of its queue, and reads each region only
/// once.
class SupportReader {
public:
    /// `turn` must outlive this, and get no job that changes cells meanwhile.
    SupportReader(Turn& turn, const Box& bounds, bool endless)
        : turn_(turn), bounds_(bounds), endless_(endless) {}

    /// The pieces that the cuts set loose. Each takes along the small parts that touch it only at an edge or
    /// a corner and that nothing holds, such as a tree's outermost leaves.
    Ticket<std::vector<LoosePiece>> find_pieces(std::vector<Cut> cuts);
    /// See SupportSearch::take_deferred.
    [[nodiscard]] const std::vector<Cut>& deferred() const { return deferred_; }

private:
    Ticket<std::vector<LoosePiece>> search(std::vector<Cut> cuts, bool defers);
    Ticket<> read(std::vector<Int3> regions);

    Turn& turn_;
    Box bounds_;
    bool endless_;
    std::vector<std::shared_ptr<const gpu::Buffer>> buffers_;
    std::map<Int3, const SupportBrick*, bitmask::Order> regions_;
    std::vector<Cut> deferred_;
};

}  // namespace scree
