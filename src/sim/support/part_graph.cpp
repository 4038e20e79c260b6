#include "sim/support/part_graph.h"

#include <scree/movers.h>

namespace scree::support {

bool exceeds_body_size(const Box& box) {
    const Int3 size = box.max - box.min;
    return size.x > kMaxPosedSide || size.y > kMaxPosedSide || size.z > kMaxPosedSide;
}

bool rests_on_bearing(const BrickBits& cells, const SupportBrick& brick) {
    uint64_t resting = cells[0] & brick.bearing[0];
    for (int y = 1; y < 8; ++y) resting |= cells[y] & (brick.bearing[y] | brick.bearing[y - 1]);
    return resting != 0;
}

std::span<const NodeId> PartGraph::nodes_at(const BrickRef& place, const BrickBits& cells) {
    found_.clear();
    const SupportBrick& brick = place.cells();
    BrickBits rest = bitmask::intersection(cells, brick.solid);
    if (!bitmask::any(rest)) return {};
    NodeId& head = place.notes().solids;
    forest_.for_each_overlapping(head, rest, [&](NodeId node) { found_.push_back(node); });
    for (const NodeId node : found_) bitmask::remove(rest, forest_[node].cells);
    while (bitmask::any(rest)) {
        const BrickBits component = bitmask::flood_fill(bitmask::first_cell(rest), brick.solid);
        bitmask::remove(rest, component);
        const NodeId node = forest_.add(head, place.brick, component);
        const bool grounded = forest_[node].box.min.y <= floor_y_ || rests_on_bearing(component, brick);
        states_.push_back({.region = place.region, .open_faces = 0x3f, .grounded = grounded});
        found_.push_back(node);
    }
    return found_;
}

NodeId PartGraph::join(NodeId a, NodeId b) {
    const bool grounded = states_[forest_.root(a)].grounded || states_[forest_.root(b)].grounded;
    const NodeId root = forest_.join(a, b);
    states_[root].grounded = grounded;
    return root;
}

bool PartGraph::is_held(NodeId node) {
    const NodeId root = forest_.root(node);
    return states_[root].grounded || exceeds_body_size(forest_[root].box);
}

void PartGraph::join_touching_nodes() {
    for (NodeId node = 0; node < forest_.size(); ++node) {
        for (int face = 0; face < bitmask::kPositiveFaces; ++face) {
            const BrickRef beyond = regions_.neighbor({states_[node].region, forest_[node].brick}, face);
            if (beyond.region == nullptr || !beyond.region->notes) continue;
            forest_.for_each_overlapping(beyond.notes().solids, bitmask::across(forest_[node].cells, face),
                                         [&](NodeId other) { join(node, other); });
        }
    }
}

void PartGraph::push_open_nodes(NodeId member) {
    forest_.for_each_in_set(member, [&](NodeId node) {
        if (states_[node].open_faces != 0) stack_.push_back(node);
    });
}

void PartGraph::look_across(NodeId node, int face) {
    const BrickBits touched = bitmask::across(forest_[node].cells, face);
    const BrickRef beyond = bitmask::any(touched)
                                ? regions_.neighbor({states_[node].region, forest_[node].brick}, face)
                                : BrickRef{};
    if (beyond.region != nullptr && !beyond.supplied()) {
        missing_regions_.push_back(beyond.region_position());
        blocked_faces_ |= 1U << face;
        return;
    }
    states_[node].open_faces &= static_cast<uint8_t>(~(1U << face));
    if (beyond.region == nullptr) return;
    if (face == bitmask::kBottomFace && bitmask::overlap(touched, beyond.cells().bearing))
        states_[forest_.root(node)].grounded = true;
    for (const NodeId other : nodes_at(beyond, touched)) {
        if (forest_.root(other) == forest_.root(node)) continue;
        // A set that is not held has not been explored in this pass, or it would have found this one. So no
        // node is pushed twice in a pass.
        if (!is_held(other)) push_open_nodes(other);
        join(node, other);
    }
}

/// Depth-first search from the part's lowest open node. The bottom face comes last, so what lies below is on
/// top of the stack: in the ground, the search goes straight down.
void PartGraph::explore_part(NodeId seed) {
    stack_.clear();
    missing_regions_.clear();
    blocked_faces_ = 0;
    push_open_nodes(seed);
    if (stack_.empty()) return;
    std::swap(*std::ranges::min_element(stack_, {}, [&](NodeId node) { return forest_[node].brick.y; }),
              stack_.back());
    while (!stack_.empty() && !is_held(seed)) {
        const NodeId node = stack_.back();
        stack_.pop_back();
        for (int face = 0; face < bitmask::kFaces; ++face) {
            if ((states_[node].open_faces >> face & 1) != 0) look_across(node, face);
        }
    }
}

void PartGraph::explore(std::span<const NodeId> seeds) {
    ++pass_;
    std::vector<BlockedPart> blocked;
    for (const NodeId seed : seeds) {
        if (is_held(seed) || states_[forest_.root(seed)].explored_in_pass == pass_) continue;
        explore_part(seed);
        const NodeId root = forest_.root(seed);
        states_[root].explored_in_pass = pass_;
        if (is_held(root) || blocked_faces_ == 0) continue;
        for (const Int3 region : missing_regions_) regions_.request(region);
        blocked.push_back({forest_[root].box, blocked_faces_});
    }
    if (!blocked.empty()) regions_.prefetch_around_parts(blocked);
}

}  // namespace scree::support
