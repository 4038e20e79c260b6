#include <scree/app.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "app/clock.h"
#include "app/overlay.h"
#include "app/window.h"
#include "core/try.h"
#include "gpu/context.h"

namespace scree {

// Each part uses those above it, and is destroyed before them.
struct App::Parts {
    using Time = std::chrono::steady_clock::time_point;

    Result<> start_overlay();
    void follow_display() const {
        device->context()->set_default_frame_target(1000.0 / window->frame_rate());
    }

    AppDesc desc;
    Input input;
    Ui::State ui_state;
    Ui ui{ui_state};
    std::unique_ptr<app::Window> window;
    std::optional<Device> device;
    std::unique_ptr<gpu::Presenter> presenter;
    std::unique_ptr<app::Overlay> overlay;
    float overlay_scale = 0;
    app::TickClock clock;
    std::optional<Time> last_frame;
    bool frame_open = false;
};

// Text is rasterised at one size, so a window that moves to a denser display needs a new overlay.
Result<> App::Parts::start_overlay() {
    overlay.reset();
    overlay_scale = window->scale();
    SCREE_ASSIGN(overlay, app::Overlay::create(*window, *presenter, ui_state, desc.font, overlay_scale));
    return {};
}

Result<App> App::create(const AppDesc& desc) {
    if (desc.frame_rate && (!std::isfinite(*desc.frame_rate) || *desc.frame_rate < 0)) {
        return fail("the frame rate cannot be {}; give the frames a second to hold, or 0 to hold none",
                    *desc.frame_rate);
    }
    auto parts = std::make_unique<Parts>();
    parts->desc = desc;
    if (desc.font.empty()) parts->desc.font = SCREE_FONT;
    SCREE_ASSIGN(parts->window, app::Window::create(desc, parts->input));
    parts->desc.device.window_extensions = parts->window->vulkan_extensions();
    const auto make_surface = [&](VkInstance instance) { return parts->window->create_surface(instance); };
    SCREE_ASSIGN(const auto context, gpu::Context::create(parts->desc.device, make_surface));
    parts->device.emplace(context);
    parts->follow_display();
    if (desc.frame_rate) parts->device->set_frame_target(*desc.frame_rate > 0 ? 1000 / *desc.frame_rate : 0);
    SCREE_ASSIGN(VkSurfaceKHR surface, make_surface(context->instance()));
    SCREE_ASSIGN(parts->presenter, gpu::Presenter::create(context, surface));
    SCREE_TRY(parts->start_overlay());
    return App(std::move(parts));
}

App::App(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
App::App(App&&) noexcept = default;
App& App::operator=(App&&) noexcept = default;
App::~App() = default;

Device& App::device() { return *parts_->device; }
Input& App::input() { return parts_->input; }
Ui& App::ui() { return parts_->ui; }

Frame App::next_frame() {
    Parts& parts = *parts_;
    assert(!parts.frame_open && parts.overlay && "each next_frame must be followed by a show that succeeds");
    // Waiting here, and not in show, keeps the input fresh. A failure lasts, so show reports it.
    std::ignore = parts.presenter->wait_for_turn();
    parts.window->poll();
    parts.follow_display();
    if (parts.ui_state.settling) {
        parts.input.hold();
    } else {
        parts.input.advance(parts.ui_state.has_text_field);
    }

    const VkExtent2D size = parts.window->size();
    Frame frame{
        .width = std::max(static_cast<int>(size.width), 1),
        .height = std::max(static_cast<int>(size.height), 1),
        .visible = size.width > 0 && size.height > 0,
    };
    const Parts::Time now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> passed = now - std::exchange(parts.last_frame, now).value_or(now);
    parts.clock.advance(parts.desc.lockstep ? 1.0 / kTicksPerSecond : passed.count(), frame);
    parts.overlay->begin(parts.input, frame);
    parts.frame_open = true;
    return frame;
}

Result<> App::show(const GpuImage& picture) {
    Parts& parts = *parts_;
    if (!std::exchange(parts.frame_open, false)) return fail("App::show must follow App::next_frame");
    parts.window->reveal();
    SCREE_TRY(parts.overlay->present(picture, parts.window->size()));
    return parts.window->scale() == parts.overlay_scale ? Result<>() : parts.start_overlay();
}

void App::set_title(const std::string& title) { parts_->window->set_title(title); }
void App::capture_pointer(bool captured) { parts_->window->capture_pointer(captured); }

}  // namespace scree
