#pragma once

#include <span>
#include <vector>

#include <scree/material.h>

#include "sim/tick_args.h"
#include "voxel/flow/flow_layout.h"
#include "voxel/store.h"

namespace scree {

/// The flow field's buffer, and the order of its kernels. A world in which no liquid has moved has neither.
class FlowField {
public:
    /// Whether the next tick should have the field's kernels. If this is wrongly false, the tick stalls.
    [[nodiscard]] static bool is_expected(WorldStore& store);

    /// Call it in each step that may give a brick a field.
    Result<> allocate(Step& step, const TickArgs& args);
    [[nodiscard]] bool allocated() const { return static_cast<bool>(buffer_); }

    void clear_lists(Step& step, const TickArgs& args) const;
    /// Lists the bricks that have a field or get one. The tick can still stall afterward.
    void record_plan(Step& step, const TickArgs& args) const;
    // These follow each other. `tables` is the simulation's buffer.
    /// Gives those bricks their nodes, and lists the live ones.
    void record_nodes(Step& step, const TickArgs& args, const gpu::Buffer& tables) const;
    /// Solves the field, and moves the cells.
    void record_flow(Step& step, TickArgs args, const gpu::Buffer& tables) const;

    // These two need the GPU to have finished all earlier steps.
    /// Parks the field of the bricks that the window has just left on the host.
    void record_departure(Step& step, const TickArgs& args, const gpu::Buffer& tables);
    /// Gives a host buffer for nodes_in.
    Result<gpu::Buffer> record_read(Step& step, const TickArgs& args, const gpu::Buffer& tables);
    /// With the parked ones, sorted by brick and place.
    [[nodiscard]] static std::vector<PackedNode> nodes_in(const gpu::Buffer& copy,
                                                          std::vector<PackedNode> parked);
    [[nodiscard]] const std::vector<PackedNode>& parked() const { return parked_; }

    /// Brings back the parked field of the bricks that the window has reached.
    void record_arrival(Step& step, const TickArgs& args);
    /// Replaces the field. The nodes must be sorted.
    Result<> record_write(Step& step, TickArgs args, std::span<const PackedNode> nodes);

private:
    /// For the kernels of a tick, whose `items` are: those of TickExtras::flowing, a brick bitmap of the
    /// bricks that are wanted, and the heads of the lists of exchanges.glsl.
    [[nodiscard]] TickArgs with_items(const WorldStore& store, TickArgs args) const;
    void update_parked();
    /// Gives a field to those of the bricks that are in the world.
    Result<> record_holding(Step& step, TickArgs args, std::span<const PackedNode> nodes);

    gpu::Buffer buffer_;              ///< The table, and then the items.
    std::vector<PackedNode> parked_;  ///< Sorted.
    // What the last move of the window has yet to do to `parked_`.
    gpu::Buffer departed_;
    Box arrived_;  ///< In bricks.
};

/// Whether nodes from a file are sorted, and within the ranges that the kernels rely on.
Result<> check_nodes(std::span<const PackedNode> nodes);

}  // namespace scree
