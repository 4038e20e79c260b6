#pragma once

#include <scree/app.h>
#include <scree/engine.h>

#include <filesystem>
#include <optional>

#include "sandbox/picture.h"
#include "sandbox/screenshots.h"

namespace scree::sandbox {

/// Photo mode's lens and size, its bar, and the rendering of a photo to a file.
class Photo {
public:
    Photo(App& app, Notices& notices, Picture& picture, Screenshots& screenshots)
        : app_(app), notices_(notices), picture_(picture), screenshots_(screenshots) {}

    /// The controls, for a tool bar.
    void show_settings();
    void show_progress();
    /// The largest part of `area` that has the photo's shape.
    [[nodiscard]] Rect framed(const Rect& area) const;

    /// Focuses on what `ray` hits, or on the camera's own target if it hits nothing. Waits for the GPU.
    Result<> focus(Engine& engine, const Ray& ray);
    void forget_focus() { focus_.reset(); }

    /// From now on the picture is drawn at the photo's size, until it is finished and written to `path`.
    void save(std::filesystem::path path);
    [[nodiscard]] bool saving() const { return !path_.empty(); }
    void stop_saving();

    /// Like Picture::draw, through the lens.
    [[nodiscard]] GpuImage draw(World& world, Shot shot, Frame frame, uint64_t version);

private:
    App& app_;
    Notices& notices_;
    Picture& picture_;
    Screenshots& screenshots_;
    double aperture_ = 0;
    double exposure_ = 0;
    int width_ = 1920;
    int height_ = 1080;
    size_t quality_ = 1;
    std::optional<Vec3> focus_;
    std::filesystem::path path_;
    std::optional<int> window_percent_;  ///< The picture's setting, to return to after saving.
};

}  // namespace scree::sandbox
