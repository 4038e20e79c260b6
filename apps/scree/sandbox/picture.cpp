#include "sandbox/picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace scree::sandbox {
namespace {

// Few enough for two cores to draw several times a second, and enough to make out a stream of sand.
constexpr double kSoftwarePixels = 384 * 216;

}  // namespace

Result<Picture> Picture::create(Device& device, Notices& notices) {
    SCREE_ASSIGN(Renderer renderer, Renderer::create(device, {.width = 64, .height = 64}));
    return Picture(std::move(renderer), device, notices);
}

void Picture::show_percent(Ui& ui, const Frame& frame) {
    int chosen = percent(frame);
    if (ui.slider("Resolution, %", chosen, kMinPercent, 100)) set_percent(chosen);
    if (ui.button("Automatic resolution",
                  {.enabled = percent_.has_value(), .hint = "Follows the frame rate"}))
        set_percent({});
}

// A CPU is slow even to upscale, so there the window stretches a small picture.
double Picture::shrink(const Frame& frame) const {
    if (percent_ || !device_->info().software) return 1;
    return std::clamp(std::sqrt(kSoftwarePixels / frame.width / frame.height), kMinPercent / 100.0, 1.0);
}

int Picture::percent(const Frame& frame) const {
    return percent_.value_or(static_cast<int>(std::lround(100 * shrink(frame) * renderer_.quality().scale)));
}

Result<> Picture::fit(const Frame& frame) {
    const auto side = [&](int pixels) {
        return std::clamp(static_cast<int>(std::lround(pixels * shrink(frame))), 1, kMaxPictureSide);
    };
    SCREE_TRY(renderer_.resize(side(frame.width), side(frame.height)));
    if (shrink(frame) < 1 && !std::exchange(announced_software_, true)) {
        notices_->tell(fmt::format("This is a software device, so the picture is {}x{}. F3 changes that.",
                                   image().width, image().height));
    }
    return renderer_.set_scale(percent_ ? std::optional(*percent_ / 100.0) : std::nullopt);
}

void Picture::explain_quality(const Frame& frame) {
    // The renderer's first guesses, and a moment's load, are not worth a message.
    constexpr double kLastingSeconds = 2;
    const RenderQuality quality = renderer_.quality();
    const bool software = device_->info().software;
    Concession concession = Concession::kNone;
    if (!percent_ && quality.scale < 1) concession = Concession::kResolution;
    if (preset_ == Preset::kAuto && quality.preset == Preset::kLow && !software)
        concession = Concession::kPreset;
    if (quality.too_slow) concession = Concession::kFrameRate;
    conceded_seconds_ = concession > announced_ ? conceded_seconds_ + frame.seconds : 0;
    if (conceded_seconds_ < kLastingSeconds) return;
    announced_ = concession;
    const double target_ms = device_->frame_target_ms();
    const std::string rate =
        target_ms > 0 ? fmt::format("hold {:.0f} frames a second", 1000 / target_ms) : "";
    const std::string drawn = fmt::format("at {}% resolution{}", percent(frame),
                                          quality.preset == Preset::kLow ? " with low light" : "");
    if (!quality.too_slow) {
        const char* memory = concession != Concession::kResolution ? ""
                             : rate.empty()                        ? "fit the memory"
                                                                   : " and fit the memory";
        notices_->tell(fmt::format("Drawing {}, to {}{}. F3 changes that.", drawn, rate, memory));
    } else if (percent_ || preset_ == Preset::kDefault || preset_ == Preset::kHigh) {
        notices_->tell(
            fmt::format("This device cannot {} with the resolution or preset that you chose. F3 and View > "
                        "Light > Auto let them give way.",
                        rate));
    } else {
        notices_->tell(
            fmt::format("This device cannot {}, even {}. F3 shows where the time goes.", rate, drawn));
    }
}

std::vector<std::vector<std::string>> Picture::describe(const Frame& frame) const {
    constexpr std::array kPresets{"low", "default", "high"};
    const RenderQuality quality = renderer_.quality();
    const double share = percent(frame) / 100.0;
    const double target_ms = device_->frame_target_ms();
    return {{"Target", target_ms > 0 ? fmt::format("{:.0f} frames a second", 1000 / target_ms) : "None"},
            {"Rays", fmt::format("{:.0f} × {:.0f}{}", frame.width * share, frame.height * share,
                                 percent_ ? "" : ", automatic")},
            {"Preset", fmt::format("{}{}", kPresets.at(static_cast<size_t>(quality.preset)),
                                   preset_ == Preset::kAuto ? ", automatic" : "")}};
}

void Picture::set_method(DrawMethod method) {
    method_ = method;
    grid_ = false;
    wireframe_ = wireframe_ && method != DrawMethod::kRays;
}

void Picture::set_wireframe(bool shown) {
    wireframe_ = shown;
    grid_ = grid_ && !shown;
    if (shown && method_ == DrawMethod::kRays) method_ = DrawMethod::kGreedy;
}

Result<> Picture::refine(World& world, const Shot& shot, bool restart) {
    if (restart) passes_ = 0;
    // A new exposure needs no fresh start, but one more pass to show it.
    if (std::exchange(photo_exposure_, shot.exposure) == shot.exposure && passes_ >= max_passes_) return {};
    const Result<> refined = renderer_.refine(world, shot, restart);
    if (refined) ++passes_;
    return refined;
}

GpuImage Picture::draw(World& world, Shot shot, const Frame& frame, uint64_t version) {
    if (!frame.visible) return {};
    const bool grid = grid_ && !photo_ && shot.mesh == nullptr;
    shot.method = grid ? DrawMethod::kCubes : method_;
    shot.wireframe = grid || wireframe_;
    Result<> drawn = fit(frame);
    const auto last_pose = std::exchange(pose_, std::nullopt);
    if (photo_) pose_ = {shot.camera, shot.sky, version, method_, image().width, image().height};
    // With no rate to hold, nothing else would lower the preset on a software device.
    const bool stays_low = device_->info().software && device_->frame_target_ms() <= 0;
    shot.preset = preset_ == Preset::kAuto && stays_low ? Preset::kLow : preset_;
    shot.seconds = frame.seconds;
    if (drawn) drawn = photo_ ? refine(world, shot, pose_ != last_pose) : renderer_.draw(world, shot);
    if (!drawn && shot.method != DrawMethod::kRays && shot.mesh == nullptr) {
        set_method(DrawMethod::kRays);
        notices_->tell("Drawing by rays: " + drawn.error().message);
        return {};
    }
    if (drawn && !photo_) explain_quality(frame);
    return notices_->check(Topic::kPicture, drawn, percent_ && !photo_ ? ". F3 lowers the resolution." : "")
               ? image()
               : GpuImage{};
}

}  // namespace scree::sandbox
