// Splitting after a removal. Fracture is in body_fracture.cpp.
#include "physics/rigid/fracture/body_cells.h"

#include <cassert>
#include <cstring>
#include <limits>
#include <span>

#include "core/for_each.h"
#include "physics/rigid/fracture/model_components.h"

namespace scree::physics {
namespace {

using ComponentId = ModelComponents::Id;

bool may_differ(const CellGrid& a, const CellGrid& b, Int3 brick) {
    if (!bricks_of(b.box()).contains(brick)) return true;
    const Brick* of_a = a.stored_brick(brick);
    const Brick* of_b = b.stored_brick(brick);
    if (of_a != nullptr && of_b != nullptr) return std::memcmp(of_a, of_b, sizeof(Brick)) != 0;
    return of_a != of_b || a.at(brick * kBrickEdge) != b.at(brick * kBrickEdge);
}

/// The bricks that have lost cells, and the 26 around each.
std::vector<Int3> bricks_around_removal(const CellGrid& before, const CellGrid& after) {
    const Box all = bricks_of(before.box());
    const Int3 size = all.size();
    std::vector<bool> listed(all.volume());
    std::vector<Int3> bricks;
    for_each_in(all, [&](Int3 brick) {
        if (!may_differ(before, after, brick) || filled_cells(before, brick) == filled_cells(after, brick))
            return;
        for_each_in(intersect(all, {brick - Int3{1, 1, 1}, brick + Int3{2, 2, 2}}), [&](Int3 beside) {
            const Int3 at = beside - all.min;
            const size_t index = at.x + size.x * (at.y + size.y * at.z);
            if (!listed[index]) bricks.push_back(beside);
            listed[index] = true;
        });
    });
    return bricks;
}

ModelComponents components_in(const CellGrid& grid, const Box& box, std::span<const Int3> bricks) {
    ModelComponents components(box);
    for (const Int3 brick : bricks) components.add(brick, filled_cells(grid, brick));
    components.connect();
    return components;
}

/// The root of the component of `before` that a component of `after` was part of.
ComponentId origin_of(ModelComponents& before, const ComponentForest::Node& part) {
    ComponentId origin = ComponentForest::kNone;
    before.forest().for_each_overlapping(before.first_node(part.brick), part.cells,
                                         [&](ComponentId node) { origin = node; });
    return origin == ComponentForest::kNone ? origin : before.forest().root(origin);
}

/// If whatever was connected within the bricks around the removal still is, any path through a removed cell
/// has a detour there, and the model as a whole has not split.
bool may_have_split(const CellGrid& before, const CellGrid& after) {
    const std::vector<Int3> bricks = bricks_around_removal(before, after);
    if (bricks.empty()) return false;
    ModelComponents now = components_in(after, before.box(), bricks);
    const std::vector<ComponentId> roots = now.roots();
    if (roots.size() <= 1) return false;
    ModelComponents earlier = components_in(before, before.box(), bricks);
    std::vector<ComponentId> origins;
    origins.reserve(roots.size());
    for (const ComponentId root : roots) origins.push_back(origin_of(earlier, now.forest()[root]));
    std::ranges::sort(origins);
    return std::ranges::adjacent_find(origins) != origins.end();
}

/// Whether more than `least` cells of `box` are filled. It stops counting there.
bool has_more_cells_than(uint64_t least, const CellGrid& grid, const Box& box) {
    uint64_t count = 0;
    for_each_in(bricks_of(box), [&](Int3 brick) {
        if (count > least) return;
        count +=
            bitmask::count(bitmask::intersection(filled_cells(grid, brick), bitmask::inside(brick, box)));
    });
    return count > least;
}

bool fills_its_box(const CellGrid& grid) {
    for (int axis = 0; axis < 3; ++axis) {
        Box low = grid.box();
        Box high = grid.box();
        low.max[axis] = low.min[axis] + 1;
        high.min[axis] = high.max[axis] - 1;
        if (!has_more_cells_than(0, grid, low) || !has_more_cells_than(0, grid, high)) return false;
    }
    return true;
}

/// The least squared distance between a cell of one box and a cell of the other.
int squared_distance_between(const Box& a, const Box& b) {
    const Int3 gap = max(Int3{}, max(a.min - b.max, b.min - a.max) + Int3{1, 1, 1});
    return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
}

/// A component of `after`, as one box for each of its nodes. Distances are measured between these.
struct SplitPart {
    ComponentId root = 0;
    ComponentId origin = 0;
    uint64_t count = 0;
    Box box;
    std::vector<Box> node_boxes;
};

/// The part among `hosts` that is nearest to `guest`. It leaves out those that the removal has cut off the
/// guest, and those that crumble. If none is left, it gives the first.
ComponentId nearest_host(const SplitPart& guest, std::span<const SplitPart> hosts) {
    ComponentId nearest = hosts.front().root;
    int least = std::numeric_limits<int>::max();
    for (const SplitPart& host : hosts) {
        if (host.origin == guest.origin || host.count <= kMaxCrumbCells) continue;
        for (const Box& of_host : host.node_boxes) {
            if (squared_distance_between(of_host, guest.box) >= least) continue;
            for (const Box& of_guest : guest.node_boxes) {
                const int distance = squared_distance_between(of_host, of_guest);
                if (distance < least) nearest = host.root;
                least = std::min(least, distance);
            }
        }
    }
    return nearest;
}

/// Keeps the components that were apart before from becoming bodies of their own. The parts of the largest
/// earlier component are free, and so is whatever was cut off another one. The largest remnant of each other
/// one is joined to the nearest free part.
void rejoin_what_was_apart(ModelComponents& earlier, ModelComponents& now) {
    ComponentForest& forest = now.forest();
    std::vector<SplitPart> parts;
    ComponentId main_origin = ComponentForest::kNone;
    for (const ComponentId root : now.roots()) {
        SplitPart part{root, origin_of(earlier, forest[root]), forest[root].count, forest[root].box};
        assert(part.origin != ComponentForest::kNone && "cells may be removed or changed, but not added");
        forest.for_each_in_set(root, [&](ComponentId node) {
            part.node_boxes.push_back(bitmask::bounding_box(forest[node].brick, forest[node].cells));
        });
        if (parts.empty() || earlier.forest()[part.origin].count > earlier.forest()[main_origin].count)
            main_origin = part.origin;
        parts.push_back(std::move(part));
    }
    std::vector<SplitPart> hosts;
    std::vector<SplitPart> guests;
    std::vector<bool> has_remnant(earlier.forest().size());
    for (SplitPart& part : parts) {
        const bool is_free = part.origin == main_origin || has_remnant[part.origin];
        has_remnant[part.origin] = true;
        (is_free ? hosts : guests).push_back(std::move(part));
    }
    std::ranges::stable_partition(hosts, [&](const SplitPart& host) { return host.origin == main_origin; });
    for (const SplitPart& guest : guests) forest.join(guest.root, nearest_host(guest, hosts));
}

}  // namespace

Parts split_model(const Model& before, Model after) {
    const bool may_split = may_have_split(before.cells, after.cells);
    // If it is in one piece, large enough and tight, `after` is the result and needs no copy.
    const bool needs_no_copy =
        has_more_cells_than(kMaxCrumbCells, after.cells, after.cells.box()) && fills_its_box(after.cells);
    if (!may_split && needs_no_copy) return {{std::make_shared<const Model>(std::move(after))}};
    const Box box = before.cells.box();
    std::vector<Int3> bricks;
    for_each_in(bricks_of(box), [&](Int3 brick) { bricks.push_back(brick); });
    ModelComponents now = components_in(after.cells, box, bricks);
    if (!may_split) {
        for (ComponentId node = 1; node < now.forest().size(); ++node) now.forest().join(0, node);
    } else if (now.roots().size() > 1) {
        ModelComponents earlier = components_in(before.cells, box, bricks);
        rejoin_what_was_apart(earlier, now);
    }
    if (now.roots().size() == 1 && needs_no_copy) return {{std::make_shared<const Model>(std::move(after))}};
    return now.extract(after);
}

}  // namespace scree::physics
