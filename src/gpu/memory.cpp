// Buffers: the budget, and freeing each only after the GPU is done with it.
#include <algorithm>

#include "core/text.h"
#include "core/try.h"
#include "gpu/context.h"

namespace scree::gpu {
namespace {

// Drivers allocate slowly, and allow only a few thousand allocations, so small buffers are slices of blocks.
// The host's blocks form a staging ring: every edit and query takes a slice, and a block comes round again
// when its work is done. So does a larger host buffer, for the next of its size, such as each frame's copy.
constexpr size_t kMaxSpareHostBuffers = 16;
constexpr uint64_t kMaxSpareHostBytes = uint64_t{64} << 20;
constexpr uint64_t kDeviceBlockBytes = uint64_t{64} << 10;
constexpr uint64_t kMaxDeviceSliceBytes = uint64_t{8} << 10;
constexpr uint64_t kSliceAlignment = 256;

/// Kernels may read and write 16 bytes at a time.
uint64_t padded(uint64_t bytes) { return std::max<uint64_t>((bytes + 15) & ~uint64_t{15}, 16); }

}  // namespace

Buffer::Buffer(std::shared_ptr<Context> context, Allocation allocation)
    : context_(std::move(context)), allocation_(std::move(allocation)) {}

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
    if (bytes > (memory == Memory::kHost ? kHostBlockBytes : kMaxDeviceSliceBytes))
        return allocate_unshared(bytes, memory, purpose);
    SCREE_TRY(health());
    collect();
    SCREE_ASSIGN(Allocation slice, allocate_slice(padded(bytes), memory, purpose));
    return Buffer(shared_from_this(), std::move(slice));
}

Result<> Context::grow(Buffer& buffer, uint64_t bytes, std::string_view purpose, uint64_t spare_bytes) {
    if (buffer.bytes() >= bytes) return {};
    SCREE_ASSIGN(buffer, allocate(bytes + spare_bytes, Memory::kDevice, purpose));
    return {};
}

Result<Buffer> Context::allocate_unshared(uint64_t bytes, Memory memory, std::string_view purpose) {
    SCREE_TRY(health());
    collect();
    SCREE_ASSIGN(Allocation whole, allocate_whole(padded(bytes), memory, purpose));
    return Buffer(shared_from_this(), std::move(whole));
}

Result<Allocation> Context::allocate_slice(uint64_t bytes, Memory memory, std::string_view purpose) {
    std::shared_ptr<Block>& open = memory == Memory::kHost ? open_host_block_ : open_device_block_;
    if (!open || open->used_bytes + bytes > open->whole.bytes) {
        if (memory == Memory::kDevice && free_bytes() < kDeviceBlockBytes)
            return allocate_whole(bytes, memory, purpose);
        SCREE_ASSIGN(
            Allocation whole,
            allocate_whole(memory == Memory::kHost ? kHostBlockBytes : kDeviceBlockBytes, memory, purpose));
        open = std::make_shared<Block>(Block{std::move(whole)});
    }
    Allocation slice = open->whole;
    slice.block = open;
    slice.offset = open->used_bytes;
    slice.bytes = bytes;
    slice.address += slice.offset;
    if (slice.host != nullptr) slice.host += slice.offset;
    open->used_bytes += (bytes + kSliceAlignment - 1) / kSliceAlignment * kSliceAlignment;
    ++open->slices;
    return slice;
}

Result<Allocation> Context::allocate_whole(uint64_t bytes, Memory memory, std::string_view purpose) {
    if (const auto spare = std::ranges::find(spare_, bytes, &Allocation::bytes);
        memory == Memory::kHost && spare != spare_.end()) {
        Allocation reused = *spare;
        spare_.erase(spare);
        return reused;
    }
    Allocation allocation{.bytes = bytes, .kind = memory};
    if (memory == Memory::kDevice) {
        // Dropped buffers that work in flight may still use are the last thing to reclaim.
        if (allocation.bytes > free_bytes()) SCREE_TRY(wait_idle());
        if (allocation.bytes > free_bytes()) return over_budget(allocation.bytes, purpose);
    }
    if (allocation.bytes > max_buffer_bytes()) {
        return fail(ErrorCode::kOutOfMemory,
                    "not enough GPU memory for {}: it needs {} in one piece, and the most is {}", purpose,
                    format_bytes(bytes), format_bytes(max_buffer_bytes()));
    }
    if (const Result<> created = create_allocation(allocation, purpose); !created) {
        destroy(allocation);
        return created.error();
    }
    if (memory == Memory::kDevice) allocated_bytes_ += allocation.bytes;
    peak_bytes_ = std::max(peak_bytes_, allocated_bytes_);
    return allocation;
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
        ErrorCode::kOutOfMemory,
        "not enough GPU memory for {}: it needs {} more, and {} of the memory budget of {} is in use; "
        "raise the budget or ask for less",
        purpose, format_bytes(bytes), format_bytes(allocated_bytes_), format_bytes(budget_bytes_));
}

Result<> Context::create_allocation(Allocation& allocation, std::string_view purpose) {
    const std::string doing = fmt::format("allocate {} for {}", format_bytes(allocation.bytes), purpose);
    const std::array families{queue_family(QueueKind::kMain), adapter_.async_family.value_or(queue_family())};
    const VkBufferCreateInfo buffer{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = allocation.bytes,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
        .sharingMode = families[0] == families[1] ? VK_SHARING_MODE_EXCLUSIVE : VK_SHARING_MODE_CONCURRENT,
        .queueFamilyIndexCount = families.size(),
        .pQueueFamilyIndices = families.data()};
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
    for (; !retired_.empty() && retired_.front().after <= finished_; retired_.pop_front())
        release(retired_.front().allocation);
}

void Context::release(const Allocation& allocation) {
    const std::shared_ptr<Block>& block = allocation.block;
    if (block && --block->slices > 0) return;
    if (block == open_host_block_) open_host_block_.reset();
    if (block == open_device_block_) open_device_block_.reset();
    const Allocation& whole = block ? block->whole : allocation;
    if (whole.kind == Memory::kDevice) allocated_bytes_ -= whole.bytes;
    if (whole.kind != Memory::kHost || whole.bytes > kMaxSpareHostBytes / 2) {
        destroy(whole);
        return;
    }
    spare_.push_back(whole);
    uint64_t spare_bytes = 0;
    for (const Allocation& spare : spare_) spare_bytes += spare.bytes;
    for (; spare_.size() > kMaxSpareHostBuffers || spare_bytes > kMaxSpareHostBytes;
         spare_.erase(spare_.begin())) {
        spare_bytes -= spare_.front().bytes;
        destroy(spare_.front());
    }
}

void Context::destroy(const Allocation& allocation) {
    vkDestroyBuffer(device_, allocation.buffer, nullptr);
    vkFreeMemory(device_, allocation.memory, nullptr);
}

}  // namespace scree::gpu
