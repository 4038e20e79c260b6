// The regions of the world that a support search has read, and the choice of those to read next.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/component_forest.h"
#include "core/hash.h"
#include "sim/support/support_search.h"

namespace scree::support {

inline constexpr int kRegionBricks = 64;

/// What the search has noted about one brick.
struct BrickNotes {
    ComponentForest::Id solids = ComponentForest::kNone;   ///< The first of its nodes of solid cells.
    ComponentForest::Id removed = ComponentForest::kNone;  ///< The first of its nodes of removed cells.
    Cut* cut = nullptr;
};

/// 4 x 4 x 4 bricks.
struct Region {
    const SupportBrick* bricks = nullptr;  ///< Null until it is supplied.
    uint32_t requested_in_round = 0;
    bool is_at_cut = false;  ///< Whether it holds a cell of a cut, or one beside a removed cell.
    std::array<Region*, bitmask::kFaces> neighbors{};              ///< Saves hash lookups; filled on demand.
    std::unique_ptr<std::array<BrickNotes, kRegionBricks>> notes;  ///< Most prefetched regions need none.
};

/// A brick, with the region that holds it.
struct BrickRef {
    Region* region = nullptr;
    Int3 brick;

    [[nodiscard]] int index() const { return (brick.x & 3) | (brick.y & 3) << 2 | (brick.z & 3) << 4; }
    [[nodiscard]] Int3 region_position() const { return {brick.x >> 2, brick.y >> 2, brick.z >> 2}; }
    [[nodiscard]] bool supplied() const { return region->bricks != nullptr; }
    [[nodiscard]] const SupportBrick& cells() const { return region->bricks[index()]; }
    [[nodiscard]] BrickNotes& notes() const {
        if (!region->notes) region->notes = std::make_unique<std::array<BrickNotes, kRegionBricks>>();
        return (*region->notes)[index()];
    }
};

/// A part whose flood fill has run into regions that are not supplied.
struct BlockedPart {
    Box box;             ///< Around the cells found so far.
    uint32_t faces = 0;  ///< Bit f is set if it was blocked in the direction bitmask::kFaceSteps[f].
};

class RegionCache {
public:
    explicit RegionCache(const Box& bounds);

    void supply(Int3 region, const SupportBrick* bricks) { regions_[region].bricks = bricks; }
    [[nodiscard]] BrickRef find(Int3 brick);
    /// The brick beyond a face. Its region is null if it lies outside the bounds.
    [[nodiscard]] BrickRef neighbor(const BrickRef& from, int face);

    // Requests count in the order in which they are made, until the round is full. Those for regions that are
    // supplied, already requested or outside the bounds are dropped.

    void request(Int3 region);
    /// Requests the columns under these regions, as deep as a search can go, and then their surroundings.
    void prefetch_around_cuts(std::span<const Int3> regions);
    /// Requests the regions into which these parts may go on, nearest first.
    void prefetch_around_parts(std::span<const BlockedPart> parts);
    [[nodiscard]] bool has_requests() const { return !requests_.empty(); }
    /// Ends the round.
    [[nodiscard]] std::vector<Int3> take_requests();

private:
    struct PositionHash {
        size_t operator()(Int3 at) const noexcept { return hash_cell({at.x, at.y, at.z}, 0); }
    };

    [[nodiscard]] bool round_is_full() const { return requests_.size() >= kMaxSupportRegionsPerRound; }
    [[nodiscard]] Box regions_ahead_of(const BlockedPart& part) const;

    Box brick_bounds_;
    Box region_bounds_;
    std::unordered_map<Int3, Region, PositionHash> regions_;
    std::vector<Int3> requests_;
    uint32_t round_ = 1;
    bool was_blocked_before_ = false;
};

}  // namespace scree::support
