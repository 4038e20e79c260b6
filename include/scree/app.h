// Module: app
// The optional target scree::app: a window, its input, a clock, and text over the picture.
//
//     while (true) {
//         const Frame frame = app.next_frame();
//         if (app.input().close_requested()) break;
//         ... queue frame.ticks ticks, draw, describe the interface ...
//         if (!app.show(renderer.image())) break;
//     }
#pragma once

#include <scree/device.h>
#include <scree/image.h>
#include <scree/input.h>
#include <scree/ticket.h>
#include <scree/ui.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace scree {

inline constexpr int kTicksPerSecond = 60;
/// A frame never counts as longer than this. Time past it is dropped, so a slow frame is not made up for.
inline constexpr int kMaxTicksPerFrame = 15;

struct AppDesc {
    std::string title = "Scree";
    int width = 1280;  ///< Before the display's scaling, and cut down to fit the screen.
    int height = 720;
    /// `window_extensions` is filled in for you. Without a name, a device that can present is chosen.
    DeviceDesc device;
    std::filesystem::path font;  ///< A TrueType file. Empty is DejaVu Sans, which is built in.
    /// Every frame counts as exactly one tick, however long it took, so that scripted input repeats.
    bool lockstep = false;
    /// The target frame rate of renderers, in frames per second; see Device::set_frame_target. 0 means no
    /// target. If unset, it follows the refresh rate of the window's display, up to 60.
    std::optional<double> frame_rate;
    bool fullscreen = false;  ///< See App::set_fullscreen.
};

struct Frame {
    int width = 1;  ///< Of the window, in pixels; at least 1.
    int height = 1;
    bool visible = true;  ///< False while the window is minimised; drawing can then be skipped.
    double seconds = 0;   ///< Time since the previous frame.
    int ticks = 0;        ///< The number of simulation ticks that came due in that time.

    [[nodiscard]] double aspect() const { return static_cast<double>(width) / height; }
};

/// A resizable window with a device that draws into it. A process has one at a time, on its main thread.
class App {
public:
    /// The window appears at the first call of show.
    [[nodiscard]] static Result<App> create(const AppDesc& desc = {});

    App(App&&) noexcept;
    App& operator=(App&&) noexcept;
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App();

    [[nodiscard]] Device& device();
    [[nodiscard]] Input& input();
    [[nodiscard]] Ui& ui();

    /// Waits until at most one frame is left on the GPU, then takes in input and time. Follow it with show.
    Frame next_frame();
    /// Queues `picture`, stretched to the window, with the interface on top. Without one, the interface is on
    /// a dark background. Fails only if the device or the window has failed.
    Result<> show(const GpuImage& picture = {});
    /// The same, but `picture` is stretched to `area`, which is usually Ui::free_area.
    Result<> show(const GpuImage& picture, const Rect& area);

    /// Reads `picture` back as RGB, after the work queued so far.
    [[nodiscard]] Ticket<ByteImage> capture(const GpuImage& picture);

    /// Uploads an image for Ui::image, without waiting for the GPU. It has 1 to 4 channels (gray, gray and
    /// alpha, RGB or RGBA) and at most 8192 pixels a side, and takes 4 bytes a pixel of the device's budget.
    [[nodiscard]] Result<UiImage> load_image(const ByteImage& image);

    void set_title(const std::string& title);
    /// Covers the display that shows most of the window, in the display's current video mode, or returns to
    /// the earlier size and place. The new size arrives in a later Frame.
    void set_fullscreen(bool fullscreen);
    [[nodiscard]] bool fullscreen() const;
    /// A captured pointer is hidden and stays where it is, and Input::motion has no bounds. The motion is
    /// then raw, without the desktop's acceleration, if the system supports that.
    void capture_pointer(bool captured);

private:
    struct Impl;
    explicit App(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace scree
