// Cells are stored in slabs, which never move. The occupancy masks are one buffer, which is copied when it
// grows: it is only 1/32 of the pool, and rays can index it without a page lookup.
#include "voxel/pool.h"

#include <bit>

#include "core/try.h"
#include "voxel/shaders.h"

namespace scree {
namespace {

constexpr uint64_t kPageBytes = uint64_t{kPageSlots} * kBrickBytes;
constexpr uint32_t kMaxSlabPages = 1024;
constexpr const char* kPoolPurpose = "the world's cells";

uint64_t mask_bytes(uint32_t slots) { return uint64_t{slots} * kMaskWords * sizeof(uint32_t); }
uint64_t ring_bytes(uint32_t slots) { return uint64_t{std::bit_ceil(slots)} * 3 * sizeof(uint32_t); }

}  // namespace

Result<Pool::Growth> Pool::allocate(gpu::Context& context, uint32_t more) const {
    const auto cost = [&](uint32_t pages) {
        const uint32_t slots = slot_count_ + pages * kPageSlots;
        return pages * kPageBytes + mask_bytes(slots) + ring_bytes(slots);
    };
    const uint32_t fewest = gpu::divide_up(more, kPageSlots);
    // A pool that keeps growing does so by an eighth. Much at once is a load, after which little may follow.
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
    for (uint32_t done = 0; done < pages; done += kMaxSlabPages) {
        const uint64_t bytes = std::min(pages - done, kMaxSlabPages) * kPageBytes;
        SCREE_ASSIGN(growth.slabs.emplace_back(),
                     context.allocate(bytes, gpu::Memory::kDevice, kPoolPurpose));
    }
    return growth;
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
    slot_count_ = growth.slot_count;
}

}  // namespace scree
