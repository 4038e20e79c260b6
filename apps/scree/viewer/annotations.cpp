#include "viewer/annotations.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace scree::sandbox {
namespace {

constexpr Rgb kRulerColor{120, 240, 220};

/// A dark rim keeps it visible on bright bone.
void draw_rimmed(Canvas& canvas, Point from, Point to, Rgb color, double thickness) {
    canvas.line(from, to, {}, thickness + 2, 0.55);
    canvas.line(from, to, color, thickness);
}

}  // namespace

std::string_view side_letter(int axis, bool positive) {
    return std::string_view(positive ? "LPS" : "RAI").substr(axis, 1);
}

std::string length_text(double millimeters) {
    return millimeters >= 10 ? fmt::format("{:.1f}", millimeters) : fmt::format("{:.3g}", millimeters);
}

// A digit is about half a line wide, and the m of "mm" wider.
double tag_width(std::string_view text, double line) {
    const auto wide = static_cast<double>(std::ranges::count(text, 'm'));
    return (0.52 * static_cast<double>(text.size()) + 0.3 * wide + 0.45) * line;
}

void draw_tag(Canvas& canvas, Point center, std::string_view text, Rgb color, double line) {
    constexpr double kPlateHeight = 18;
    const double half = tag_width(text, line) / 2;
    canvas.line({center.x - half, center.y}, {center.x + half, center.y}, {10, 12, 16}, kPlateHeight, 0.8);
    canvas.text(center, text, color, Anchor::kCenter);
}

void draw_rulers(Canvas& canvas, std::span<const Ruler> rulers, const Projection& project, double line) {
    const Rect view = canvas.visible();
    std::vector<std::pair<Point, std::string>> tags;
    for (const Ruler& ruler : rulers) {
        const std::optional<Point> from = project(ruler.from);
        const std::optional<Point> to = project(ruler.to);
        if (!from || !to) continue;
        draw_rimmed(canvas, *from, *to, kRulerColor, 1.5);
        for (const Point end : {*from, *to}) canvas.dot(end, kRulerColor);
        Point at{(from->x + to->x) / 2, (from->y + to->y) / 2};
        if (ruler.from == ruler.to || !view.contains(at)) continue;
        // Above a level ruler, and to the right of an upright one.
        const double width = tag_width(ruler.text(), line);
        const bool level = std::abs(to->x - from->x) > std::abs(to->y - from->y);
        at = level ? Point{at.x, at.y - 1.6 * line} : Point{at.x + width / 2 + 0.7 * line, at.y - 1.6 * line};
        at.x = std::max(std::min(at.x, view.x + view.width - width / 2), view.x + width / 2);
        at.y = std::max(at.y, view.y + 0.7 * line);
        const auto covers = [&](const auto& tag) {
            return std::abs(tag.first.x - at.x) < width && std::abs(tag.first.y - at.y) < 1.3 * line;
        };
        while (std::ranges::any_of(tags, covers)) at.y += 1.4 * line;
        tags.emplace_back(at, ruler.text());
    }
    for (const auto& [at, text] : tags) draw_tag(canvas, at, text, kRulerColor, line);
}

void draw_scale_bar(Canvas& canvas, double units_per_mm, double line) {
    const Rect view = canvas.visible();
    const double most = std::min(view.width / 4, 8 * line) / units_per_mm;
    if (!std::isnormal(most)) return;
    const double power = std::pow(10, std::floor(std::log10(most)));
    const double millimeters = power * (most >= 5 * power ? 5 : (most >= 2 * power ? 2 : 1));
    const Point end{view.x + view.width - 0.6 * line, view.y + view.height - 0.6 * line};
    const Point start{end.x - millimeters * units_per_mm, end.y};
    canvas.line(start, end, {10, 12, 16}, 5, 0.8);
    canvas.line(start, end, kCaptionColor, 3);
    const std::string text = fmt::format("{:g} mm", millimeters);
    draw_tag(canvas, {end.x - tag_width(text, line) / 2, end.y - 0.9 * line}, text, kCaptionColor, line);
}

void draw_orientation_marker(Canvas& canvas, const Camera& camera, double line) {
    // The patient's x, y and z in a ScanView's world.
    constexpr std::array<Vec3, 3> kPatientAxes{{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}};
    struct Arm {
        Vec3 seen;  ///< To the right, down and away.
        int axis = 0;
        bool positive = false;
    };
    const Camera::Axes axes = camera.axes();
    std::vector<Arm> arms;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 along = kPatientAxes.at(axis);
        const Vec3 seen{dot(along, axes.right), -dot(along, axes.up), dot(along, axes.forward)};
        arms.push_back({seen, axis, true});
        arms.push_back({-seen, axis, false});
    }
    std::ranges::sort(arms, std::greater{}, [](const Arm& arm) { return arm.seen.z; });
    const Rect view = canvas.visible();
    const Point center{view.x + 3.2 * line, view.y + view.height - 3.2 * line};
    for (const auto& [seen, axis, positive] : arms) {
        const Point end{center.x + seen.x * 2.1 * line, center.y + seen.y * 2.1 * line};
        canvas.line(center, end, kAxisColors.at(axis), 2);
        canvas.dot(end, kAxisColors.at(axis), 10);
        canvas.dot(end, {24, 27, 34}, 8.5);
        canvas.text(end, side_letter(axis, positive), seen.z > 0 ? Rgb{150, 156, 168} : kCaptionColor,
                    Anchor::kCenter);
    }
}

void draw_box(Canvas& canvas, const ScanBounds& box, const Projection& project) {
    const auto corner = [&](int bits) {
        Vec3 point;
        for (int axis = 0; axis < 3; ++axis)
            point[axis] = ((bits >> axis & 1) != 0 ? box.high : box.low)[axis];
        return project(point);
    };
    for (int bits = 0; bits < 8; ++bits) {
        for (const int step : {1, 2, 4}) {
            const std::optional<Point> from = corner(bits);
            const std::optional<Point> to = corner(bits | step);
            if ((bits & step) == 0 && from && to && from != to)
                draw_rimmed(canvas, *from, *to, kCropColor, 1.5);
        }
    }
}

}  // namespace scree::sandbox
