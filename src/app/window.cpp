#include "app/window.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>

#include "app/display.h"
#include "core/try.h"
#include "gpu/instance.h"

namespace scree::app {
namespace {

constexpr int kSmallestWidth = 320;
constexpr int kSmallestHeight = 240;

std::string_view last_error() {
    const char* text = nullptr;
    glfwGetError(&text);
    return text != nullptr ? text : "no reason was given";
}

Window& owner(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

std::optional<Key> key_at(int code) {
    if (code >= GLFW_KEY_A && code <= GLFW_KEY_Z) return Key::kA + (code - GLFW_KEY_A);
    if (code >= GLFW_KEY_0 && code <= GLFW_KEY_9) return Key::k0 + (code - GLFW_KEY_0);
    if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F12) return Key::kF1 + (code - GLFW_KEY_F1);
    static const std::map<int, Key> others{
        {GLFW_KEY_SPACE, Key::kSpace},
        {GLFW_KEY_MINUS, Key::kMinus},
        {GLFW_KEY_EQUAL, Key::kEqual},
        {GLFW_KEY_LEFT_BRACKET, Key::kLeftBracket},
        {GLFW_KEY_RIGHT_BRACKET, Key::kRightBracket},
        {GLFW_KEY_COMMA, Key::kComma},
        {GLFW_KEY_PERIOD, Key::kPeriod},
        {GLFW_KEY_SEMICOLON, Key::kSemicolon},
        {GLFW_KEY_APOSTROPHE, Key::kApostrophe},
        {GLFW_KEY_BACKSLASH, Key::kBackslash},
        {GLFW_KEY_GRAVE_ACCENT, Key::kGrave},
        {GLFW_KEY_SLASH, Key::kSlash},
        {GLFW_KEY_ESCAPE, Key::kEscape},
        {GLFW_KEY_ENTER, Key::kEnter},
        {GLFW_KEY_KP_ENTER, Key::kEnter},
        {GLFW_KEY_TAB, Key::kTab},
        {GLFW_KEY_BACKSPACE, Key::kBackspace},
        {GLFW_KEY_DELETE, Key::kDelete},
        {GLFW_KEY_HOME, Key::kHome},
        {GLFW_KEY_END, Key::kEnd},
        {GLFW_KEY_PAGE_UP, Key::kPageUp},
        {GLFW_KEY_PAGE_DOWN, Key::kPageDown},
        {GLFW_KEY_LEFT, Key::kLeft},
        {GLFW_KEY_RIGHT, Key::kRight},
        {GLFW_KEY_UP, Key::kUp},
        {GLFW_KEY_DOWN, Key::kDown},
        {GLFW_KEY_LEFT_SHIFT, Key::kShift},
        {GLFW_KEY_RIGHT_SHIFT, Key::kShift},
        {GLFW_KEY_LEFT_CONTROL, Key::kControl},
        {GLFW_KEY_RIGHT_CONTROL, Key::kControl},
        {GLFW_KEY_LEFT_ALT, Key::kAlt},
        {GLFW_KEY_RIGHT_ALT, Key::kAlt},
    };
    const auto found = others.find(code);
    return found == others.end() ? std::nullopt : std::optional(found->second);
}

// What a key means while Control is held. A layout without Latin letters has them at their US places.
std::optional<Key> key_with_control(int code) {
    const char* name = glfwGetKeyName(code, 0);
    const std::optional<Key> place = key_at(code);
    if (name == nullptr) return place;
    if (name[0] >= 'a' && name[0] <= 'z') return Key::kA + (name[0] - 'a');
    // On Dvorak, Ctrl and the apostrophe must not be Ctrl+Q.
    const bool punctuation = name[0] != 0 && name[1] == 0;
    return punctuation && place <= Key::kZ ? std::nullopt : place;
}

// Digits are left out: AZERTY prints them on their keys, although they need Shift.
std::map<Key, std::string> key_labels() {
    std::map<Key, std::string> labels;
    for (int code = GLFW_KEY_APOSTROPHE; code <= GLFW_KEY_GRAVE_ACCENT; ++code) {
        const std::optional<Key> key = key_at(code);
        if (!key || (code >= GLFW_KEY_0 && code <= GLFW_KEY_9)) continue;
        const char* name = glfwGetKeyName(code, 0);
        if (name == nullptr) continue;
        std::string& label = labels[*key] = name;
        if (label[0] >= 'a' && label[0] <= 'z') label[0] = static_cast<char>(label[0] - 'a' + 'A');
    }
    return labels;
}

std::vector<GamepadState> connected_gamepads() {
    // In the order of Key.
    constexpr std::array<int, kPadButtonCount> kButtons{
        GLFW_GAMEPAD_BUTTON_A,          GLFW_GAMEPAD_BUTTON_B,           GLFW_GAMEPAD_BUTTON_X,
        GLFW_GAMEPAD_BUTTON_Y,          GLFW_GAMEPAD_BUTTON_LEFT_BUMPER, GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER,
        GLFW_GAMEPAD_BUTTON_BACK,       GLFW_GAMEPAD_BUTTON_START,       GLFW_GAMEPAD_BUTTON_DPAD_UP,
        GLFW_GAMEPAD_BUTTON_DPAD_DOWN,  GLFW_GAMEPAD_BUTTON_DPAD_LEFT,   GLFW_GAMEPAD_BUTTON_DPAD_RIGHT,
        GLFW_GAMEPAD_BUTTON_LEFT_THUMB, GLFW_GAMEPAD_BUTTON_RIGHT_THUMB,
    };
    std::vector<GamepadState> pads;
    for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        GLFWgamepadstate state{};
        if (glfwGetGamepadState(joystick, &state) == GLFW_FALSE) continue;
        GamepadState& pad = pads.emplace_back();
        std::ranges::transform(kButtons, pad.buttons.begin(),
                               [&](int button) { return state.buttons[button] == GLFW_PRESS; });
        // GLFW's axes are in the order of Axis, but its triggers rest at -1.
        for (size_t i = 0; i < kAxisCount; ++i) {
            pad.axes[i] = i >= GLFW_GAMEPAD_AXIS_LEFT_TRIGGER ? (state.axes[i] + 1) / 2 : state.axes[i];
        }
    }
    return pads;
}

// The primary one is first.
std::vector<Display> displays() {
    int count = 0;
    GLFWmonitor** const monitors = glfwGetMonitors(&count);
    std::vector<Display> found;
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        Display& display = found.emplace_back();
        Rectangle& area = display.work_area;
        glfwGetMonitorWorkarea(monitor, &area.x, &area.y, &area.width, &area.height);
        glfwGetMonitorContentScale(monitor, &display.scale, nullptr);
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitor)) display.refresh_rate = mode->refreshRate;
    }
    return found;
}

void fit_to_screen(GLFWwindow* handle, bool wayland) {
    Rectangle window;
    glfwGetWindowSize(handle, &window.width, &window.height);
    for (const Display& display : displays()) {
        window = fit_window(window, display, wayland);
        // Wayland has no primary display, so there the window has to fit each.
        if (!wayland) break;
    }
    glfwSetWindowSize(handle, window.width, window.height);
}

}  // namespace

Result<std::unique_ptr<Window>> Window::create(const AppDesc& desc, Input& input) {
    auto window = std::make_unique<Window>(input);
    SCREE_TRY(window->open(desc));
    return window;
}

Window::~Window() { glfwTerminate(); }

Result<> Window::open(const AppDesc& desc) {
    if (desc.width < 1 || desc.height < 1) {
        return fail("a window cannot be {}x{} pixels", desc.width, desc.height);
    }
#ifdef GLFW_PLATFORM_X11
    // GLFW 3.4 tries Wayland first, whose library complains on standard error if it has nowhere to look.
    if (glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE && std::getenv("WAYLAND_DISPLAY") == nullptr &&
        std::getenv("XDG_RUNTIME_DIR") == nullptr) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    }
#endif
    if (glfwInit() == GLFW_FALSE) return fail("there is no display to open a window on ({})", last_error());
    uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    if (names == nullptr) {
        return fail("no Vulkan driver can draw into a window; install your GPU's, or mesa-vulkan-drivers");
    }
    extensions_.assign(names, names + count);
    wayland_ = std::ranges::count(extensions_, "VK_KHR_wayland_surface") > 0;

    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // Fullscreen keeps the video mode, so it can stay up.
    fullscreen_ = desc.fullscreen;
    title_ = desc.title;
    handle_ = glfwCreateWindow(desc.width, desc.height, title_.c_str(), nullptr, nullptr);
    if (handle_ == nullptr) return fail("cannot open a window: {}", last_error());
    glfwSetWindowSizeLimits(handle_, kSmallestWidth, kSmallestHeight, GLFW_DONT_CARE, GLFW_DONT_CARE);
    fit_to_screen(handle_, wayland_);
    // GLFW applies this only while the pointer is captured.
    if (glfwRawMouseMotionSupported() == GLFW_TRUE)
        glfwSetInputMode(handle_, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    listen();
    return {};
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int code, int, int action, int modifiers) {
        owner(handle).on_key(code, action, modifiers);
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
        owner(handle).input_.push(TextEvent{character});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        owner(handle).input_.push(KeyEvent{Key::kMouseLeft + button, action == GLFW_PRESS});
    });
    glfwSetCursorPosCallback(
        handle_, [](GLFWwindow* handle, double x, double y) { owner(handle).on_pointer({x, y}); });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double, double notches) {
        owner(handle).input_.push(WheelEvent{notches});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        for (const char* path : std::span(paths, count)) owner(handle).input_.push(DropEvent{path});
    });
    glfwSetWindowCloseCallback(handle_, [](GLFWwindow* handle) { owner(handle).input_.push(CloseEvent{}); });
    // No event tells of a new refresh rate, but a user who sets one takes the focus away and brings it back.
    glfwSetWindowFocusCallback(handle_, [](GLFWwindow* handle, int) { owner(handle).frame_rate_.reset(); });
    glfwSetWindowPosCallback(handle_,
                             [](GLFWwindow* handle, int, int) { owner(handle).frame_rate_.reset(); });
}

void Window::on_key(int code, int action, int modifiers) {
    if (action == GLFW_PRESS) {
        const std::optional<Key> key =
            (modifiers & GLFW_MOD_CONTROL) != 0 ? key_with_control(code) : key_at(code);
        if (!key) return;
        held_[code] = *key;
        input_.push(KeyEvent{*key, true});
    } else if (action == GLFW_RELEASE) {
        if (const auto held = held_.extract(code)) input_.push(KeyEvent{held.mapped(), false});
    }
}

void Window::on_pointer(Point position) {
    const Point before = std::exchange(pointer_, position);
    if (captured_) {
        input_.push(MotionEvent{{position.x - before.x, position.y - before.y}});
        return;
    }
    // Some systems count in points, of several pixels each.
    int points = 0;
    int pixels = 0;
    glfwGetWindowSize(handle_, &points, nullptr);
    glfwGetFramebufferSize(handle_, &pixels, nullptr);
    const double ratio = points > 0 ? static_cast<double>(pixels) / points : 1;
    input_.push(PointerEvent{{position.x * ratio, position.y * ratio}});
}

Result<VkSurfaceKHR> Window::create_surface(VkInstance instance) const {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    SCREE_TRY(
        gpu::check(glfwCreateWindowSurface(instance, handle_, nullptr, &surface), "draw into a window"));
    return surface;
}

void Window::poll() {
    // No event tells of a new layout.
    if (auto labels = key_labels(); labels != labels_) {
        labels_ = std::move(labels);
        input_.push(LayoutEvent{labels_});
    }
    if (size().width == 0) {
        glfwWaitEventsTimeout(1.0 / kTicksPerSecond);
    } else {
        glfwPollEvents();
    }
    gamepads_.update(connected_gamepads(), input_);
}

VkExtent2D Window::size() const {
    if (glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE) return {};
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(handle_, &width, &height);
    return {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
}

float Window::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return std::clamp(scale, 1.0F, 4.0F);
}

int Window::frame_rate() {
    if (frame_rate_) return *frame_rate_;
    return frame_rate_.emplace(
        default_frame_rate(displays(), wayland_ ? std::nullopt : std::optional(place())));
}

Rectangle Window::place() const {
    Rectangle place;
    if (!wayland_) glfwGetWindowPos(handle_, &place.x, &place.y);
    glfwGetWindowSize(handle_, &place.width, &place.height);
    return place;
}

void Window::set_fullscreen(bool fullscreen) {
    fullscreen_ = fullscreen;
    if (!revealed_ || fullscreen == (glfwGetWindowMonitor(handle_) != nullptr)) return;
    frame_rate_.reset();
    if (!fullscreen) {
        glfwSetWindowMonitor(handle_, nullptr, windowed_.x, windowed_.y, windowed_.width, windowed_.height,
                             GLFW_DONT_CARE);
        return;
    }
    windowed_ = place();
    const std::vector<Display> all = displays();
    const auto best = std::ranges::max_element(
        all, {}, [&](const Display& display) { return shown_area(display, windowed_); });
    int count = 0;
    GLFWmonitor* monitor = best != all.end() ? glfwGetMonitors(&count)[best - all.begin()] : nullptr;
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    fullscreen_ = mode != nullptr;
    if (mode != nullptr)
        glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::reveal() {
    if (std::exchange(revealed_, true)) return;
    glfwShowWindow(handle_);
    set_fullscreen(fullscreen_);
    // No event tells of a pointer that is over the window from the start.
    Point position;
    glfwGetCursorPos(handle_, &position.x, &position.y);
    on_pointer(position);
}

void Window::set_title(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    glfwSetWindowTitle(handle_, title_.c_str());
}

void Window::capture_pointer(bool captured) {
    if (std::exchange(captured_, captured) == captured) return;
    glfwSetInputMode(handle_, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    glfwGetCursorPos(handle_, &pointer_.x, &pointer_.y);
}

const char* Window::clipboard() const {
    const char* text = glfwGetClipboardString(handle_);
    return text != nullptr ? text : "";
}

void Window::set_clipboard(const char* text) { glfwSetClipboardString(handle_, text); }

}  // namespace scree::app
