// Dear ImGui's own GLFW backend is not used: it reads the window directly, and so would miss scripted input.
#include "app/overlay.h"

#include <backends/imgui_impl_vulkan.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <sstream>
#include <tuple>
#include <utility>

#include "app/font.h"
#include "app/image_painter.h"
#include "app/theme.h"
#include "core/try.h"

namespace scree::app {
namespace {

constexpr float kHeadingPixels = 22;

// Latin, Greek and Cyrillic letters, for file names; then punctuation and arrows.
constexpr std::array<ImWchar, 9> kGlyphs{0x20, 0x17f, 0x384, 0x45f, 0x2010, 0x2026, 0x2190, 0x2193, 0};

// The keys that edit text.
constexpr std::array<std::pair<Key, ImGuiKey>, 15> kKeys{{
    {Key::kLeft, ImGuiKey_LeftArrow},
    {Key::kRight, ImGuiKey_RightArrow},
    {Key::kUp, ImGuiKey_UpArrow},
    {Key::kDown, ImGuiKey_DownArrow},
    {Key::kHome, ImGuiKey_Home},
    {Key::kEnd, ImGuiKey_End},
    {Key::kDelete, ImGuiKey_Delete},
    {Key::kBackspace, ImGuiKey_Backspace},
    {Key::kEnter, ImGuiKey_Enter},
    {Key::kA, ImGuiKey_A},
    {Key::kC, ImGuiKey_C},
    {Key::kV, ImGuiKey_V},
    {Key::kX, ImGuiKey_X},
    {Key::kY, ImGuiKey_Y},
    {Key::kZ, ImGuiKey_Z},
}};

// Enter must not repeat. It takes the focus from a text field, and input waits until the field has that back,
// so its own release would never arrive.
bool is_down_for_editing(const Input& input, Key key) {
    return key == Key::kEnter ? input.pressed(key) : input.down(key);
}

void feed(ImGuiIO& io, const Input& input) {
    // A click beside a panel stays beside it, even if the pointer moves onto the panel in the same frame.
    const auto click = std::ranges::find(input.presses(), Key::kMouseLeft, &Press::key);
    const Point at = click != input.presses().end() ? click->pointer : input.pointer();
    const ImVec2 pointer(static_cast<float>(at.x), static_cast<float>(at.y));
    const auto wheel = static_cast<float>(input.wheel());
#if IMGUI_VERSION_NUM >= 18900
    io.ConfigInputTrickleEventQueue = false;  // Input has spread the events over frames already.
    io.AddMousePosEvent(pointer.x, pointer.y);
    io.AddMouseWheelEvent(0, wheel);
    for (int button = 0; button < 3; ++button) {
        io.AddMouseButtonEvent(button, input.down(Key::kMouseLeft + button));
    }
    io.AddKeyEvent(ImGuiMod_Ctrl, input.down(Key::kControl));
    io.AddKeyEvent(ImGuiMod_Shift, input.down(Key::kShift));
    for (const auto& [ours, theirs] : kKeys) io.AddKeyEvent(theirs, is_down_for_editing(input, ours));
#else
    io.MousePos = pointer;
    io.MouseWheel = wheel;
    for (int button = 0; button < 3; ++button) io.MouseDown[button] = input.down(Key::kMouseLeft + button);
    io.KeyCtrl = input.down(Key::kControl);
    io.KeyShift = input.down(Key::kShift);
    for (const auto& [ours, theirs] : kKeys) {
        io.KeyMap[theirs] = static_cast<int>(ours);
        io.KeysDown[static_cast<int>(ours)] = is_down_for_editing(input, ours);
    }
#endif
    for (const char32_t character : input.text()) io.AddInputCharacter(character);
}

void share_clipboard(Window& window) {
#if IMGUI_VERSION_NUM >= 19110
    ImGuiPlatformIO& io = ImGui::GetPlatformIO();
    io.Platform_ClipboardUserData = &window;
    io.Platform_GetClipboardTextFn = [](ImGuiContext*) {
        return static_cast<Window*>(ImGui::GetPlatformIO().Platform_ClipboardUserData)->clipboard();
    };
    io.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
        static_cast<Window*>(ImGui::GetPlatformIO().Platform_ClipboardUserData)->set_clipboard(text);
    };
#else
    ImGuiIO& io = ImGui::GetIO();
    io.ClipboardUserData = &window;
    io.GetClipboardTextFn = [](void* user) { return static_cast<Window*>(user)->clipboard(); };
    io.SetClipboardTextFn = [](void* user, const char* text) {
        static_cast<Window*>(user)->set_clipboard(text);
    };
#endif
}

bool init_vulkan(ImGui_ImplVulkan_InitInfo& info, VkRenderPass pass) {
#if IMGUI_VERSION_NUM >= 19240
    info.DescriptorPool = VK_NULL_HANDLE;  // These versions know best which descriptors they need.
    info.DescriptorPoolSize = 16;
    info.PipelineInfoMain.RenderPass = pass;
    return ImGui_ImplVulkan_Init(&info);
#elif IMGUI_VERSION_NUM >= 19030
    info.RenderPass = pass;
    info.MSAASamples = VK_SAMPLE_COUNT_1_BIT;
    return ImGui_ImplVulkan_Init(&info);
#else
    info.MSAASamples = VK_SAMPLE_COUNT_1_BIT;
    return ImGui_ImplVulkan_Init(&info, pass);
#endif
}

// From version 1.90 on, the backend does this itself.
Result<> upload_fonts([[maybe_unused]] gpu::Context& context) {
#if IMGUI_VERSION_NUM < 19000
    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    ImGui_ImplVulkan_CreateFontsTexture(commands->raw());
    SCREE_TRY(context.submit(*commands));
    SCREE_TRY(context.wait_idle());
    ImGui_ImplVulkan_DestroyFontUploadObjects();
#endif
    return {};
}

}  // namespace

Result<std::unique_ptr<Overlay>> Overlay::create(Window& window, gpu::Presenter& presenter, Ui::State& state,
                                                 const std::filesystem::path& font, float scale) {
    auto overlay = std::make_unique<Overlay>(presenter, state);
    share_clipboard(window);
    apply_theme(scale);
    SCREE_TRY(overlay->load_fonts(font, scale));
    SCREE_TRY(overlay->start_backend());
    return overlay;
}

Overlay::Overlay(gpu::Presenter& presenter, Ui::State& state) : presenter_(presenter), state_(state) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().LogFilename = nullptr;
}

Overlay::~Overlay() {
    std::ignore = presenter_.context().wait_idle();  // A device that has failed uses nothing any more.
    if (backend_started_) ImGui_ImplVulkan_Shutdown();
    ImGui::DestroyContext();
}

Result<> Overlay::load_fonts(const std::filesystem::path& font, float scale) {
    if (font.empty()) {
        font_ = built_in_font();
    } else {
        std::ostringstream bytes;
        bytes << std::ifstream(font, std::ios::binary).rdbuf();
        font_ = std::move(bytes).str();
    }
    // Dear ImGui aborts on a file that is no font, so look at its first bytes here.
    const std::string tag = font_.substr(0, 4);
    if (tag != std::string_view("\0\1\0\0", 4) && tag != "OTTO" && tag != "true") {
        return fail("{}: cannot read this font; give a TrueType file, or none for the built-in font",
                    font.string());
    }
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    const auto add = [&](float pixels) {
        return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(font_.data(), static_cast<int>(font_.size()),
                                                          std::round(pixels * scale), &config,
                                                          kGlyphs.data());
    };
    add(kTextPixels);
    state_.heading_font = add(kHeadingPixels);
    return {};
}

Result<> Overlay::start_backend() {
    gpu::Context& context = presenter_.context();
    ImGui_ImplVulkan_InitInfo info{};
    info.Instance = context.instance();
    info.PhysicalDevice = context.physical_device();
    info.Device = context.device();
    info.QueueFamily = context.queue_family();
    info.Queue = context.queue();
    info.DescriptorPool = presenter_.descriptor_pool();
    info.MinImageCount = gpu::kFramesInFlight;
    info.ImageCount = gpu::kFramesInFlight;  // The backend keeps this many sets of vertices.
    backend_started_ = init_vulkan(info, presenter_.render_pass());
    if (!backend_started_) return fail("cannot set up the drawing of text");
    return upload_fonts(context);
}

void Overlay::begin(const Input& input, const Frame& frame) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(frame.width), static_cast<float>(frame.height)};
    io.DeltaTime = std::max(static_cast<float>(frame.seconds), 1e-4F);
    feed(io, input);
    ImGui_ImplVulkan_NewFrame();
    ImGui::NewFrame();
    state_.begin_frame(input);
}

Result<> Overlay::present(const GpuImage& picture, VkExtent2D window) {
    ImGui::Render();
    return presenter_.present(picture, window, [this](VkCommandBuffer commands) {
        if (state_.painter != nullptr) state_.painter->set_commands(commands);
        ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
    });
}

}  // namespace scree::app
