// Buffers: the budget, and freeing each only after the GPU is done with it.
#include <algorithm>
#include <bit>

#include "core/text.h"
#include "core/try.h"
#include "gpu/context.h"

namespace scree::gpu {
namespace {

// Every edit and query wants a small host buffer, and drivers allocate slowly, so these are reused.
constexpr uint64_t kSmallestHostBytes = uint64_t{8} << 10;
constexpr uint64_t kLargestSpareBytes = uint64_t{1} << 20;
constexpr size_t kMaxSpares = 160;

}  // namespace

Buffer::Buffer(std::shared_ptr<Context> context, const Allocation& allocation)
    : context_(std::move(context)), allocation_(allocation) {}

Buffer& Buffer::operator=(Buffer&& other) noexcept {
    Buffer taken(std::move(other));
    std::swap(context_, taken.context_);
    std::swap(allocation_, taken.allocation_);
    return *this;
}

Buffer::~Buffer() {
    if (context_) context_->retire(allocation_);
}

Result<Buffer> Context::allocate(uint64_t bytes, Memory memory, std::string_view purpose) {
    SCREE_TRY(health());
    collect();
    Allocation allocation{.bytes = std::max<uint64_t>((bytes + 15) & ~uint64_t{15}, 16), .kind = memory};
    if (memory == Memory::kHost && bytes <= kLargestSpareBytes) {
        allocation.bytes = std::max(std::bit_ceil(bytes), kSmallestHostBytes);
        const auto spare = std::ranges::find(spare_, allocation.bytes, &Allocation::bytes);
        if (spare != spare_.end()) {
            allocation = *spare;
            spare_.erase(spare);
            return Buffer(shared_from_this(), allocation);
        }
    }
    if (memory == Memory::kDevice) {
        // Dropped buffers that work in flight may still use are the last thing to reclaim.
        if (allocation.bytes > free_bytes()) SCREE_TRY(wait_idle());
        if (allocation.bytes > free_bytes()) return over_budget(allocation.bytes, purpose);
    }
    if (allocation.bytes > max_buffer_bytes()) {
        return fail("not enough GPU memory for {}: it needs {} in one piece, and the most is {}", purpose,
                    format_bytes(bytes), format_bytes(max_buffer_bytes()));
    }
    if (const Result<> created = create_allocation(allocation, purpose); !created) {
        destroy(allocation);
        return created.error();
    }
    if (memory == Memory::kDevice) allocated_bytes_ += allocation.bytes;
    peak_bytes_ = std::max(peak_bytes_, allocated_bytes_);
    return Buffer(shared_from_this(), allocation);
}

Result<Buffer> Context::back_image(VkImage image, std::string_view purpose) {
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device_, image, &needs);
    if (needs.size > free_bytes()) SCREE_TRY(wait_idle());
    if (needs.size > free_bytes()) return over_budget(needs.size, purpose);
    const std::string doing = fmt::format("allocate {} for {}", format_bytes(needs.size), purpose);
    Allocation allocation{.bytes = needs.size};
    SCREE_ASSIGN(allocation.memory, allocate_memory(needs, Memory::kDevice, doing));
    allocated_bytes_ += allocation.bytes;
    peak_bytes_ = std::max(peak_bytes_, allocated_bytes_);
    Buffer backing(shared_from_this(), allocation);
    SCREE_TRY(check(vkBindImageMemory(device_, image, allocation.memory, 0), doing));
    return backing;
}

Result<VkDeviceMemory> Context::allocate_memory(const VkMemoryRequirements& needs, Memory kind,
                                                std::string_view doing, const void* next) {
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (const uint32_t type : memory_types(adapter_.heaps, needs, kind)) {
        const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, next, needs.size, type};
        result = vkAllocateMemory(device_, &info, nullptr, &memory);
        if (result != VK_ERROR_OUT_OF_DEVICE_MEMORY && result != VK_ERROR_OUT_OF_HOST_MEMORY) break;
    }
    SCREE_TRY(check(result, doing));
    return memory;
}

Error Context::over_budget(uint64_t bytes, std::string_view purpose) const {
    return fail(
        "not enough GPU memory for {}: it needs {} more, and {} of the memory budget of {} is in use; "
        "raise the budget or ask for less",
        purpose, format_bytes(bytes), format_bytes(allocated_bytes_), format_bytes(budget_bytes_));
}

Result<> Context::create_allocation(Allocation& allocation, std::string_view purpose) {
    const std::string doing = fmt::format("allocate {} for {}", format_bytes(allocation.bytes), purpose);
    const VkBufferCreateInfo buffer{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = allocation.bytes,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    SCREE_TRY(check(vkCreateBuffer(device_, &buffer, nullptr, &allocation.buffer), doing));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device_, allocation.buffer, &needs);
    const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    SCREE_ASSIGN(allocation.memory, allocate_memory(needs, allocation.kind, doing, &flags));
    SCREE_TRY(check(vkBindBufferMemory(device_, allocation.buffer, allocation.memory, 0), doing));
    const VkBufferDeviceAddressInfo address{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                            allocation.buffer};
    allocation.address = vkGetBufferDeviceAddress(device_, &address);
    if (allocation.kind == Memory::kDevice) return {};

    void* mapped = nullptr;
    SCREE_TRY(check(vkMapMemory(device_, allocation.memory, 0, VK_WHOLE_SIZE, 0, &mapped), doing));
    allocation.host = static_cast<std::byte*>(mapped);
    return {};
}

void Context::retire(const Allocation& allocation) {
    const std::lock_guard lock(retired_mutex_);
    retired_.push_back({allocation, begun_});
}

void Context::free_retired() {
    const std::lock_guard lock(retired_mutex_);
    for (; !retired_.empty() && retired_.front().after <= finished_; retired_.pop_front()) {
        const Allocation& allocation = retired_.front().allocation;
        if (allocation.kind == Memory::kDevice) allocated_bytes_ -= allocation.bytes;
        if (allocation.kind == Memory::kHost && allocation.bytes <= kLargestSpareBytes &&
            spare_.size() < kMaxSpares) {
            spare_.push_back(allocation);
        } else {
            destroy(allocation);
        }
    }
}

void Context::destroy(const Allocation& allocation) {
    vkDestroyBuffer(device_, allocation.buffer, nullptr);
    vkFreeMemory(device_, allocation.memory, nullptr);
}

}  // namespace scree::gpu
