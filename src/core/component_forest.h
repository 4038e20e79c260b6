// Connected-component labeling in two levels: flood fill within a brick, and union-find between bricks.
#pragma once

#include <utility>
#include <vector>

#include "core/brick_bits.h"

namespace scree {

/// A disjoint-set forest whose nodes are face-connected sets of cells within one brick.
/// The caller keeps the head of each brick's list of nodes, and decides which nodes to join.
class ComponentForest {
public:
    using Id = uint32_t;
    static constexpr Id kNone = ~Id{0};

    struct Node {
        BrickBits cells;
        Int3 brick;
        Id next_in_brick;
        Id next_in_set;  ///< The nodes of a set form a ring.
        Id parent;
        Box box;         ///< Around the node's cells; in a root, around the whole set.
        uint64_t count;  ///< Of the same cells.
    };

    [[nodiscard]] Id size() const { return static_cast<Id>(nodes_.size()); }
    /// Valid until the next `add`.
    [[nodiscard]] const Node& operator[](Id id) const { return nodes_[id]; }
    void reserve(size_t nodes) { nodes_.reserve(nodes); }

    /// Makes a set of one node, at the front of the brick's list.
    Id add(Id& head, Int3 brick, const BrickBits& cells) {
        const Id id = size();
        nodes_.push_back({cells, brick, head, id, id, bitmask::bounding_box(brick, cells),
                          static_cast<uint64_t>(bitmask::count(cells))});
        head = id;
        return id;
    }

    /// Adds a node for each connected component of `cells`.
    void add_components(Id& head, Int3 brick, BrickBits cells) {
        while (bitmask::any(cells)) {
            const Id id = add(head, brick, bitmask::flood_fill(bitmask::first_cell(cells), cells));
            bitmask::remove(cells, nodes_[id].cells);
        }
    }

    Id root(Id id) {
        while (nodes_[id].parent != id) {
            nodes_[id].parent = nodes_[nodes_[id].parent].parent;  // Path halving.
            id = nodes_[id].parent;
        }
        return id;
    }

    /// Joins the sets of two nodes, and returns the root of the result.
    Id join(Id a, Id b) {
        a = root(a);
        b = root(b);
        if (a == b) return a;
        if (nodes_[a].count < nodes_[b].count) std::swap(a, b);
        nodes_[b].parent = a;
        nodes_[a].box = {min(nodes_[a].box.min, nodes_[b].box.min),
                         max(nodes_[a].box.max, nodes_[b].box.max)};
        nodes_[a].count += nodes_[b].count;
        std::swap(nodes_[a].next_in_set, nodes_[b].next_in_set);  // Splices the two rings.
        return a;
    }

    /// Calls `visit(Id)` for each node in a brick's list that has one of `cells`.
    template <class Visit>
    void for_each_overlapping(Id head, const BrickBits& cells, Visit visit) const {
        for (Id id = head; id != kNone; id = nodes_[id].next_in_brick) {
            if (bitmask::overlap(nodes_[id].cells, cells)) visit(id);
        }
    }

    /// Calls `visit(Id)` for each node in the set of `member`. It must not join sets.
    template <class Visit>
    void for_each_in_set(Id member, Visit visit) const {
        Id id = member;
        do {
            visit(id);
            id = nodes_[id].next_in_set;
        } while (id != member);
    }

    /// The first cell of a set, by bitmask::precedes. It names the set whatever the order of the joins was.
    [[nodiscard]] Int3 first_cell(Id member) const {
        const auto first_of = [&](Id id) {
            return nodes_[id].brick * kBrickEdge + bitmask::first_cell(nodes_[id].cells);
        };
        Int3 first = first_of(member);
        for_each_in_set(member, [&](Id id) { first = std::min(first, first_of(id), bitmask::precedes); });
        return first;
    }

    /// The cells of a set, with one entry for each brick, in the order of bitmask::precedes.
    [[nodiscard]] std::vector<std::pair<Int3, BrickBits>> bricks(Id member) const {
        std::vector<Id> ids;
        for_each_in_set(member, [&](Id id) { ids.push_back(id); });
        std::ranges::sort(ids,
                          [&](Id a, Id b) { return bitmask::precedes(nodes_[a].brick, nodes_[b].brick); });
        std::vector<std::pair<Int3, BrickBits>> merged;
        merged.reserve(ids.size());
        for (const Id id : ids) {
            if (merged.empty() || merged.back().first != nodes_[id].brick)
                merged.emplace_back(nodes_[id].brick, BrickBits{});
            bitmask::add(merged.back().second, nodes_[id].cells);
        }
        return merged;
    }

private:
    std::vector<Node> nodes_;
};

}  // namespace scree
