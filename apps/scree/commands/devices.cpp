#include <fmt/format.h>

#include <algorithm>

#include "commands/commands.h"

namespace scree::cli {

Result<> run_devices() {
    SCREE_ASSIGN(const std::vector<DeviceInfo> devices, Device::list());
    for (size_t i = 0; i < devices.size(); ++i) {
        const DeviceInfo& device = devices[i];
        fmt::print("{}  {}\n   {}, {:.1f} GiB, {}\n", i, device.name, device.software ? "software" : "GPU",
                   static_cast<double>(device.memory_bytes) / (1 << 30), device.driver);
        if (!device.lacks.empty()) fmt::print("   not usable: it lacks {}\n", device.lacks);
    }
    if (std::ranges::any_of(devices, [](const DeviceInfo& device) { return device.lacks.empty(); }))
        return {};
    return Error{"no usable Vulkan device; install your GPU's Vulkan driver, or mesa-vulkan-drivers"};
}

}  // namespace scree::cli
