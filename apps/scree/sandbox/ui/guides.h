#pragma once

#include <scree/ui.h>
#include <scree/view.h>

namespace scree::sandbox {

/// Draws lines of the world over its picture. Nothing hides them.
class Guides {
public:
    /// The picture fills `area` of `canvas`.
    Guides(Canvas& canvas, const Camera& camera, const Rect& area)
        : canvas_(canvas), camera_(camera), area_(area) {}

    void line(Vec3 from, Vec3 to, Rgb color, double opacity = 1);
    /// The edges of a box, which may be flat.
    void box(Vec3 low, Vec3 high, Rgb color, double opacity = 1);
    void box(const Box& cells, Rgb color) { box(to_vec3(cells.min), to_vec3(cells.max), color); }

private:
    /// To the right of the camera, above it and ahead of it.
    [[nodiscard]] Vec3 in_view(Vec3 point) const;
    [[nodiscard]] Point projected(Vec3 seen) const;

    Canvas& canvas_;
    Camera camera_;
    Rect area_;
};

}  // namespace scree::sandbox
