// A world in host memory on which to run support searches, with a plain version of their rules.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "core/for_each.h"
#include "sim/support/support_search.h"

namespace scree::test {

/// A cell as (y, z, x), which sorts in the order of the search's results.
using CellKey = std::tuple<int, int, int>;

class SupportWorld {
public:
    struct Outcome {
        std::vector<LoosePiece> pieces;
        std::vector<Cut> deferred;
        int rounds = 0;
    };

    explicit SupportWorld(const Box& box, bool is_endless = false) : bounds(box), endless(is_endless) {}

    void build(const Box& box) {
        edit(box, [](Int3, SupportBrick& brick, const BrickBits& bits) { bitmask::add(brick.solid, bits); });
    }
    void pour(const Box& box) {
        edit(box,
             [](Int3, SupportBrick& brick, const BrickBits& bits) { bitmask::add(brick.bearing, bits); });
    }
    void dig(const Box& box) {
        edit(box, [&](Int3 at, SupportBrick& brick, const BrickBits& bits) {
            cuts.push_back({at, bitmask::intersection(brick.solid, bits)});
            bitmask::remove(brick.solid, bits);
        });
    }
    /// Takes the bearing cells of a box away, and reports all cells over it as undermined.
    void drain(const Box& box) {
        edit(box,
             [](Int3, SupportBrick& brick, const BrickBits& bits) { bitmask::remove(brick.bearing, bits); });
        edit({box.min + Int3{0, 1, 0}, box.max + Int3{0, 1, 0}},
             [&](Int3 at, SupportBrick&, const BrickBits& bits) { cuts.push_back({at, {}, bits}); });
    }

    /// Runs a search to its end. With `supply_all`, it gets the whole world before it asks.
    Outcome search(bool supply_all = false) {
        SupportSearch search(cuts, bounds, endless);
        if (supply_all) {
            for_each_in(bricks_of(bounds), [&](Int3 brick) {
                const Int3 region{brick.x >> 2, brick.y >> 2, brick.z >> 2};
                search.supply(region, bricks_in(region));
            });
        }
        Outcome outcome;
        for (auto wanted = search.advance(); !wanted.empty(); wanted = search.advance()) {
            ++outcome.rounds;
            EXPECT_LE(wanted.size(), kMaxSupportRegionsPerRound);
            for (const Int3 region : wanted) search.supply(region, bricks_in(region));
        }
        outcome.pieces = search.take_pieces();
        outcome.deferred = search.take_deferred();
        return outcome;
    }

    SupportBrick& brick_at(Int3 brick) {
        return bricks_in({brick.x >> 2, brick.y >> 2,
                          brick.z >> 2})[(brick.x & 3) + 4 * (brick.y & 3) + 16 * (brick.z & 3)];
    }
    std::vector<SupportBrick>& bricks_in(Int3 region) {
        return regions_.try_emplace({region.y, region.z, region.x}, 64).first->second;
    }

    Box bounds;
    bool endless;
    std::vector<Cut> cuts;

private:
    template <class Change>
    void edit(const Box& box, Change change) {
        const Box clipped = intersect(box, bounds);
        for_each_in(bricks_of(clipped),
                    [&](Int3 at) { change(at, brick_at(at), bitmask::inside(at, clipped)); });
    }

    std::map<CellKey, std::vector<SupportBrick>> regions_;
};

inline void list_cells(Int3 brick, const BrickBits& bits, std::set<CellKey>& cells) {
    for (int y = 0; y < 8; ++y) {
        for (int bit = 0; bit < 64 && bits[y] >> bit != 0; ++bit) {
            if ((bits[y] >> bit & 1) != 0)
                cells.emplace(8 * brick.y + y, 8 * brick.z + bit / 8, 8 * brick.x + bit % 8);
        }
    }
}

/// The rules of support, cell by cell: it labels every whole and every part of the world in full.
class PlainSupport {
public:
    explicit PlainSupport(SupportWorld& world) : bounds_(world.bounds), endless_(world.endless) {
        for_each_in(bricks_of(bounds_), [&](Int3 brick) {
            list_cells(brick, world.brick_at(brick).solid, solid_);
            list_cells(brick, world.brick_at(brick).bearing, bearing_);
        });
        std::set<CellKey> before = solid_;
        for (const Cut& cut : world.cuts) {
            list_cells(cut.brick, cut.removed, before);
            list_cells(cut.brick, cut.undermined, undermined_);
        }
        while (!before.empty()) judge(take_component(before));
        std::ranges::sort(pieces);
    }

    std::vector<std::set<CellKey>> pieces;
    std::set<CellKey> deferred;

private:
    using Cells = std::set<CellKey>;

    static Cells take_component(Cells& cells) {
        std::vector<CellKey> found{cells.extract(cells.begin()).value()};
        for (size_t i = 0; i < found.size(); ++i) {
            const auto [y, z, x] = found[i];
            for (const CellKey& next : {CellKey{y - 1, z, x}, CellKey{y + 1, z, x}, CellKey{y, z - 1, x},
                                        CellKey{y, z + 1, x}, CellKey{y, z, x - 1}, CellKey{y, z, x + 1}}) {
                if (cells.erase(next) != 0) found.push_back(next);
            }
        }
        return {found.begin(), found.end()};
    }

    static bool is_long(const Cells& cells) {
        Box box;
        for (const auto& [y, z, x] : cells) box = unite(box, {{x, y, z}, {x + 1, y + 1, z + 1}});
        return std::max({box.size().x, box.size().y, box.size().z}) > 256;
    }
    bool on_ground(const Cells& cells) const {
        return std::ranges::any_of(cells, [&](const CellKey& cell) {
            const auto [y, z, x] = cell;
            return y == bounds_.min.y || bearing_.contains(cell) || bearing_.contains({y - 1, z, x});
        });
    }
    bool at_side(const Cells& cells) const {
        return endless_ && std::ranges::any_of(cells, [&](const CellKey& cell) {
                   const auto [y, z, x] = cell;
                   return !bounds_.contains({x - 1, y, z - 1}) || !bounds_.contains({x + 1, y + 1, z + 1});
               });
    }

    void judge(const Cells& whole) {
        Cells remaining;
        Cells removed;
        bool undermined = false;
        for (const CellKey& cell : whole) {
            (solid_.contains(cell) ? remaining : removed).insert(cell);
            undermined = undermined || undermined_.contains(cell);
        }
        if (removed.empty() && !undermined) return;
        std::vector<Cells> parts;
        while (!remaining.empty()) parts.push_back(take_component(remaining));
        const bool was_held = undermined || on_ground(whole) || at_side(whole) || is_long(whole);
        const bool lost_hold = undermined || on_ground(removed) || at_side(removed) || is_long(whole);
        const auto largest = std::ranges::max_element(parts, {}, &Cells::size);
        for (const Cells& part : parts) {
            if (on_ground(part) || is_long(part)) continue;
            if (at_side(part)) {
                if (lost_hold || parts.size() > 1) deferred.insert(*part.begin());
            } else if (was_held || &part != &*largest) {
                pieces.push_back(part);
            }
        }
    }

    Box bounds_;
    bool endless_;
    Cells solid_;
    Cells bearing_;
    Cells undermined_;
};

}  // namespace scree::test
