#pragma once

#include <scree/app.h>
#include <scree/renderer.h>

#include <optional>

#include <tuple>
#include "notices.h"

namespace scree::sandbox {

/// Keeps a renderer at a size that suits the window and the device.
class Picture {
public:
    static constexpr int kLeastPercent = 10;

    [[nodiscard]] static Result<Picture> create(Device& device, Notices& notices);

    /// Draws with this object's method and wireframe, not the shot's. What goes wrong is told to the notices;
    /// the picture is then empty.
    [[nodiscard]] GpuImage draw(World& world, Shot shot, const Frame& frame, uint64_t version = 0);

    /// Rays have no edges: choosing them turns the wireframe off, and turning it on leaves them for kGreedy.
    void set_method(DrawMethod method);
    void set_wireframe(bool shown);
    [[nodiscard]] DrawMethod method() const { return method_; }
    [[nodiscard]] bool wireframe() const { return wireframe_; }
    void set_preset(Preset preset) { preset_ = preset; }
    [[nodiscard]] Preset preset() const { return preset_; }
    /// A photo is path traced, and improves for as long as its camera, its sky and `version` stay the same.
    void set_photo(bool photo) { photo_ = photo; }
    [[nodiscard]] bool photo() const { return photo_; }

    /// The picture's width as a share of the window's.
    [[nodiscard]] int percent(const Frame& frame) const;
    void set_percent(int percent) { percent_ = percent; }
    /// A slider for it.
    void show_percent(Ui& ui, const Frame& frame);
    [[nodiscard]] GpuImage image() const { return renderer_.image(); }

private:
    Picture(Renderer renderer, bool software, Notices& notices)
        : renderer_(std::move(renderer)), software_(software), notices_(&notices) {}
    Result<> fit(const Frame& frame);

    Renderer renderer_;
    bool software_;
    Notices* notices_;
    std::optional<int> percent_;
    DrawMethod method_ = DrawMethod::kRays;
    bool wireframe_ = false;
    Preset preset_ = Preset::kLow;
    bool photo_ = false;
    std::optional<std::tuple<Camera, Sky, uint64_t, DrawMethod, int, int>> pose_;  ///< Of the photo so far.
    bool announced_ = false;
};

}  // namespace scree::sandbox
