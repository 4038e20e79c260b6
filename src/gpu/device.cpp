#include <scree/device.h>

#include <algorithm>

#include "core/try.h"
#include "gpu/context.h"
#include "platform/os.h"

namespace scree {

std::filesystem::path user_cache_folder() {
    const std::filesystem::path root = os::cache_root();
    return root.empty() ? root : root / "scree";
}

Result<std::vector<DeviceInfo>> Device::list() {
    SCREE_ASSIGN(const auto instance, gpu::Instance::create({}));
    SCREE_ASSIGN(const auto adapters, instance->adapters());
    std::vector<DeviceInfo> infos(adapters.size());
    std::ranges::transform(adapters, infos.begin(), &gpu::Adapter::info);
    return infos;
}

Result<Device> Device::create(const DeviceDesc& desc) {
    SCREE_ASSIGN(auto context, gpu::Context::create(desc));
    return Device(std::move(context));
}

const DeviceInfo& Device::info() const { return context_->info(); }
uint64_t Device::budget_bytes() const { return context_->budget_bytes(); }
uint64_t Device::allocated_bytes() const { return context_->allocated_bytes(); }
uint64_t Device::peak_bytes() const { return context_->peak_bytes(); }
void Device::set_frame_target(double ms) { context_->set_frame_target(ms > 0 ? ms : 0); }
double Device::frame_target_ms() const { return context_->frame_target_ms(); }
void Device::set_timing(Timing timing) { context_->set_timing(timing); }
std::vector<PassTime> Device::take_timings() { return context_->take_timings(); }
Result<> Device::wait_idle() { return context_->wait_idle(); }

}  // namespace scree
