#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <filesystem>

namespace scree::gpu {

/// Keeps compiled kernels from one run to the next, in a file for each driver. A file that is missing,
/// damaged or cannot be written costs only time.
class PipelineCache {
public:
    /// With an empty `folder` it keeps nothing.
    PipelineCache(VkPhysicalDevice adapter, VkDevice device, const std::filesystem::path& folder);
    PipelineCache(const PipelineCache&) = delete;
    PipelineCache& operator=(const PipelineCache&) = delete;
    /// Writes the file, if kernels have been added.
    ~PipelineCache();

    /// May be null.
    [[nodiscard]] VkPipelineCache handle() const { return handle_; }

private:
    [[nodiscard]] size_t size() const;

    VkDevice device_;
    VkPipelineCache handle_ = VK_NULL_HANDLE;
    std::filesystem::path file_;
    size_t first_size_ = 0;
};

}  // namespace scree::gpu
