#include "sandbox/tools/stroke.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree::sandbox {
namespace {

constexpr size_t kMaxDabsInFlight = 3;
constexpr double kDigSeconds = 0.1;
/// About two rays for each pixel that the pointer moves.
constexpr double kSweepRaysPerRadian = 2000;
constexpr int kMaxSweepRays = 4096;
constexpr size_t kRememberedDabs = 256;
/// How far outside the world a stroke is followed, so that its line reaches the wall.
constexpr int32_t kOvershoot = 1024;
constexpr int kChokedDabsToRise = 2;
constexpr int kMaxRise = 64;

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
    if (ended_) return;
    seconds_to_dab_ -= seconds;
    const Ray& last = path_.empty() ? last_ray_ : path_.back();
    const bool moved = ray.origin != last.origin || ray.direction != last.direction;
    const bool pouring = brush_.tool == Tool::kPour;
    if (moved && !pouring) {
        path_.push_back(ray);
        follow_path();
        return;
    }
    if (!path_.empty() || sweep_ || dabs_.size() >= (started_ ? kMaxDabsInFlight : 1)) return;
    // Tunneling keeps its own pace, so that it goes as deep at any frame rate.
    const bool due = pouring ? moved || ticked : brush_.tool == Tool::kDig && seconds_to_dab_ <= 0;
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

void Stroke::follow_path() {
    // The path goes on from where an aimed dab lands, so it waits for that.
    const auto is_aimed = [](const Dab& dab) { return dab.ray.has_value(); };
    while (!path_.empty() && !sweep_ && std::ranges::none_of(dabs_, is_aimed)) {
        if (brush_.tool != Tool::kBuild) {
            start_sweep();
            return;
        }
        last_ray_ = path_.front();
        path_.pop_front();
        if (plane_) {
            dab_in_plane(last_ray_);
        } else {
            dab_aimed(last_ray_);
        }
    }
}

void Stroke::start_sweep() {
    std::vector<Ray> rays;
    for (; !path_.empty() && rays.size() < kMaxSweepRays; path_.pop_front()) {
        const Ray from = std::exchange(last_ray_, path_.front());
        const Vec3 direction = normalize(from.direction);
        const Vec3 turn = normalize(last_ray_.direction) - direction;
        const Vec3 shift = last_ray_.origin - from.origin;
        const auto steps = static_cast<int>(
            std::min<double>(1 + length(turn) * kSweepRaysPerRadian + 4 * length(shift), kMaxSweepRays));
        for (int step = 1; step <= steps; ++step) {
            const double share = static_cast<double>(step) / steps;
            rays.push_back({from.origin + shift * share, direction + turn * share});
        }
    }
    auto hits = world_.cast(rays, aim(last_ray_).hits);
    sweep_ = Sweep{std::move(rays), std::move(hits)};
}

// A moving pointer digs a groove of even depth, so it skips what this stroke has just laid bare.
bool Stroke::is_in_own_hole(const Ray& ray, Int3 cell) const {
    return brush_.tool == Tool::kDig && std::ranges::any_of(centers_, [&](Int3 center) {
               if (brush_.size <= 2) return meets(ray, {center, center + kOneCell * brush_.size});
               const double distance =
                   brush_.cube ? chebyshev_distance(cell, center) : length(to_vec3(cell - center));
               return distance <= brush_.size / 2.0 + 1;
           });
}

Result<> Stroke::finish_sweep() {
    if (!sweep_ || !sweep_->hits.ready()) return {};
    const Sweep sweep = std::move(*sweep_);
    sweep_.reset();
    const auto& hits = sweep.hits.wait();
    SCREE_TRY(hits);
    std::vector<Int3> cells;
    for (size_t i = 0; i < sweep.rays.size(); ++i) {
        const std::optional<Hit>& hit = (*hits)[i];
        if (!hit || is_in_own_hole(sweep.rays[i], hit->cell)) continue;
        const Int3* last = !cells.empty() ? &cells.back() : (!centers_.empty() ? &centers_.back() : nullptr);
        if (last == nullptr || chebyshev_distance(*last, hit->cell) >= brush_.spacing())
            cells.push_back(hit->cell);
    }
    for (const Int3 cell : cells) {
        started_ = true;
        seconds_to_dab_ = kClickSeconds;
        dab_at(cell);
    }
    return {};
}

void Stroke::note_dab(Int3 center) {
    if (centers_.size() == kRememberedDabs) centers_.pop_front();
    centers_.push_back(center);
    if (brush_.mirror && brush_.has_forms())
        dabs_.push_back({world_.edit(brush_.mirror->reflect(brush_.edit(center, world_.materials())))});
}

void Stroke::dab_aimed(const Ray& ray) {
    for (const Edit& edit : brush_.ignitions({}, world_.materials())) world_.edit_at(aim(ray), edit);
    dabs_.push_back({world_.edit_at(aim(ray), brush_.edit({0, lift_, 0}, world_.materials())), ray});
}

void Stroke::dab_at(Int3 center) {
    center.y = std::min(center.y + lift_, world_.bounds().max.y - 1);
    dabs_.push_back({world_.edit(brush_.edit(center, world_.materials()))});
    note_dab(center);
}

// The cell in which `ray` crosses a plane, if that is at most `margin` outside the world's walls.
std::optional<Int3> Stroke::crossing(const Ray& ray, int axis, int32_t level, int32_t margin) const {
    const double distance = (level - ray.origin[axis]) / ray.direction[axis];
    if (!std::isfinite(distance) || distance <= 0) return std::nullopt;
    Vec3 point = ray.origin + ray.direction * distance;
    const Box& bounds = world_.bounds();
    point[axis] = bounds.min[axis];
    for (int i = 0; i < 3; ++i) {
        if (point[i] < bounds.min[i] - margin || point[i] >= bounds.max[i] + margin) return std::nullopt;
    }
    return cell_of(point);
}

void Stroke::dab_in_plane(const Ray& ray) {
    if (!plane_) return;
    const bool builds = brush_.tool == Tool::kBuild;
    std::optional<Int3> to = crossing(ray, plane_->axis, plane_->level, builds ? kOvershoot : 0);
    if (!to) return;
    (*to)[plane_->axis] = plane_->last[plane_->axis];
    const Int3 from = std::exchange(plane_->last, *to);
    if (!builds) {
        dab_at(*to);
        return;
    }
    const Box reach{world_.bounds().min - kOneCell * (brush_.size / 2),
                    world_.bounds().max + kOneCell * (brush_.size / 2)};
    for (const Int3 cell : cells_along(from, *to, brush_.spacing())) {
        if (cell != from && reach.contains(cell)) dab_at(cell);
    }
}

void Stroke::dab_floor(const Ray& ray) {
    if (brush_.tool != Tool::kPour && brush_.tool != Tool::kBuild) return;
    const int32_t floor = world_.bounds().min.y;
    std::optional<Int3> cell = crossing(ray, 1, floor, 0);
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

void Stroke::abandon() {
    end();
    path_.clear();
    sweep_.reset();
}

Result<bool> Stroke::poll() {
    bool changed = false;
    while (!dabs_.empty() && dabs_.front().report.ready()) {
        const Result<EditReport>& report = dabs_.front().report.wait();
        if (!report && changed) break;  // The change is reported now, and the error next time.
        const Dab dab = std::move(dabs_.front());
        dabs_.pop_front();
        if (!report) {
            abandon();
            return report.error();
        }
        changed = changed || changed_cells(*report);
        if (dab.ray && !report->hit) {
            dab_floor(*dab.ray);
        } else {
            learn(*report);
            if (dab.ray && report->hit)
                note_dab(report->hit->cell + report->hit->normal * aim(*dab.ray).offset);
        }
    }
    if (const Result<> swept = finish_sweep(); !swept) {
        abandon();
        return swept.error();
    }
    follow_path();
    return changed;
}

}  // namespace scree::sandbox
