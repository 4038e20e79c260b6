#include "sandbox/tools/chisel.h"

#include <scree/limits.h>
#include <cmath>

namespace scree::sandbox {
namespace {

constexpr double kSecondsPerTouch = 0.09;

Shape smooth_shape(const Brush& brush, Vec3 center) {
    if (!brush.cube || brush.tool == Tool::kSoften) return Sphere{center, std::max(brush.size / 2.0, 1.0)};
    const auto whole = [](double value) { return static_cast<int32_t>(std::floor(value)); };
    return brush.shape({whole(center.x), whole(center.y), whole(center.z)});
}

}  // namespace

void Chisel::aim(Engine& engine, const Ray& ray) {
    if (cast_ && cast_->cells.ready() && cast_->surface.ready()) {
        ray_ = cast_->ray;
        const double to_floor = (engine.world().bounds().min.y - ray_.origin.y) / ray_.direction.y;
        double distance = to_floor > 0 ? to_floor : INFINITY;
        if (const auto& hits = cast_->cells.wait(); hits && hits->front()) distance = hits->front()->distance;
        if (const auto& hit = cast_->surface.wait(); hit && *hit)
            distance = std::min(distance, (*hit)->distance);
        point_.reset();
        if (distance < kMaxSide) point_ = ray_.origin + ray_.direction * distance;
        cast_.reset();
    }
    if (!cast_) cast_ = Cast{ray, engine.world().cast(std::span(&ray, 1)), engine.smooth().cast(ray)};
}

Result<bool> Chisel::touch(Engine& engine, const Brush& brush, double seconds) {
    rest_ -= seconds;
    if (rest_ > 0 || !point_) return false;
    rest_ = kSecondsPerTouch;
    // Offset the shape so that only its cap overlaps the terrain, and holding the button sculpts gradually.
    const Vec3 bite = ray_.direction * (brush.size / 4.0);
    SmoothTerrain& terrain = engine.smooth();
    Result<> done;
    if (brush.tool == Tool::kSoften) {
        done = terrain.soften({*point_, std::max(brush.size / 2.0, 2.0)});
    } else if (brush.tool == Tool::kBuild) {
        done = terrain.build(smooth_shape(brush, *point_ + bite), brush.material);
    } else if (brush.tool == Tool::kDig) {
        done = terrain.dig(smooth_shape(brush, *point_ - bite));
    } else {
        done = terrain.add(
            Edit{.shape = smooth_shape(brush, *point_), .mode = EditMode::kPaint, .color = brush.color});
    }
    SCREE_TRY(done);
    return true;
}

std::optional<BrushPreview> Chisel::preview(const Brush& brush) const {
    if (!point_) return std::nullopt;
    return BrushPreview{.aim = {ray_}, .shape = smooth_shape(brush, *point_), .fixed = true};
}

}  // namespace scree::sandbox
