// Lays out the surface and the slices, and gives the mouse in them to the camera or the tool.
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "console.h"
#include "viewer/viewer.h"

namespace scree::sandbox {
namespace {

/// How near the pointer must be to what it picks, in lines of text.
constexpr double kSnapLines = 0.45;
constexpr double kPickLines = 2;
/// A press that moves farther than this, in lines, is a drag.
constexpr double kClickLines = 0.3;

/// Takes the slices' areas from the window: a column beside the surface, or three of four quarters.
std::array<Rect, 3> reserve_slices(Ui& ui, bool large) {
    const Rect rest = ui.free_area();
    if (large) {
        const Rect left = ui.reserve(Dock::kLeft, rest.width / 2);
        const Rect top = ui.reserve(Dock::kTop, rest.height / 2);
        return {Rect{left.x, left.y + top.height, left.width, left.height - top.height}, top,
                Rect{left.x, left.y, left.width, top.height}};
    }
    const Rect column = ui.reserve(Dock::kRight, std::min(0.42 * rest.height, 0.38 * rest.width));
    const auto row = [&](int index) {
        const double top = std::round(column.height * index / 3);
        return Rect{column.x, column.y + top, column.width,
                    std::round(column.height * (index + 1) / 3) - top};
    };
    return {row(2), row(1), row(0)};
}

/// How many cells high the picture is at a depth.
double height_in_view(const Camera& camera, double depth) {
    return camera.orthographic > 0 ? camera.orthographic
                                   : 2 * depth * std::tan(camera.fov * std::numbers::pi / 360);
}

}  // namespace

void Viewer::show_views() {
    Ui& ui = app_.ui();
    if (ruler_started_ && tool_ != Tool::kRuler) finish_ruler();
    if (shows_panels_ && shows_slices_) {
        SliceOverlay overlay{.surface = scan_->surface(), .rulers = scan_->rulers};
        if (scan_->level_is_ahead()) overlay.tinted = scan_->request.samples.range;
        if (tool_ == Tool::kCrop) overlay.crop = scan_->crop_box();
        if (const auto drag = scan_->slices().show(app_, reserve_slices(ui, large_slices_), overlay))
            drag_on_slice(*drag);
    }
    picture_area_ = ui.free_area();
    if (shows_panels_ && question().empty())
        ui.annotate(picture_area_, [&](Canvas& canvas) { annotate_surface(canvas); });
}

void Viewer::annotate_surface(Canvas& canvas) {
    const Camera& camera = camera_controller_.camera();
    const Camera::Axes axes = camera.axes();
    const ScanView& view = scan_->session().view;
    const Rect area = picture_area_;
    const Projection project = [&](Vec3 point) -> std::optional<Point> {
        const Vec3 seen = view.world_from_patient(point) - camera.position;
        if (dot(seen, axes.forward) < 1) return std::nullopt;
        const double scale = area.height / height_in_view(camera, dot(seen, axes.forward));
        return Point{area.x + area.width / 2 + dot(seen, axes.right) * scale,
                     area.y + area.height / 2 - dot(seen, axes.up) * scale};
    };
    const double line = app_.ui().line_height();
    if (tool_ == Tool::kCrop) draw_box(canvas, scan_->crop_box(), project);
    draw_rulers(canvas, scan_->rulers, project, line);
    draw_orientation_marker(canvas, camera, line);
    const double cells_per_mm = length(view.world_from_patient({1, 0, 0}) - view.world_from_patient({}));
    draw_scale_bar(
        canvas, cells_per_mm * area.height / height_in_view(camera, length(camera.look_at - camera.position)),
        line);
}

void Viewer::frame_surface() {
    SceneDesc source = scan_->source();
    source.aspect = picture_area_.width / picture_area_.height;
    World& world = scan_->session().view.world();
    const Result<Camera> camera = scan_camera(source, world);
    if (notices_.check(Topic::kPicture, camera))
        camera_controller_ = CameraController(*camera, world.bounds(), true);
    scan_->slices().show_whole();
}

void Viewer::steer() {
    const Input& input = app_.input();
    if (camera_button_) {
        const Point pointer = input.pointer();
        if (click_ &&
            std::hypot(pointer.x - click_->x, pointer.y - click_->y) > kClickLines * app_.ui().line_height())
            click_.reset();
        if (!click_) camera_controller_.drag(input, *camera_button_, static_cast<int>(picture_area_.height));
        if (!input.down(*camera_button_)) camera_button_.reset();
        if (click_ && !camera_button_) click_surface(*click_);
    }
    if (app_.ui().wants_pointer()) return;
    for (const Key button : {Key::kMouseLeft, Key::kMouseRight, Key::kMouseMiddle}) {
        if (!input.pressed(button)) continue;
        camera_button_ = button;
        click_ = button == Key::kMouseLeft ? std::optional(input.pointer()) : std::nullopt;
    }
    camera_controller_.zoom(input.wheel(), {});
}

void Viewer::click_surface(Point pointer) {
    const std::shared_ptr<const BuiltSurface> surface = scan_->surface();
    if (!surface) return;
    const Rect area = picture_area_;
    const ScanView& view = scan_->session().view;
    const Ray ray = camera_controller_.camera().ray(
        (pointer.x - area.x) / area.width, (pointer.y - area.y) / area.height, area.width / area.height);
    const Vec3 origin = view.patient_from_world(ray.origin);
    const std::optional<MeshPoint> hit =
        cast_ray(surface->preview, {origin, view.patient_from_world(ray.origin + ray.direction) - origin});
    if (!hit) return;
    if (tool_ == Tool::kPieces) {
        pick_piece(surface->pieces[hit->triangle], click_keeps_);
    } else if (tool_ != Tool::kRuler) {
        scan_->slices().set_crosshair(hit->point);
    } else if (std::exchange(ruler_started_, true)) {
        scan_->rulers.back().to = hit->point;
        finish_ruler();
    } else {
        scan_->rulers.push_back({hit->point, hit->point});
    }
}

void Viewer::drag_on_slice(const SliceDrag& drag) {
    if (tool_ == Tool::kCrop) {
        drag_crop(drag);
    } else if (tool_ == Tool::kRuler) {
        drag_ruler(drag);
    } else if (tool_ != Tool::kPieces) {
        scan_->slices().set_crosshair(drag.point);
    } else if (drag.pressed) {
        const double reach = kPickLines * app_.ui().line_height() * drag.pixel_mm;
        if (const std::optional<MeshPoint> hit = nearest_on(*drag.outline, drag.point, reach))
            pick_piece(scan_->surface()->pieces[hit->triangle], click_keeps_);
    }
}

void Viewer::drag_crop(const SliceDrag& drag) {
    if (drag.pressed) {
        const ScanBounds box = scan_->crop_box();
        double reach = kPickLines * app_.ui().line_height() * drag.pixel_mm;
        dragged_face_.reset();
        for (int face = 0; face < 6; ++face) {
            const int axis = face / 2;
            const bool positive = face % 2 == 1;
            const double apart = std::abs((positive ? box.high : box.low)[axis] - drag.point[axis]);
            if (axis == drag.axis || apart > reach) continue;
            reach = apart;
            dragged_face_ = {axis, positive};
        }
    }
    if (!dragged_face_) {
        scan_->slices().set_crosshair(drag.point);
        return;
    }
    const auto [axis, positive] = *dragged_face_;
    const auto& [low, high] = scan_->slices().bounds();
    const double share = (drag.point[axis] - low[axis]) / (high[axis] - low[axis]);
    scan_->set_crop(OpenScan::side_of(axis, positive), positive ? 1 - share : share);
}

void Viewer::drag_ruler(const SliceDrag& drag) {
    const double reach = snaps_ruler_ ? kSnapLines * app_.ui().line_height() * drag.pixel_mm : 0;
    const Vec3 point = nearest_on(*drag.outline, drag.point, reach).value_or(MeshPoint{drag.point}).point;
    if (drag.pressed) {
        if (ruler_started_) finish_ruler();
        scan_->rulers.push_back({point, point});
        ruler_started_ = true;
    }
    if (!ruler_started_) return;
    scan_->rulers.back().to = point;
    if (drag.released) finish_ruler();
}

void Viewer::finish_ruler() {
    ruler_started_ = false;
    const Ruler& ruler = scan_->rulers.back();
    if (ruler.from == ruler.to) {
        scan_->rulers.pop_back();
    } else {
        cli::print_note("Measured " + ruler.text());
    }
}

void Viewer::pick_piece(uint32_t piece, bool keeps) {
    const std::shared_ptr<const BuiltSurface> surface = scan_->surface();
    if (!surface || piece > surface->piece_count) return;
    if (!keeps && surface->piece_count == 1) {
        notices_.tell("The last piece stays");
        return;
    }
    if (const std::optional<int64_t> label =
            surface->meshes[surface->request.samples.each_label ? piece - 1 : 0].label) {
        std::vector<int64_t> labels = scan_->shown_labels();
        std::erase_if(labels, [&](int64_t other) { return (other == label) != keeps; });
        scan_->show_labels(std::move(labels));
    } else {
        scan_->request.picks.push_back(surface->pick(piece, keeps));
    }
    cli::print_note(keeps ? "Kept a piece" : "Removed a piece");
}

}  // namespace scree::sandbox
