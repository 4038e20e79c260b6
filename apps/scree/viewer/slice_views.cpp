#include "viewer/slice_views.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace scree::sandbox {
namespace {

constexpr double kMaxSlicePixels = 768;
constexpr double kMaxSliceZoom = 64;
constexpr Rgb kOutlineColor{255, 190, 70};

/// How a slice lies on its canvas, whose units are millimeters. The head is up, and the patient's left or
/// back is on the right.
struct SlicePlane {
    int right;
    int down;
    double down_sign;

    explicit SlicePlane(int across)
        : right(across == 0 ? 1 : 0), down(across == 2 ? 1 : 2), down_sign(across == 2 ? 1 : -1) {}

    [[nodiscard]] Point flat(Vec3 point) const { return {point[right], point[down] * down_sign}; }
    /// The inverse of `flat`, in the slice that passes through `within`.
    [[nodiscard]] Vec3 lifted(Point point, Vec3 within) const {
        within[right] = point.x;
        within[down] = point.y * down_sign;
        return within;
    }
};

void draw_slice_captions(Canvas& canvas, int axis, double line) {
    const SlicePlane plane(axis);
    const Rect view = canvas.visible();
    const double inset = 0.8 * line;
    const Point middle{view.x + view.width / 2, view.y + view.height / 2};
    const std::string_view name = SliceViews::kNames.at(axis);
    draw_tag(canvas, {view.x + tag_width(name, line) / 2 + 0.2 * line, view.y + inset}, name,
             kAxisColors.at(axis), line);
    const auto side = [&](Point at, int along, bool positive) {
        draw_tag(canvas, at, side_letter(along, positive), kCaptionColor, line);
    };
    side({view.x + inset, middle.y}, plane.right, false);
    side({view.x + view.width - inset, middle.y}, plane.right, true);
    side({middle.x, view.y + inset}, plane.down, plane.down_sign < 0);
    side({middle.x, view.y + view.height - inset}, plane.down, plane.down_sign > 0);
    draw_scale_bar(canvas, 1, line);
}

}  // namespace

SliceViews::SliceViews(const Scan& scan, bool colors_labels)
    : scan_(scan), colors_labels_(colors_labels), bounds_(scan_bounds(scan)), window_(whole_range()) {
    const Int3 middle{scan.dims.x / 2, scan.dims.y / 2, scan.dims.z / 2};
    crosshair_ = scan.slice_origins[middle.z] + scan.x_step * middle.x + scan.y_step * middle.y;
    for (int axis = 0; axis < 3; ++axis)
        steps_[axis] =
            std::max({std::abs(scan.x_step[axis]), std::abs(scan.y_step[axis]), std::abs(scan.z_step[axis])});
}

GrayWindow SliceViews::whole_range() const { return {scan_.max - scan_.min, (scan_.min + scan_.max) / 2}; }

void SliceViews::set_window(GrayWindow window) {
    window_ = {std::max(window.width, whole_range().width * 1e-4),
               std::clamp(window.level, scan_.min, scan_.max)};
}

void SliceViews::show_whole() {
    for (View& view : views_) std::tie(view.zoom, view.pan) = std::pair(1.0, Point{});
}

Rect SliceViews::visible_part(int axis, const Rect& area) const {
    const SlicePlane plane(axis);
    const View& view = views_.at(axis);
    const Vec3 size = bounds_.high - bounds_.low;
    const Point middle = plane.flat((bounds_.low + bounds_.high) * 0.5);
    const double pixel_mm =
        1.04 * std::max(size[plane.right] / area.width, size[plane.down] / area.height) / view.zoom;
    return {middle.x + view.pan.x - pixel_mm * area.width / 2,
            middle.y + view.pan.y - pixel_mm * area.height / 2, pixel_mm * area.width,
            pixel_mm * area.height};
}

Rgb SliceViews::color_of(double value, const std::optional<ScanRange>& tinted) const {
    if (std::isnan(value)) return {};
    if (colors_labels_) return value > 0.5 ? cli::label_color(std::llround(value)) : Rgb{22, 22, 22};
    const auto gray =
        static_cast<uint8_t>(255 * std::clamp((value - window_.level) / window_.width + 0.5, 0.0, 1.0));
    if (!tinted || value <= tinted->low || value > tinted->high.value_or(value)) return {gray, gray, gray};
    return {std::midpoint(gray, kOutlineColor.r), std::midpoint(gray, kOutlineColor.g),
            std::midpoint(gray, kOutlineColor.b)};
}

void SliceViews::update_image(App& app, int axis, const Rect& area, const std::optional<ScanRange>& tinted) {
    const SlicePlane plane(axis);
    View& view = views_.at(axis);
    const Rect part = visible_part(axis, area);
    const double shrink = std::min(kMaxSlicePixels / std::max(area.width, area.height), 1.0);
    SliceDesc desc{.width = static_cast<int>(std::ceil(area.width * shrink)),
                   .height = static_cast<int>(std::ceil(area.height * shrink))};
    desc.right = plane.lifted({part.width / desc.width, 0}, {});
    desc.down = plane.lifted({0, part.height / desc.height}, {});
    desc.first = plane.lifted({part.x, part.y}, crosshair_) + (desc.right + desc.down) * 0.5;
    if (std::exchange(view.sliced, desc) != desc) {
        view.values = slice_scan(scan_, desc);
        view.painted.reset();
    }
    if (std::exchange(view.painted, std::pair(window_, tinted)) == std::pair(window_, tinted)) return;
    ByteImage picture{desc.width, desc.height, 3};
    picture.values.reserve(3 * view.values.values.size());
    for (const double value : view.values.values) {
        const auto [r, g, b] = color_of(value, tinted);
        picture.values.insert(picture.values.end(), {r, g, b});
    }
    const Result<UiImage> image = app.load_image(picture);
    view.image = image ? *image : UiImage{};
    if (!image) {
        readout_ = image.error().message;
        view.painted.reset();
    }
}

void SliceViews::update_outline(int axis, const std::shared_ptr<const BuiltSurface>& surface) {
    View& view = views_.at(axis);
    if (view.outlined == surface && view.outlined_at == crosshair_[axis]) return;
    view.outlined = surface;
    view.outlined_at = crosshair_[axis];
    view.outline.clear();
    if (surface) view.outline = outline_of(surface->preview, axis, crosshair_[axis]);
}

void SliceViews::draw(Canvas& canvas, int axis, const SliceOverlay& overlay, double line) const {
    const SlicePlane plane(axis);
    const Rect view = canvas.visible();
    const Point cross = plane.flat(crosshair_);
    canvas.line({cross.x, view.y}, {cross.x, view.y + view.height}, kAxisColors.at(plane.right), 1, 0.4);
    canvas.line({view.x, cross.y}, {view.x + view.width, cross.y}, kAxisColors.at(plane.down), 1, 0.4);
    if (!overlay.tinted) {
        for (const OutlineSegment& segment : views_.at(axis).outline)
            canvas.line(plane.flat(segment.from), plane.flat(segment.to),
                        colors_labels_ ? kCaptionColor : kOutlineColor, 1.5);
    }
    if (overlay.crop) draw_box(canvas, *overlay.crop, [&](Vec3 point) { return plane.flat(point); });
    const Projection in_slice = [&](Vec3 point) -> std::optional<Point> {
        if (std::abs(point[axis] - crosshair_[axis]) > steps_[axis] / 2) return std::nullopt;
        return plane.flat(point);
    };
    draw_slice_captions(canvas, axis, line);
    draw_rulers(canvas, overlay.rulers, in_slice, line);
}

void SliceViews::steer(const Input& input, int axis, const CanvasInput& on_canvas, const Rect& area) {
    View& view = views_.at(axis);
    const Rect part = visible_part(axis, area);
    if (on_canvas.button == Key::kMouseMiddle)
        view.pan = {view.pan.x - on_canvas.drag.x, view.pan.y - on_canvas.drag.y};
    if (on_canvas.button == Key::kMouseRight) {
        set_window({window_.width * std::exp(3 * on_canvas.drag.x / part.width),
                    window_.level + window_.width * on_canvas.drag.y / part.height});
    }
    if (on_canvas.wheel == 0 || !on_canvas.pointer) return;
    if (!input.down(Key::kControl)) {
        Vec3 point = crosshair_;
        point[axis] += on_canvas.wheel * steps_[axis];
        set_crosshair(point);
        return;
    }
    // The point under the pointer stays there.
    const double zoom = std::clamp(view.zoom * std::pow(1.25, on_canvas.wheel), 1.0, kMaxSliceZoom);
    const double pull = 1 - std::exchange(view.zoom, zoom) / zoom;
    view.pan = {view.pan.x + (on_canvas.pointer->x - part.x - part.width / 2) * pull,
                view.pan.y + (on_canvas.pointer->y - part.y - part.height / 2) * pull};
    if (zoom == 1) view.pan = {};
}

std::optional<SliceDrag> SliceViews::show(App& app, const std::array<Rect, 3>& areas,
                                          const SliceOverlay& overlay) {
    std::optional<SliceDrag> drag;
    readout_.clear();
    for (int axis = 0; axis < 3; ++axis) {
        const Rect& area = areas.at(axis);
        if (area.width < 1 || area.height < 1) continue;
        update_image(app, axis, area, overlay.tinted);
        update_outline(axis, overlay.surface);
        const View& view = views_.at(axis);
        const Rect part = visible_part(axis, area);
        const double pixel_mm = part.width / area.width;
        const CanvasInput on_canvas = app.ui().canvas(
            kNames.at(axis), area, {view.image, part},
            [&](Canvas& canvas) { draw(canvas, axis, overlay, app.ui().line_height() * pixel_mm); });
        steer(app.input(), axis, on_canvas, area);
        if (!on_canvas.pointer) continue;
        const Vec3 point = SlicePlane(axis).lifted(*on_canvas.pointer, crosshair_);
        if (const double value = slice_scan(scan_, {.first = point, .width = 1, .height = 1}).values[0];
            !std::isnan(value))
            readout_ =
                fmt::format("Value {:.5g} at {:.4g}, {:.4g}, {:.4g} mm", value, point.x, point.y, point.z);
        if (on_canvas.button == Key::kMouseLeft)
            drag = {axis, point, on_canvas.pressed, on_canvas.released, pixel_mm, &view.outline};
    }
    return drag;
}

}  // namespace scree::sandbox
