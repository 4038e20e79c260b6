#include "sim/support/support_reader.h"

#include <scree/movers.h>

#include "core/for_each.h"
#include "sim/support/support_jobs.h"

namespace scree {
namespace {

constexpr size_t kBricksInSupportRegion = 64;
/// Larger pieces take nothing along, since looking around all their cells would take too long. The
/// valley's largest trees must be below this, or they would hang on their own stray leaves.
constexpr uint64_t kMaxCarrierCells = 100'000;
constexpr uint64_t kMaxCarriedCells = 600;
/// Each round follows a chain of such parts by one link.
constexpr int kMaxCarryRounds = 8;

using CellSet = std::map<Int3, BrickBits, bitmask::Order>;

bool touches_set(const LoosePiece& piece, const CellSet& cells) {
    return std::ranges::any_of(piece.bricks, [&](const auto& own) {
        const auto found = cells.find(own.first);
        return found != cells.end() && bitmask::overlap(own.second, found->second);
    });
}

/// Adds each cell's neighbors across the faces `face` and its opposite.
CellSet dilated(const CellSet& cells, int face) {
    CellSet grown;
    for (const auto& [brick, bits] : cells) {
        BrickBits& own = grown[brick];
        for (int y = 0; y < 8; ++y) {
            const uint64_t layer = bits[y];
            if (face == 0) own[y] |= layer | (y > 0 ? bits[y - 1] : 0) | (y < 7 ? bits[y + 1] : 0);
            if (face == 1) own[y] |= layer | (layer & ~bitmask::kHighX) << 1 | (layer & ~bitmask::kLowX) >> 1;
            if (face == 2) own[y] |= layer | layer << 8 | layer >> 8;
        }
        for (const int side : {face, bitmask::kFaces - 1 - face}) {
            if (const BrickBits beyond = bitmask::across(bits, side); bitmask::any(beyond))
                bitmask::add(grown[brick + bitmask::kFaceSteps[side]], beyond);
        }
    }
    return grown;
}

/// The cells, and all that share at least a corner with one.
CellSet with_neighbors(const CellSet& cells) { return dilated(dilated(dilated(cells, 0), 1), 2); }

/// Pieces, and the parts that they take along.
class Carriers {
public:
    Carriers(std::vector<LoosePiece> pieces, const std::vector<Cut>& cuts)
        : pieces_(std::move(pieces)), reach_(pieces_.size()) {
        for (size_t i = 0; i < pieces_.size(); ++i) note(pieces_[i], i);
        for (const Cut& cut : cuts) bitmask::add(removed_[cut.brick], cut.removed);
    }

    /// Seeds for a search, around the cells that have been added since the last call.
    std::vector<Cut> seeds() {
        std::vector<Cut> cuts;
        for (size_t i = 0; i < pieces_.size(); ++i) {
            reach_[i] = with_neighbors(std::exchange(fresh_[i], {}));
            for (auto [brick, bits] : reach_[i]) {
                if (const auto found = taken_.find(brick); found != taken_.end())
                    bitmask::remove(bits, found->second);
                cuts.push_back({.brick = brick, .undermined = bits});
            }
        }
        return cuts;
    }

    void offer(const LoosePiece& part) {
        if (part.cells > kMaxCarriedCells || stayed(part)) return;
        for (size_t i = 0; i < pieces_.size(); ++i) {
            LoosePiece& piece = pieces_[i];
            const Box both = unite(piece.box, part.box);
            if (std::max({both.size().x, both.size().y, both.size().z}) > kMaxPosedSide ||
                !touches_set(part, reach_[i]))
                continue;
            CellSet cells(piece.bricks.begin(), piece.bricks.end());
            for (const auto& [brick, bits] : part.bricks) bitmask::add(cells[brick], bits);
            piece = {both, piece.cells + part.cells, {cells.begin(), cells.end()}};
            note(part, i);
            return;
        }
    }

    std::vector<LoosePiece> take() { return std::move(pieces_); }

private:
    void note(const LoosePiece& part, size_t carrier) {
        for (const auto& [brick, bits] : part.bricks) {
            bitmask::add(taken_[brick], bits);
            if (part.cells <= kMaxCarrierCells) bitmask::add(fresh_[carrier][brick], bits);
        }
    }

    /// Whether it borders on the cuts. Then the search has judged it already, as it does what is left of a
    /// floating island.
    [[nodiscard]] bool stayed(const LoosePiece& part) const {
        const CellSet cells(part.bricks.begin(), part.bricks.end());
        return std::ranges::any_of(std::array{0, 1, 2}, [&](int face) {
            const CellSet beside = dilated(cells, face);
            return touches_set({.bricks = {beside.begin(), beside.end()}}, removed_);
        });
    }

    std::vector<LoosePiece> pieces_;
    std::vector<CellSet> reach_;
    std::vector<CellSet> fresh_{pieces_.size()};
    CellSet taken_;
    CellSet removed_;
};

}  // namespace

Ticket<> SupportReader::read(std::vector<Int3> regions) {
    // Parts that fit the staging ring.
    constexpr size_t kRegionsInPart =
        gpu::kHostBlockBytes / (kBricksInSupportRegion * sizeof(SupportBrick) + sizeof(Int3));
    std::erase_if(regions, [&](Int3 region) { return regions_.contains(region); });
    std::vector<Ticket<std::shared_ptr<const gpu::Buffer>>> parts;
    for (size_t first = 0; first < regions.size(); first += kRegionsInPart) {
        const auto part = std::span(regions).subspan(first, std::min(kRegionsInPart, regions.size() - first));
        parts.push_back(turn_.push(read_support_job({part.begin(), part.end()})));
    }
    for (size_t i = 0; i < regions.size(); ++i) {
        if (i % kRegionsInPart == 0) {
            SCREE_AWAIT_INTO(buffers_.emplace_back(), parts[i / kRegionsInPart]);
        }
        regions_[regions[i]] =
            buffers_.back()->host<SupportBrick>() + i % kRegionsInPart * kBricksInSupportRegion;
    }
    co_return {};
}

Ticket<std::vector<LoosePiece>> SupportReader::search(std::vector<Cut> cuts, bool defers) {
    SupportSearch search(std::move(cuts), bounds_, endless_);
    for (std::vector<Int3> regions = search.advance(); !regions.empty(); regions = search.advance()) {
        SCREE_AWAIT(read(regions));
        for (const Int3 region : regions) search.supply(region, {regions_[region], kBricksInSupportRegion});
    }
    if (defers) deferred_ = search.take_deferred();
    co_return search.take_pieces();
}

Ticket<std::vector<LoosePiece>> SupportReader::find_pieces(std::vector<Cut> cuts) {
    SCREE_AWAIT_INTO(const std::vector<LoosePiece>& pieces, search(cuts, true));
    if (pieces.empty()) co_return pieces;
    Carriers carriers(pieces, cuts);
    for (int round = 0; round < kMaxCarryRounds; ++round) {
        std::vector<Cut> seeds = carriers.seeds();
        if (seeds.empty()) break;
        SCREE_AWAIT_INTO(const std::vector<LoosePiece>& parts, search(std::move(seeds), false));
        for (const LoosePiece& part : parts) carriers.offer(part);
    }
    co_return carriers.take();
}

}  // namespace scree
