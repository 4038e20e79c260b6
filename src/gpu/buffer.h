#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace scree::gpu {

class Context;

enum class Memory : uint8_t {
    kDevice,  ///< Counts against the budget.
    kHost,    ///< Mapped and coherent, for uploads and readbacks. Shaders reach it too, slowly.
};

/// Host buffers up to this size come from the staging ring, which is far quicker than asking the driver.
inline constexpr uint64_t kHostBlockBytes = uint64_t{4} << 20;

struct Block;

struct Allocation {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    uint64_t address = 0;
    std::byte* host = nullptr;
    uint64_t bytes = 0;
    Memory kind = Memory::kDevice;
    /// If it is a slice of a block: that block, and where in `buffer` it starts.
    std::shared_ptr<Block> block;
    uint64_t offset = 0;
};

/// One allocation from the driver that small buffers share. Slices are taken from its front, and it is used
/// again once all of them are free.
struct Block {
    Allocation whole;
    uint64_t used_bytes = 0;
    size_t slices = 0;
};

/// Owns memory that starts out undefined. It may be dropped at any time and on any thread: the memory is
/// freed once the commands that were begun before have finished.
class Buffer {
public:
    Buffer() = default;
    Buffer(std::shared_ptr<Context> context, Allocation allocation);
    Buffer(Buffer&& other) noexcept = default;
    Buffer& operator=(Buffer&& other) noexcept;
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer();

    explicit operator bool() const { return context_ != nullptr; }
    [[nodiscard]] VkBuffer handle() const { return allocation_.buffer; }
    /// Where it starts in handle(), which other buffers may share.
    [[nodiscard]] uint64_t offset() const { return allocation_.offset; }
    [[nodiscard]] uint64_t address() const { return allocation_.address; }
    [[nodiscard]] uint64_t bytes() const { return context_ ? allocation_.bytes : 0; }
    /// The contents of a host buffer.
    template <class T>
    [[nodiscard]] T* host(uint64_t offset_bytes = 0) const {
        return reinterpret_cast<T*>(allocation_.host + offset_bytes);
    }

private:
    std::shared_ptr<Context> context_;
    Allocation allocation_;
};

}  // namespace scree::gpu
