#include "physics/character/cylinders.h"

namespace scree::physics {

std::optional<CharacterHit> cast_at(const Cylinder& cylinder, const Ray& ray) {
    constexpr double kTiny = 1e-18;
    const Vec3 way = normalize(ray.direction);
    const Vec3 from = ray.origin - cylinder.feet;
    const double radius = cylinder.desc->radius;
    // The stretches of the ray that are within its radius, and between its feet and its top.
    const double level = std::max(dot(level_part(way), way), kTiny);
    const double nearest = -dot(level_part(from), way) / level;
    const Vec3 aside = level_part(from + way * nearest);
    if (!is_finite(aside) || dot(aside, aside) > radius * radius) return std::nullopt;
    const double half = std::sqrt((radius * radius - dot(aside, aside)) / level);
    const double rise = std::abs(way.y) < kTiny ? kTiny : way.y;
    const auto [low, high] = std::minmax({-from.y / rise, (cylinder.desc->height - from.y) / rise});
    const double enters = std::max(nearest - half, low);
    if (enters < 0 || enters > std::min({nearest + half, high, ray.max_distance})) return std::nullopt;
    return CharacterHit{
        cylinder.id, enters,
        enters == low ? kUpward * (way.y < 0 ? 1 : -1) : normalize(level_part(from + way * enters))};
}

}  // namespace scree::physics
