// The parts of the world's solids, explored on demand from the cells that a change has touched.
#pragma once

#include <vector>

#include "core/component_forest.h"
#include "sim/support/region_cache.h"

namespace scree::support {

using NodeId = ComponentForest::Id;

/// Whether something of this size is held by its length alone.
[[nodiscard]] bool exceeds_body_size(const Box& box);
/// Whether one of `cells` has a bearing cell in its place or under it, within the brick.
[[nodiscard]] bool rests_on_bearing(const BrickBits& cells, const SupportBrick& brick);

/// Each set of the forest is as much of one part as has been explored.
class PartGraph {
public:
    /// `regions` must outlive the graph.
    PartGraph(RegionCache& regions, int floor_y) : regions_(regions), floor_y_(floor_y) {}

    [[nodiscard]] ComponentForest& forest() { return forest_; }

    /// The nodes of a supplied brick that hold the solid ones among `cells`, made if they are new. The result
    /// is valid until the next call of any method.
    std::span<const NodeId> nodes_at(const BrickRef& place, const BrickBits& cells);
    /// Joins the nodes made so far where they touch, and makes no new ones.
    void join_touching_nodes();
    /// Explores the parts of these nodes, each until it is held or complete. Those that need regions which
    /// are not supplied request them, and go on from there in the next call.
    void explore(std::span<const NodeId> seeds);
    /// Whether a part was found to be held. A window's side does not count here.
    [[nodiscard]] bool is_held(NodeId node);

private:
    struct NodeState {
        Region* region = nullptr;
        uint32_t explored_in_pass = 0;  ///< Of a root.
        uint8_t open_faces = 0;         ///< A bit for each face beyond which the search has not looked yet.
        bool grounded = false;          ///< Of a root: the set lies on the floor or on a bearing cell.
    };

    NodeId join(NodeId a, NodeId b);
    void push_open_nodes(NodeId member);
    void explore_part(NodeId seed);
    void look_across(NodeId node, int face);

    RegionCache& regions_;
    int floor_y_;
    ComponentForest forest_;
    std::vector<NodeState> states_;
    uint32_t pass_ = 0;
    std::vector<NodeId> found_;  ///< The result of nodes_at.

    // Of the part that is being explored.
    std::vector<NodeId> stack_;
    std::vector<Int3> missing_regions_;
    uint32_t blocked_faces_ = 0;
};

}  // namespace scree::support
