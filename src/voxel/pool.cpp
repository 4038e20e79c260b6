// Cells are stored in slabs, which never move. The occupancy masks are one buffer, which is copied when it
// grows: it is only 1/32 of the pool, and rays can index it without a page lookup.
#include "voxel/pool.h"

#include <bit>

#include "core/try.h"
#include "voxel/flow/flow_layout.h"
#include "voxel/shaders.h"

namespace scree {
namespace {

constexpr uint64_t kPageBytes = uint64_t{kPageSlots} * kBrickBytes;
constexpr uint32_t kMaxSlabPages = 1024;
constexpr const char* kPoolPurpose = "the world's cells";

uint64_t mask_bytes(uint32_t slots) { return uint64_t{slots} * kMaskWords * sizeof(uint32_t); }
uint64_t ring_bytes(uint32_t slots) { return uint64_t{std::bit_ceil(slots)} * 3 * sizeof(uint32_t); }
uint64_t node_list_bytes(uint32_t slots) { return uint64_t{slots} * (kNodesInBrick / 2) * sizeof(uint32_t); }

}  // namespace

Result<Pool::Growth> Pool::allocate(gpu::Context& context, uint32_t more) const {
    const auto cost = [&](uint32_t pages) {
        const uint32_t slots = slot_count_ + pages * kPageSlots;
        return pages * kPageBytes + mask_bytes(slots) + ring_bytes(slots) +
               (node_list_ ? node_list_bytes(slots) : 0);
    };
    const uint32_t fewest = gpu::divide_up(more, kPageSlots);
    // The pool grows by an eighth. A large request usually comes from loading a world, and gets only a
    // twelfth to spare.
    uint32_t pages = std::min(gpu::divide_up(uint64_t{more} + more / 12 + slot_count_ / 8, kPageSlots),
                              max_pages() - slot_count_ / kPageSlots);
    assert(pages >= fewest);
    while (pages > fewest && cost(pages) > context.free_bytes()) --pages;
    if (cost(pages) > context.free_bytes()) return context.over_budget(cost(pages), kPoolPurpose);

    Growth growth{.slot_count = slot_count_ + pages * kPageSlots};
    SCREE_ASSIGN(growth.masks,
                 context.allocate(mask_bytes(growth.slot_count), gpu::Memory::kDevice, kPoolPurpose));
    SCREE_ASSIGN(growth.ring,
                 context.allocate(ring_bytes(growth.slot_count), gpu::Memory::kDevice, kPoolPurpose));
    if (node_list_) {
        SCREE_ASSIGN(growth.node_list, context.allocate(node_list_bytes(growth.slot_count),
                                                        gpu::Memory::kDevice, kPoolPurpose));
    }
    for (uint32_t done = 0; done < pages; done += kMaxSlabPages) {
        const uint64_t bytes = std::min(pages - done, kMaxSlabPages) * kPageBytes;
        SCREE_ASSIGN(growth.slabs.emplace_back(),
                     context.allocate(bytes, gpu::Memory::kDevice, kPoolPurpose));
    }
    return growth;
}

Result<> Pool::add_node_list(gpu::Context& context) {
    if (node_list_) return {};
    SCREE_ASSIGN(node_list_,
                 context.allocate(node_list_bytes(slot_count_), gpu::Memory::kDevice, "the flow of liquids"));
    return {};
}

void Pool::adopt(gpu::Commands& commands, Growth growth, const WorldRef& world, const gpu::Buffer& state) {
    commands.pass("grow");
    std::vector<Address> pages;
    for (gpu::Buffer& slab : growth.slabs) {
        for (uint64_t offset = 0; offset < slab.bytes(); offset += kPageBytes)
            pages.push_back(slab.address() + offset);
        slabs_.push_back(std::move(slab));
    }
    commands.write(state, kPagesOffset + slot_count_ / kPageSlots * sizeof(Address),
                   std::as_bytes(std::span(pages)));
    commands.copy(masks_, 0, growth.masks, 0, mask_bytes(slot_count_));

    GrowArgs args{world, growth.ring.address(), std::bit_ceil(growth.slot_count) - 1, slot_count_,
                  growth.slot_count};
    commands.dispatch(voxel_shaders::kGrow, args, gpu::linear_groups(gpu::divide_up(growth.slot_count, 256)));
    args.commit = 1;
    commands.dispatch(voxel_shaders::kGrow, args, {});
    masks_ = std::move(growth.masks);
    ring_ = std::move(growth.ring);
    node_list_ = std::move(growth.node_list);
    slot_count_ = growth.slot_count;
}

}  // namespace scree
