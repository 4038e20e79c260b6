#pragma once

#include <scree/app.h>

#include <memory>
#include <span>

#include "viewer/annotations.h"
#include "viewer/mesh_queries.h"
#include "viewer/surface_builder.h"

namespace scree::sandbox {

/// The values that the slices spread from black to white: `width` of them, around `level`.
struct GrayWindow {
    double width = 1;
    double level = 0;

    friend bool operator==(const GrayWindow&, const GrayWindow&) = default;
};

/// What is drawn on the slices.
struct SliceOverlay {
    std::shared_ptr<const BuiltSurface> surface;  ///< For its outline. May be null.
    std::optional<ScanRange> tinted;              ///< Stands in for an outline that is not ready yet.
    std::optional<ScanBounds> crop;
    std::span<const Ruler> rulers;
};

/// The left button on a slice, from its press to its release.
struct SliceDrag {
    int axis = 0;  ///< That the slice lies across.
    Vec3 point;    ///< In the patient's millimeters.
    bool pressed = false;
    bool released = false;
    double pixel_mm = 0;
    const std::vector<OutlineSegment>* outline = nullptr;  ///< Valid until the next call of show.
};

/// The axial, coronal and sagittal slices through one point, as radiologists orient them.
class SliceViews {
public:
    static constexpr std::array<std::string_view, 3> kNames{"Sagittal", "Coronal", "Axial"};

    /// `scan` must outlive it. A label map's parts are in their colors if `colors_labels`.
    SliceViews(const Scan& scan, bool colors_labels);

    /// Draws the slice across each axis in the area with that index. Handles the wheel and the middle and
    /// right buttons, and returns what the left one does.
    std::optional<SliceDrag> show(App& app, const std::array<Rect, 3>& areas, const SliceOverlay& overlay);
    /// Undoes zooming and panning.
    void show_whole();

    [[nodiscard]] const ScanBounds& bounds() const { return bounds_; }
    /// The point that all three pass through.
    [[nodiscard]] Vec3 crosshair() const { return crosshair_; }
    void set_crosshair(Vec3 point) { crosshair_ = min(max(point, bounds_.low), bounds_.high); }
    [[nodiscard]] GrayWindow window() const { return window_; }
    void set_window(GrayWindow window);
    [[nodiscard]] GrayWindow whole_range() const;
    /// The place and the value under the pointer, or empty.
    [[nodiscard]] const std::string& readout() const { return readout_; }

private:
    struct View {
        double zoom = 1;
        Point pan;  ///< In millimeters.
        SliceDesc sliced;
        Image<double> values;
        std::optional<std::pair<GrayWindow, std::optional<ScanRange>>>
            painted;  ///< What `image` was made with.
        UiImage image;
        std::shared_ptr<const BuiltSurface> outlined;
        double outlined_at = 0;
        std::vector<OutlineSegment> outline;
    };

    [[nodiscard]] Rect visible_part(int axis, const Rect& area) const;
    void update_image(App& app, int axis, const Rect& area, const std::optional<ScanRange>& tinted);
    void update_outline(int axis, const std::shared_ptr<const BuiltSurface>& surface);
    [[nodiscard]] Rgb color_of(double value, const std::optional<ScanRange>& tinted) const;
    void draw(Canvas& canvas, int axis, const SliceOverlay& overlay, double line) const;
    void steer(const Input& input, int axis, const CanvasInput& on_canvas, const Rect& area);

    const Scan& scan_;
    bool colors_labels_;
    ScanBounds bounds_;
    Vec3 steps_;  ///< The distance between samples along each of the patient's axes.
    Vec3 crosshair_;
    GrayWindow window_;
    std::array<View, 3> views_;
    std::string readout_;
};

}  // namespace scree::sandbox
