// What the viewer draws over the surface and the slices.
#pragma once

#include <scree/scan_tools.h>
#include <scree/ui.h>
#include <scree/view.h>

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>

namespace scree::sandbox {

inline constexpr Rgb kCaptionColor{232, 235, 240};
inline constexpr Rgb kCropColor{110, 200, 255};
/// For the patient's x, y and z, and for the slices across each.
inline constexpr std::array<Rgb, 3> kAxisColors{{{240, 120, 110}, {130, 214, 130}, {120, 168, 255}}};

/// The letter for the side of the patient that an axis of the LPS frame points to, or away from.
[[nodiscard]] std::string_view side_letter(int axis, bool positive);

/// With as many digits as a measurement is worth, and no unit.
[[nodiscard]] std::string length_text(double millimeters);

/// A measurement between two of the patient's points.
struct Ruler {
    Vec3 from;
    Vec3 to;

    [[nodiscard]] std::string text() const { return length_text(length(to - from)) + " mm"; }
};

/// From the patient's millimeters to a canvas. None for a point that cannot be seen.
using Projection = std::function<std::optional<Point>(Vec3)>;

// In each of these, `line` is the height of a line of text in the canvas's units.

/// A few characters on a dark plate, which can be read on bone and on air alike.
void draw_tag(Canvas& canvas, Point center, std::string_view text, Rgb color, double line);
[[nodiscard]] double tag_width(std::string_view text, double line);
/// Those whose ends can both be seen. Their tags keep clear of one another.
void draw_rulers(Canvas& canvas, std::span<const Ruler> rulers, const Projection& project, double line);
/// A round length, in the bottom right corner.
void draw_scale_bar(Canvas& canvas, double units_per_mm, double line);
/// The patient's axes as `camera` sees them, in the bottom left corner.
void draw_orientation_marker(Canvas& canvas, const Camera& camera, double line);
void draw_box(Canvas& canvas, const ScanBounds& box, const Projection& project);

}  // namespace scree::sandbox
