// Module: core
// Space is right-handed with y up, and lengths are in cells. Cell (x, y, z) fills [x, x+1) on each axis.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace scree {

template <class T>
struct Vector3 {
    T x{};
    T y{};
    T z{};

    constexpr T& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
    constexpr T operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
    friend constexpr bool operator==(const Vector3&, const Vector3&) = default;
    friend constexpr Vector3 operator+(Vector3 a, Vector3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vector3 operator-(Vector3 a, Vector3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vector3 operator-(Vector3 a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Vector3 operator*(Vector3 a, T scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
    friend constexpr Vector3 min(Vector3 a, Vector3 b) {
        return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
    }
    friend constexpr Vector3 max(Vector3 a, Vector3 b) {
        return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
    }
};

using Int3 = Vector3<int32_t>;  ///< A cell, or a size in cells.
using Vec3 = Vector3<double>;   ///< A point or a direction.

constexpr Vec3 to_vec3(Int3 v) {
    return {static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)};
}
constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/// It does not overflow, and unlike std::hypot it gives the same bits with every library.
inline double length(Vec3 v) {
    const Vec3 size{std::abs(v.x), std::abs(v.y), std::abs(v.z)};
    const double most = std::max({size.x, size.y, size.z});
    if (most == 0) return size.x + size.y + size.z;
    const Vec3 share{size.x / most, size.y / most, size.z / most};
    return most * std::sqrt(dot(share, share));
}
inline Vec3 normalize(Vec3 v) {
    const double size = length(v);
    return {v.x / size, v.y / size, v.z / size};
}
inline bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

/// The cells from `min`, included, to `max`, excluded.
struct Box {
    Int3 min;
    Int3 max;

    friend constexpr bool operator==(const Box&, const Box&) = default;
    [[nodiscard]] constexpr bool empty() const { return min.x >= max.x || min.y >= max.y || min.z >= max.z; }
    /// Only for boxes less than 2^31 cells across, as all are that pass check_size.
    [[nodiscard]] constexpr Int3 size() const { return empty() ? Int3{} : max - min; }
    [[nodiscard]] constexpr uint64_t volume() const {
        const Int3 sides = size();
        return static_cast<uint64_t>(sides.x) * sides.y * sides.z;
    }
    [[nodiscard]] constexpr Vec3 center() const { return (to_vec3(min) + to_vec3(max)) * 0.5; }
    [[nodiscard]] constexpr bool contains(Int3 cell) const {
        return cell.x >= min.x && cell.y >= min.y && cell.z >= min.z && cell.x < max.x && cell.y < max.y &&
               cell.z < max.z;
    }
};

/// The cells in both boxes.
constexpr Box intersect(const Box& a, const Box& b) {
    const Box both{max(a.min, b.min), min(a.max, b.max)};
    return both.empty() ? Box{} : both;
}

/// The smallest box around both.
constexpr Box unite(const Box& a, const Box& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {min(a.min, b.min), max(a.max, b.max)};
}

/// The cells whose centers are at most `radius` from `center`.
struct Sphere {
    Vec3 center;
    double radius = 0;

    friend constexpr bool operator==(const Sphere&, const Sphere&) = default;
};

/// The points p for which dot(normal, p) equals `offset`. The normal has length 1.
struct Plane {
    Vec3 normal{0, 0, 1};
    double offset = 0;

    /// How far a point lies on the side that the normal points to.
    [[nodiscard]] constexpr double height_of(Vec3 point) const { return dot(normal, point) - offset; }
};

struct Ray {
    Vec3 origin;
    Vec3 direction;  ///< Of any length but 0.
    double max_distance = std::numeric_limits<double>::infinity();
};

}  // namespace scree
