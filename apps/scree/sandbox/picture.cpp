#include "picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree::sandbox {
namespace {

// Few enough for two cores to draw several times a second, and enough to make out a stream of sand.
constexpr double kSoftwarePixels = 384 * 216;

}  // namespace

Result<Picture> Picture::create(Device& device, Notices& notices) {
    SCREE_ASSIGN(Renderer renderer, Renderer::create(device, {.width = 64, .height = 64}));
    return Picture(std::move(renderer), device.info().software, notices);
}

void Picture::show_percent(Ui& ui, const Frame& frame) {
    int chosen = percent(frame);
    if (ui.slider("Resolution, %", chosen, kLeastPercent, 100)) set_percent(chosen);
}

int Picture::percent(const Frame& frame) const {
    if (percent_) return *percent_;
    if (!software_) return 100;
    const double share = std::sqrt(kSoftwarePixels / frame.width / frame.height);
    return std::clamp(static_cast<int>(std::lround(100 * share)), kLeastPercent, 100);
}

Result<> Picture::fit(const Frame& frame) {
    const int share = percent(frame);
    const int width = std::clamp(frame.width * share / 100, 1, kMaxPictureSide);
    const int height = std::clamp(frame.height * share / 100, 1, kMaxPictureSide);
    if (width == image().width && height == image().height) return {};
    SCREE_TRY(renderer_.resize(width, height));
    if (!percent_ && share < 100 && !std::exchange(announced_, true)) {
        notices_->tell(fmt::format("This is a software device, so the picture is {}x{}. F3 changes that.",
                                   width, height));
    }
    return {};
}

void Picture::set_method(DrawMethod method) {
    method_ = method;
    wireframe_ = wireframe_ && method != DrawMethod::kRays;
}

void Picture::set_wireframe(bool shown) {
    wireframe_ = shown;
    if (shown && method_ == DrawMethod::kRays) method_ = DrawMethod::kGreedy;
}

GpuImage Picture::draw(World& world, Shot shot, const Frame& frame, uint64_t version) {
    if (!frame.visible) return {};
    shot.method = method_;
    shot.wireframe = wireframe_;
    Result<> drawn = fit(frame);
    const auto last_pose = std::exchange(pose_, std::nullopt);
    if (photo_) pose_ = {shot.camera, shot.sky, version, method_, image().width, image().height};
    shot.preset = preset_;
    if (drawn)
        drawn = photo_ ? renderer_.refine(world, shot, pose_ != last_pose) : renderer_.draw(world, shot);
    if (!drawn && method_ != DrawMethod::kRays && shot.mesh == nullptr) {
        set_method(DrawMethod::kRays);
        notices_->tell("Drawing by rays: " + drawn.error().message);
        return {};
    }
    if (!drawn && percent(frame) > kLeastPercent) {
        // The world may have left too little memory for a picture of this size.
        percent_ = std::max(percent(frame) * 2 / 3, kLeastPercent);
        notices_->tell(fmt::format("Drawing at {}% of the window: {}", *percent_, drawn.error().message));
        return {};
    }
    return notices_->check(Topic::kPicture, drawn) ? image() : GpuImage{};
}

}  // namespace scree::sandbox
