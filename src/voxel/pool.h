#pragma once

#include <vector>

#include "gpu/context.h"
#include "voxel/layout.h"

namespace scree {

/// The slots that hold bricks' cells and masks. The GPU takes and frees them; only the host adds more.
class Pool {
public:
    /// The memory that a growth needs, between allocating it and putting it to use.
    struct Growth {
        std::vector<gpu::Buffer> slabs;
        gpu::Buffer masks;
        gpu::Buffer ring;
        gpu::Buffer node_list;
        uint32_t slot_count = 0;
    };

    /// `max_slots` is all that the world could ever use.
    explicit Pool(uint32_t max_slots = 0) : max_slots_(max_slots) {}

    /// Allocates at least `more` slots, and some to spare where the budget allows.
    [[nodiscard]] Result<Growth> allocate(gpu::Context& context, uint32_t more) const;
    void adopt(gpu::Commands& commands, Growth growth, const WorldRef& world, const gpu::Buffer& state);

    /// From now on, keeps room to list as many nodes of a flow field as the slots can hold. It grows with
    /// them, so that the pool never takes the memory that this needs. Call it in a step.
    Result<> add_node_list(gpu::Context& context);
    [[nodiscard]] const gpu::Buffer& node_list() const { return node_list_; }

    [[nodiscard]] uint32_t slot_count() const { return slot_count_; }
    [[nodiscard]] uint32_t max_pages() const { return gpu::divide_up(max_slots_, kPageSlots); }
    [[nodiscard]] bool can_grow() const { return slot_count_ < max_slots_; }
    /// In the order of their slots.
    [[nodiscard]] const std::vector<gpu::Buffer>& slabs() const { return slabs_; }
    [[nodiscard]] const gpu::Buffer& masks() const { return masks_; }

private:
    uint32_t max_slots_;
    uint32_t slot_count_ = 0;
    std::vector<gpu::Buffer> slabs_;
    gpu::Buffer masks_;
    gpu::Buffer ring_;
    gpu::Buffer node_list_;
};

}  // namespace scree
