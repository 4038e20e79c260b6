#pragma once

#include <scree/app.h>
#include <vulkan/vulkan_core.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/display.h"
#include "app/gamepad.h"

struct GLFWwindow;

namespace scree::app {

/// The system's window, whose events it pushes into an Input. All calls of GLFW are here.
class Window {
public:
    /// It starts out hidden. `input` must outlive it.
    [[nodiscard]] static Result<std::unique_ptr<Window>> create(const AppDesc& desc, Input& input);
    explicit Window(Input& input) : input_(input) {}
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] const std::vector<std::string>& vulkan_extensions() const { return extensions_; }
    [[nodiscard]] Result<VkSurfaceKHR> create_surface(VkInstance instance) const;

    /// While the window is minimised, this also passes the time that presenting would have taken.
    void poll();
    /// In pixels; zero while minimised.
    [[nodiscard]] VkExtent2D size() const;
    /// How much the user wants things enlarged on this display.
    [[nodiscard]] float scale() const;
    /// The refresh rate of the display that the window is on, but at most 60. Cheap enough for each frame.
    [[nodiscard]] int frame_rate();

    void reveal();
    void set_title(const std::string& title);
    /// Takes effect once the window is revealed.
    void set_fullscreen(bool fullscreen);
    [[nodiscard]] bool fullscreen() const { return fullscreen_; }
    void capture_pointer(bool captured);
    [[nodiscard]] bool pointer_captured() const { return captured_; }
    [[nodiscard]] const char* clipboard() const;
    void set_clipboard(const char* text);

private:
    Result<> open(const AppDesc& desc);
    void listen();
    /// On Wayland, x and y are unknown, and 0.
    [[nodiscard]] Rectangle place() const;
    void on_key(int code, int action, int modifiers);
    void on_pointer(Point position);

    Input& input_;
    GLFWwindow* handle_ = nullptr;
    std::vector<std::string> extensions_;
    std::string title_;
    std::map<int, Key> held_;  ///< What each GLFW key meant when it went down.
    std::map<Key, std::string> labels_;
    Gamepads gamepads_;
    Point pointer_;
    std::optional<int> frame_rate_;  ///< Empty when the displays have to be asked again.
    Rectangle windowed_;             ///< Where the window was before it went fullscreen.
    bool fullscreen_ = false;
    bool wayland_ = false;
    bool captured_ = false;
    bool revealed_ = false;
};

}  // namespace scree::app
