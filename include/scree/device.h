// Module: gpu
#pragma once

#include <scree/result.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

namespace gpu {
class Buffer;
class Context;
}  // namespace gpu

struct DeviceInfo {
    std::string name;
    std::string driver;
    bool software = false;      ///< Runs on the CPU, as lavapipe does.
    uint64_t memory_bytes = 0;  ///< For an integrated GPU, with the memory that it shares with the host.
    std::string lacks;          ///< What Scree needs and this device does not have. Empty if it is usable.
};

struct DeviceDesc {
    /// Part of a device's name, in any letter case, or its index in Device::list(). Empty picks the best.
    std::string name;
    /// The most device memory that Scree allocates. 0 means three quarters of what the device has, or less
    /// if its driver reports that less is available when the device is opened.
    uint64_t budget_bytes = 0;
    /// The Vulkan instance extensions that a window needs. With any, the device is made able to present.
    std::vector<std::string> window_extensions;
    /// If set, enables the validation layer and the shaders' bounds checks, and receives the layer's
    /// messages. Slow.
    std::function<void(std::string_view message)> on_validation_message;
    /// Where compiled kernels are kept for the next run, such as user_cache_folder(). Empty keeps none.
    std::filesystem::path cache_folder;
    /// Real-time frames start at a low resolution, and have a shorter grass distance, coarser distant land
    /// and less occlusion. It changes no cell. By default it is on for a software device.
    std::optional<bool> low_detail;
    /// Opens a second queue if the device has one for compute alone, so that a tick runs while the previous
    /// frame is denoised and tone-mapped. It changes no cell. A program that draws no real-time frames starts
    /// sooner without.
    bool async_queue = true;
};

/// `scree` in $XDG_CACHE_HOME, or else in ~/.cache; on Windows, in %LOCALAPPDATA%. Empty if there is none.
[[nodiscard]] std::filesystem::path user_cache_folder();

enum class Timing : uint8_t { kOff, kPasses, kKernels };

/// Time on the GPU, added up by name.
struct PassTime {
    std::string name;
    double ms = 0;
    uint32_t count = 0;
};

/// Pixels of four bytes, top row first, that a renderer left on the GPU. A picture's are 8-bit sRGB, with red
/// first and alpha last.
struct GpuImage {
    const gpu::Buffer* pixels = nullptr;
    int width = 0;
    int height = 0;
};

/// One Vulkan device. What is created from it keeps it alive. One thread at a time uses a device and
/// everything on it.
class Device {
public:
    [[nodiscard]] static Result<std::vector<DeviceInfo>> list();
    [[nodiscard]] static Result<Device> create(const DeviceDesc& desc = {});

    Device(Device&&) noexcept = default;
    Device& operator=(Device&&) noexcept = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device() = default;

    [[nodiscard]] const DeviceInfo& info() const;
    [[nodiscard]] uint64_t budget_bytes() const;
    [[nodiscard]] uint64_t allocated_bytes() const;
    /// The most device memory that was allocated at once.
    [[nodiscard]] uint64_t peak_bytes() const;

    /// Sets the target frame time, in milliseconds, for this device's renderers whose RendererDesc has none.
    /// 0, the default, means no target. An App sets it from AppDesc::frame_rate, but never overrides a value
    /// given here.
    void set_frame_target(double ms);
    [[nodiscard]] double frame_target_ms() const;

    /// Chooses what is timed from now on. Timing each kernel slows the GPU a little.
    void set_timing(Timing timing);
    /// The times of the work that has finished since the last call. Does not wait.
    [[nodiscard]] std::vector<PassTime> take_timings();

    /// Waits for all submitted work.
    Result<> wait_idle();

private:
    friend struct Access;
    explicit Device(std::shared_ptr<gpu::Context> context) : context_(std::move(context)) {}
    std::shared_ptr<gpu::Context> context_;
};

}  // namespace scree
