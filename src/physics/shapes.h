// The geometry that the player and the bodies share.
#pragma once

#include <scree/physics.h>

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "core/portable_math.h"

namespace scree::physics {

inline constexpr double kTickSeconds = 1.0 / 60;
inline constexpr double kGravity = 9.81 * 8;  ///< In cells a second, each second.
inline constexpr Vec3 kUpward{0, 1, 0};

inline Int3 cell_of(Vec3 point) {
    const auto whole = [](double x) {
        const double clamped = x > -2.1e9 ? std::min(x, 2.1e9) : -2.1e9;
        const auto toward_zero = static_cast<int32_t>(clamped);
        return toward_zero > clamped ? toward_zero - 1 : toward_zero;
    };
    return {whole(point.x), whole(point.y), whole(point.z)};
}
/// The level direction of a yaw, and the reverse.
inline Vec3 way_of(double yaw) { return {portable::sin(yaw), 0, -portable::cos(yaw)}; }
inline double yaw_of(Vec3 direction) { return portable::atan2(direction.x, -direction.z); }
constexpr Vec3 level_part(Vec3 v) { return {v.x, 0, v.z}; }
inline Vec3 at_most(Vec3 v, double size) { return length(v) > size ? normalize(v) * size : v; }
/// `v` without the part that goes against `normal`, which has length 1.
constexpr Vec3 along_surface(Vec3 v, Vec3 normal) { return v - normal * std::min(dot(v, normal), 0.0); }

/// A box with its corners anywhere.
struct Aabb {
    Vec3 low;
    Vec3 high;

    [[nodiscard]] static Aabb of(const Triangle& triangle) {
        const auto& [a, b, c] = triangle;
        return {min(min(a, b), c), max(max(a, b), c)};
    }
    [[nodiscard]] Aabb grown(double by) const { return {low - Vec3{by, by, by}, high + Vec3{by, by, by}}; }
    /// All that it touches while it moves.
    [[nodiscard]] Aabb swept(Vec3 by) const { return {min(low, low + by), max(high, high + by)}; }
    [[nodiscard]] bool touches(const Aabb& other) const {
        return low.x <= other.high.x && low.y <= other.high.y && low.z <= other.high.z &&
               high.x >= other.low.x && high.y >= other.low.y && high.z >= other.low.z;
    }
    [[nodiscard]] bool contains(const Aabb& other) const {
        return min(low, other.low) == low && max(high, other.high) == high;
    }
    [[nodiscard]] Box cells() const { return {cell_of(low), cell_of(high) + Int3{1, 1, 1}}; }
};

/// What is left of a triangle after up to 12 cuts.
class Polygon {
public:
    explicit Polygon(const Triangle& triangle) : corners_{triangle[0], triangle[1], triangle[2]} {}

    /// Keeps the points p with dot(normal, p) <= offset.
    void cut(Vec3 normal, double offset) {
        const auto is_out = [&](Vec3 p) { return dot(normal, p) > offset; };
        if (std::ranges::none_of(corners(), is_out)) return;
        // In place: a convex outline gains at most one corner, so it is enough to read one ahead.
        Vec3 from = corners().back();
        Vec3 next = corners_[0];
        for (size_t i = 0, count = std::exchange(count_, 0); i < count; ++i) {
            const Vec3 to = std::exchange(next, corners_[std::min(i + 1, count - 1)]);
            if (is_out(from) != is_out(to)) {
                add(from + (to - from) * ((offset - dot(normal, from)) / dot(normal, to - from)));
            }
            if (!is_out(to)) add(to);
            from = to;
        }
    }
    [[nodiscard]] std::span<const Vec3> corners() const { return {corners_.data(), count_}; }

private:
    void add(Vec3 corner) {
        if (count_ < corners_.size() && is_finite(corner)) corners_[count_++] = corner;
    }

    std::array<Vec3, 15> corners_;
    size_t count_ = 3;
};

/// How far a ray goes until it meets the front of a triangle (Möller and Trumbore 1997).
inline std::optional<double> meet(const Triangle& triangle, Vec3 origin, Vec3 direction) {
    constexpr double kSlack = 1e-9;
    const Vec3 ab = triangle[1] - triangle[0];
    const Vec3 ac = triangle[2] - triangle[0];
    const Vec3 from = origin - triangle[0];
    const double facing = dot(ab, cross(direction, ac));
    if (facing < kSlack) return std::nullopt;
    const double u = dot(from, cross(direction, ac)) / facing;
    const double v = dot(direction, cross(from, ab)) / facing;
    const double t = dot(ac, cross(from, ab)) / facing;
    if (u < -kSlack || v < -kSlack || u + v > 1 + kSlack || t < 0) return std::nullopt;
    return t;
}

}  // namespace scree::physics
