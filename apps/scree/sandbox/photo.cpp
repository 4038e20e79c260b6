#include "sandbox/photo.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace scree::sandbox {
namespace {

constexpr int kMinPhotoSide = 16;
constexpr int kMaxPhotoSide = 8192;
/// Calls of Renderer::refine, for draft, good and best quality.
constexpr std::array kPhotoPasses{32, 512, 4096};
/// What the first click sets, so that focusing shows, as a share of the distance.
constexpr double kFirstAperture = 0.015;
constexpr double kMaxAperture = 8;

}  // namespace

void Photo::show_settings() {
    Ui& ui = app_.ui();
    ui.separator();
    ui.drop_down("Quality", quality_, std::array<std::string, 3>{"Draft", "Good", "Best"});
    for (const auto& [label, side] : {std::pair("Width", &width_), std::pair("Height", &height_)}) {
        ui.separator();
        if (double typed = *side; ui.number_field(label, typed, kMinPhotoSide, kMaxPhotoSide))
            *side = static_cast<int>(typed);
    }
    ui.separator();
    ui.slider("Aperture", aperture_, 0, kMaxAperture);
    ui.separator();
    ui.slider("Exposure", exposure_, -4, 4);
}

void Photo::show_progress() {
    const int passes = kPhotoPasses.at(quality_);
    const int done = std::min(picture_.passes(), passes);
    const std::string hint = saving() ? fmt::format("Rendering {} at {} × {}. Esc cancels.",
                                                    path_.filename().string(), width_, height_)
                                      : "Click to focus. Drag with the right button to look.";
    app_.ui().status_bar(hint, fmt::format("{} of {} passes", done, passes));
    const Rect strip = app_.ui().reserve(Dock::kBottom, app_.ui().line_height() / 4);
    app_.ui().annotate(strip, [&](Canvas& canvas) {
        const double y = strip.y + strip.height / 2;
        canvas.line({strip.x, y}, {strip.x + strip.width * done / passes, y}, kAccent, 8);
    });
}

Rect Photo::framed(const Rect& area) const {
    const double scale = std::min(area.width / width_, area.height / height_);
    const double width = std::max(std::round(width_ * scale), 1.0);
    const double height = std::max(std::round(height_ * scale), 1.0);
    return {area.x + std::floor((area.width - width) / 2), area.y + std::floor((area.height - height) / 2),
            width, height};
}

Result<> Photo::focus(Engine& engine, const Ray& ray) {
    SCREE_ASSIGN(const auto hits, engine.world().cast(std::span(&ray, 1)).wait());
    SCREE_ASSIGN(const auto surface, engine.smooth().cast(ray).wait());
    double distance = hits.front() ? hits.front()->distance : INFINITY;
    if (surface) distance = std::min(distance, surface->distance);
    focus_.reset();
    if (!std::isfinite(distance)) return {};
    focus_ = ray.origin + ray.direction * distance;
    if (aperture_ == 0) aperture_ = std::min(distance * kFirstAperture, kMaxAperture);
    notices_.tell(fmt::format("Focused {:.0f} cells away", distance));
    return {};
}

void Photo::save(std::filesystem::path path) {
    if (!saving()) window_percent_ = picture_.fixed_percent();
    path_ = std::move(path);
    picture_.set_percent(100);
    picture_.restart_photo();
}

void Photo::stop_saving() {
    if (!saving()) return;
    path_.clear();
    picture_.set_percent(window_percent_);
    picture_.restart_photo();
}

GpuImage Photo::draw(World& world, Shot shot, Frame frame, uint64_t version) {
    Camera& camera = shot.camera;
    camera.aperture = aperture_;
    if (focus_) {
        const Vec3 forward = camera.axes().forward;
        camera.look_at = camera.position + forward * std::max(dot(*focus_ - camera.position, forward), 1.0);
    }
    shot.exposure = exposure_;
    picture_.set_max_passes(kPhotoPasses.at(quality_));
    if (!saving()) return picture_.draw(world, std::move(shot), frame, version);

    frame.width = width_;
    frame.height = height_;
    frame.visible = true;  // The photo goes on in a minimized window.
    const GpuImage image = picture_.draw(world, std::move(shot), frame, version);
    if (image.pixels == nullptr) {
        notices_.fail(Topic::kScreenshot,
                      "The photo was not saved; try a smaller size. " + notices_.error(Topic::kPicture));
        stop_saving();
    } else if (picture_.passes() >= kPhotoPasses.at(quality_)) {
        screenshots_.add_as(app_.capture(image), path_);
        stop_saving();
    }
    return image;
}

}  // namespace scree::sandbox
