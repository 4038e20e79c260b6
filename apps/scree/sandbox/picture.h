#pragma once

#include <scree/app.h>
#include <scree/renderer.h>

#include <optional>

#include <tuple>
#include "sandbox/ui/notices.h"

namespace scree::sandbox {

/// `frame`, with the size of the part of the window that shows the picture.
[[nodiscard]] inline Frame frame_in(Frame frame, const Rect& area) {
    frame.width = static_cast<int>(area.width);
    frame.height = static_cast<int>(area.height);
    return frame;
}

/// Keeps a renderer at the size of the frame, and tells the user when quality drops to hold the frame rate.
class Picture {
public:
    static constexpr int kMinPercent = 10;

    [[nodiscard]] static Result<Picture> create(Device& device, Notices& notices);

    /// Draws with this object's method and wireframe, not the shot's. What goes wrong is told to the notices;
    /// the picture is then empty.
    [[nodiscard]] GpuImage draw(World& world, Shot shot, const Frame& frame, uint64_t version = 0);

    /// Ray tracing has no wireframe: choosing it turns the wireframe off, and turning the wireframe on
    /// switches from it to kGreedy.
    void set_method(DrawMethod method);
    void set_wireframe(bool shown);
    [[nodiscard]] DrawMethod method() const { return method_; }
    [[nodiscard]] bool wireframe() const { return wireframe_; }
    /// The grid is the wireframe of kCubes, which replaces the method while it is on. Photos have none.
    void set_grid(bool shown) { grid_ = shown; }
    [[nodiscard]] bool grid() const { return grid_; }
    void set_preset(Preset preset) { preset_ = preset; }
    /// The preset that the user chose.
    [[nodiscard]] Preset preset() const { return preset_; }
    /// The preset that the last frame was drawn with.
    [[nodiscard]] Preset drawn_preset() const { return renderer_.quality().preset; }
    /// A photo is path traced, and improves for as long as its camera, its sky and `version` stay the same.
    void set_photo(bool photo) { photo_ = photo; }
    [[nodiscard]] bool photo() const { return photo_; }
    /// How often the photo has been refined. It is finished at the maximum.
    [[nodiscard]] int passes() const { return passes_; }
    void set_max_passes(int passes) { max_passes_ = passes; }
    void restart_photo() { pose_.reset(); }

    /// The share of the window's width that rays are cast for.
    [[nodiscard]] int percent(const Frame& frame) const;
    /// With none, the renderer chooses it.
    void set_percent(std::optional<int> percent) { percent_ = percent; }
    [[nodiscard]] std::optional<int> fixed_percent() const { return percent_; }
    /// Rows for a table: the target rate, and the resolution and preset in use.
    [[nodiscard]] std::vector<std::vector<std::string>> describe(const Frame& frame) const;
    /// A slider for the resolution.
    void show_percent(Ui& ui, const Frame& frame);
    [[nodiscard]] GpuImage image() const { return renderer_.image(); }

private:
    Picture(Renderer renderer, const Device& device, Notices& notices)
        : renderer_(std::move(renderer)), device_(&device), notices_(&notices) {}
    /// The picture's share of the window's width, which the window stretches.
    [[nodiscard]] double shrink(const Frame& frame) const;
    Result<> fit(const Frame& frame);
    Result<> refine(World& world, const Shot& shot, bool restart);
    void explain_quality(const Frame& frame);

    Renderer renderer_;
    const Device* device_;
    Notices* notices_;
    std::optional<int> percent_;
    DrawMethod method_ = DrawMethod::kRays;
    bool wireframe_ = false;
    Preset preset_ = Preset::kAuto;
    bool grid_ = false;
    bool photo_ = false;
    int passes_ = 0;
    int max_passes_ = 1;
    double photo_exposure_ = 0;  ///< Of the last pass.
    /// The settings that the photo has been accumulating with.
    std::optional<std::tuple<Camera, Sky, uint64_t, DrawMethod, int, int>> pose_;
    /// What has been reduced to hold the frame rate, in rising order.
    enum class Concession : uint8_t { kNone, kResolution, kPreset, kFrameRate };
    Concession announced_ = Concession::kNone;
    double conceded_seconds_ = 0;  ///< How long quality has been lower than the user was told.
    bool announced_software_ = false;
};

}  // namespace scree::sandbox
