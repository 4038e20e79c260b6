#include "sandbox/tools/stroke.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree::sandbox {
namespace {

constexpr size_t kMaxDabsInFlight = 3;
constexpr double kDigSeconds = 0.1;
constexpr int kMaxDabsInLine = 32;
constexpr int kChokedDabsToRise = 2;
constexpr int kMaxRise = 64;

Int3 cell_of(Vec3 point) {
    const auto down = [](double value) { return static_cast<int32_t>(std::floor(value)); };
    return {down(point.x), down(point.y), down(point.z)};
}

bool changed_cells(const EditReport& report) {
    return report.painted > 0 || report.placed != MaterialCounts{} || report.removed != MaterialCounts{};
}

}  // namespace

Stroke::Stroke(World& world, const Brush& brush, const Ray& ray)
    : world_(world),
      brush_(brush),
      last_ray_(ray),
      lift_(brush.tool == Tool::kPour ? brush.pour_height() : 0) {
    dab_aimed(ray);
}

Aim Stroke::aim(const Ray& ray) const {
    Aim next = brush_.aim(ray, world_.materials());
    if (started_ && brush_.tool == Tool::kPour) next.hits.remove(brush_.material);
    return next;
}

std::optional<BrushPreview> Stroke::preview(const Ray& ray) const {
    if (plane_ || brush_.tool == Tool::kPour || brush_.tool == Tool::kBuild) return std::nullopt;
    return brush_.preview(aim(ray), lift_, world_.materials());
}

void Stroke::drag(const Ray& ray, double seconds, bool ticked) {
    seconds_to_dab_ -= seconds;
    if (ended_ || dabs_.size() >= (started_ ? kMaxDabsInFlight : 1)) return;
    const bool moved = ray.origin != last_ray_.origin || ray.direction != last_ray_.direction;
    // Digging keeps its own pace, so that it goes as deep at any frame rate.
    const bool due = brush_.tool == Tool::kDig ? seconds_to_dab_ <= (moved ? kDigSeconds * 0.6 : 0)
                                               : moved || (ticked && brush_.tool == Tool::kPour);
    if (!due) return;
    seconds_to_dab_ = kDigSeconds;
    last_ray_ = ray;
    flowing_ = ticked;
    if (plane_) {
        dab_in_plane(ray);
    } else {
        dab_aimed(ray);
    }
}

void Stroke::dab_aimed(const Ray& ray) {
    for (const Edit& edit : brush_.ignitions({}, world_.materials())) world_.edit_at(aim(ray), edit);
    dabs_.push_back({world_.edit_at(aim(ray), brush_.edit({0, lift_, 0}, world_.materials())), ray});
}

void Stroke::dab_at(Int3 center) {
    center.y = std::min(center.y + lift_, world_.bounds().max.y - 1);
    dabs_.push_back({world_.edit(brush_.edit(center, world_.materials()))});
}

// The cell in which `ray` crosses a plane, if that is inside the world's walls.
std::optional<Int3> Stroke::crossing(const Ray& ray, int axis, int32_t level) const {
    const double distance = (level - ray.origin[axis]) / ray.direction[axis];
    if (!std::isfinite(distance) || distance <= 0) return std::nullopt;
    Vec3 point = ray.origin + ray.direction * distance;
    const Box& bounds = world_.bounds();
    point[axis] = bounds.min[axis];
    for (int i = 0; i < 3; ++i) {
        if (point[i] < bounds.min[i] || point[i] >= bounds.max[i]) return std::nullopt;
    }
    return cell_of(point);
}

void Stroke::dab_in_plane(const Ray& ray) {
    std::optional<Int3> to = crossing(ray, plane_->axis, plane_->level);
    if (!to) return;
    (*to)[plane_->axis] = plane_->last[plane_->axis];
    const Vec3 from = to_vec3(std::exchange(plane_->last, *to));
    const Vec3 path = to_vec3(*to) - from;
    // A quick pointer still builds an unbroken line.
    const double gaps = brush_.tool == Tool::kBuild ? length(path) / std::max(brush_.size / 3.0, 1.0) : 1;
    const int dabs = std::min(static_cast<int>(std::ceil(gaps)), kMaxDabsInLine);
    for (int i = 1; i <= dabs; ++i) {
        dab_at(cell_of(from + path * (static_cast<double>(i) / dabs) + Vec3{0.5, 0.5, 0.5}));
    }
}

void Stroke::dab_floor(const Ray& ray) {
    if (brush_.tool != Tool::kPour && brush_.tool != Tool::kBuild) return;
    const int32_t floor = world_.bounds().min.y;
    std::optional<Int3> cell = crossing(ray, 1, floor);
    if (!cell) return;
    cell->y = floor - 1 + aim(ray).offset;
    if (brush_.tool == Tool::kBuild) plane_ = Plane{1, floor, *cell};
    started_ = true;
    dab_at(*cell);
}

void Stroke::learn(const EditReport& report) {
    const bool pouring = brush_.tool == Tool::kPour;
    const bool choked = pouring && !changed_cells(report);
    if (std::exchange(started_, true)) {
        // A heap that has reached the spout pushes it up.
        choked_dabs_ = choked && flowing_ ? choked_dabs_ + 1 : 0;
        if (choked_dabs_ >= kChokedDabsToRise) lift_ = std::min(lift_ + 1, brush_.pour_height() + kMaxRise);
        return;
    }
    const Hit& hit = *report.hit;
    if (brush_.tool == Tool::kBuild || (pouring && hit.material == brush_.material)) {
        const int axis = pouring || hit.normal.y != 0 ? 1 : (hit.normal.x != 0 ? 0 : 2);
        plane_ = Plane{axis, hit.cell[axis] + (hit.normal[axis] > 0 ? 1 : 0),
                       hit.cell + hit.normal * aim(last_ray_).offset};
    }
    if (choked) {
        // The spout is in a ceiling, or above the world.
        lift_ = 1;
        dab_at(hit.cell + hit.normal);
    }
}

Result<bool> Stroke::poll() {
    bool changed = false;
    while (!dabs_.empty() && dabs_.front().report.ready()) {
        const Result<EditReport>& report = dabs_.front().report.wait();
        if (!report && changed) break;  // The change is reported now, and the error next time.
        const Dab dab = std::move(dabs_.front());
        dabs_.pop_front();
        if (!report) {
            end();
            return report.error();
        }
        changed = changed || changed_cells(*report);
        if (dab.ray && !report->hit) {
            dab_floor(*dab.ray);
        } else {
            learn(*report);
        }
    }
    return changed;
}

}  // namespace scree::sandbox
