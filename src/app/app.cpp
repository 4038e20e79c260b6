#include <scree/app.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "app/clock.h"
#include "app/image_painter.h"
#include "app/overlay.h"
#include "app/window.h"
#include "core/access.h"
#include "core/try.h"
#include "gpu/context.h"

namespace scree {

// Each part uses those above it, and is destroyed before them.
struct App::Impl {
    using Time = std::chrono::steady_clock::time_point;

    Result<> start_overlay();
    Result<> start_painter();
    void follow_display() const {
        context_of(*device)->set_default_frame_target(1000.0 / window->frame_rate());
    }

    AppDesc desc;
    Input input;
    Ui::State ui_state;
    Ui ui{ui_state};
    std::unique_ptr<app::Window> window;
    std::optional<Device> device;
    std::unique_ptr<gpu::Presenter> presenter;
    std::unique_ptr<app::ImagePainter> painter;
    std::unique_ptr<app::Overlay> overlay;
    float overlay_scale = 0;
    app::TickClock clock;
    std::optional<Time> last_frame;
    bool frame_open = false;
};

// Text is rasterised at one size, so a window that moves to a denser display needs a new overlay.
Result<> App::Impl::start_overlay() {
    overlay.reset();
    overlay_scale = window->scale();
    SCREE_ASSIGN(overlay, app::Overlay::create(*window, *presenter, ui_state, desc.font, overlay_scale));
    return {};
}

Result<> App::Impl::start_painter() {
    if (painter) return {};
    SCREE_ASSIGN(painter, app::ImagePainter::create(*presenter));
    ui_state.painter = painter.get();
    return {};
}

Result<App> App::create(const AppDesc& desc) {
    if (desc.frame_rate && (!std::isfinite(*desc.frame_rate) || *desc.frame_rate < 0)) {
        return fail("the frame rate cannot be {}; give the frames a second to hold, or 0 to hold none",
                    *desc.frame_rate);
    }
    auto impl = std::make_unique<Impl>();
    impl->desc = desc;
    SCREE_ASSIGN(impl->window, app::Window::create(desc, impl->input));
    impl->desc.device.window_extensions = impl->window->vulkan_extensions();
    const auto make_surface = [&](VkInstance instance) { return impl->window->create_surface(instance); };
    SCREE_ASSIGN(const auto context, gpu::Context::create(impl->desc.device, make_surface));
    impl->device = Access::make<Device>(context);
    impl->follow_display();
    if (desc.frame_rate) impl->device->set_frame_target(*desc.frame_rate > 0 ? 1000 / *desc.frame_rate : 0);
    SCREE_ASSIGN(VkSurfaceKHR surface, make_surface(context->instance()));
    SCREE_ASSIGN(impl->presenter, gpu::Presenter::create(context, surface));
    SCREE_TRY(impl->start_overlay());
    return App(std::move(impl));
}

App::App(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
App::App(App&&) noexcept = default;
App& App::operator=(App&&) noexcept = default;
App::~App() = default;

Device& App::device() { return *impl_->device; }
Input& App::input() { return impl_->input; }
Ui& App::ui() { return impl_->ui; }

Frame App::next_frame() {
    Impl& impl = *impl_;
    assert(!impl.frame_open && impl.overlay && "each next_frame must be followed by a show that succeeds");
    // Waiting here, and not in show, keeps the input fresh. A failure lasts, so show reports it.
    std::ignore = impl.presenter->wait_for_turn();
    impl.window->poll();
    impl.follow_display();
    if (impl.ui_state.settling) {
        impl.input.hold();
    } else {
        impl.input.advance(impl.ui_state.has_text_field, [&](Point point) {
            return !impl.window->pointer_captured() && impl.ui_state.covers(point);
        });
    }

    const VkExtent2D size = impl.window->size();
    Frame frame{
        .width = std::max(static_cast<int>(size.width), 1),
        .height = std::max(static_cast<int>(size.height), 1),
        .visible = size.width > 0 && size.height > 0,
    };
    const Impl::Time now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> passed = now - std::exchange(impl.last_frame, now).value_or(now);
    impl.clock.advance(impl.desc.lockstep ? 1.0 / kTicksPerSecond : passed.count(), frame);
    impl.overlay->begin(impl.input, frame);
    impl.frame_open = true;
    return frame;
}

Result<> App::show(const GpuImage& picture) {
    Impl& impl = *impl_;
    if (!std::exchange(impl.frame_open, false)) return fail("App::show must follow App::next_frame");
    impl.window->reveal();
    SCREE_TRY(impl.overlay->present(picture, impl.window->size()));
    return impl.window->scale() == impl.overlay_scale ? Result<>() : impl.start_overlay();
}

Result<> App::show(const GpuImage& picture, const Rect& area) {
    const VkExtent2D size = impl_->window->size();
    const Rect whole{0, 0, static_cast<double>(size.width), static_cast<double>(size.height)};
    if (picture.pixels == nullptr || area == whole || !impl_->frame_open) return show(picture);
    SCREE_TRY(impl_->start_painter());
    impl_->painter->set_picture(picture, area, size);
    return show();
}

Result<UiImage> App::load_image(const ByteImage& image) {
    SCREE_TRY(impl_->start_painter());
    return impl_->painter->load(image);
}

void App::set_title(const std::string& title) { impl_->window->set_title(title); }
void App::set_fullscreen(bool fullscreen) { impl_->window->set_fullscreen(fullscreen); }
bool App::fullscreen() const { return impl_->window->fullscreen(); }
void App::capture_pointer(bool captured) { impl_->window->capture_pointer(captured); }

}  // namespace scree
