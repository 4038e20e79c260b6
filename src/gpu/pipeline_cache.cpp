#include "gpu/pipeline_cache.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <tuple>

#include "formats/compression.h"
#include "platform/disk.h"

namespace scree::gpu {
namespace {

/// Users' functions and new versions of Scree add kernels without end, so a larger cache starts afresh.
constexpr uint64_t kMaxCacheBytes = uint64_t{64} << 20;

// Drivers trust what they are given, so the file is a zstd frame, which has a checksum.
Result<std::string> read_cache(const std::filesystem::path& file) {
    SCREE_ASSIGN(const std::string frame, io::read_start(file, kMaxCacheBytes));
    return io::decompress(frame, kMaxCacheBytes);
}

Result<> write_cache(const std::filesystem::path& file, std::string_view data) {
    SCREE_ASSIGN(const std::string frame, io::Compressor().compress(data));
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    return io::write_file(file, std::as_bytes(std::span(frame)));
}

}  // namespace

PipelineCache::PipelineCache(VkPhysicalDevice adapter, VkDevice device, const std::filesystem::path& folder)
    : device_(device) {
    if (folder.empty()) return;
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(adapter, &properties);
    file_ = folder / fmt::format("{:04x}-{:02x}.pipelines", properties.deviceID,
                                 fmt::join(properties.pipelineCacheUUID, ""));
    const Result<std::string> kept = read_cache(file_);
    const VkPipelineCacheCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                         .initialDataSize = kept ? kept->size() : 0,
                                         .pInitialData = kept ? kept->data() : nullptr};
    if (vkCreatePipelineCache(device_, &info, nullptr, &handle_) != VK_SUCCESS) handle_ = VK_NULL_HANDLE;
    if (kept) first_size_ = size();
}

PipelineCache::~PipelineCache() {
    if (size_t bytes = size(); bytes > first_size_) {
        std::string data(bytes, '\0');
        if (vkGetPipelineCacheData(device_, handle_, &bytes, data.data()) == VK_SUCCESS) {
            std::ignore = write_cache(file_, std::string_view(data).substr(0, bytes));
        }
    }
    vkDestroyPipelineCache(device_, handle_, nullptr);
}

size_t PipelineCache::size() const {
    size_t bytes = 0;
    if (handle_ != VK_NULL_HANDLE) vkGetPipelineCacheData(device_, handle_, &bytes, nullptr);
    return bytes;
}

}  // namespace scree::gpu
