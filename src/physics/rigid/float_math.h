// The floats in which contacts are found and solved. They only ever hold differences of positions, so the
// size of the world does not matter.
#pragma once

#include <cmath>
#include <concepts>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "core/contact_state.h"

namespace scree::physics {

constexpr Vec3f to_vec3f(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
constexpr Vec3f to_vec3f(Int3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
using scree::to_vec3;
/// A template, so that a list in braces is still a cell.
template <std::same_as<float> T>
constexpr Vec3 to_vec3(Vector3<T> v) {
    return {v.x, v.y, v.z};
}
/// The cell of a point with no negative coordinate.
constexpr Int3 truncated(Vec3f v) {
    return {static_cast<int>(v.x), static_cast<int>(v.y), static_cast<int>(v.z)};
}
constexpr Vec3f splat(float value) { return {value, value, value}; }
constexpr Vec3f middle_of(Int3 cell) { return to_vec3f(cell) + splat(0.5F); }
constexpr Vec3f& operator+=(Vec3f& a, Vec3f b) { return a = a + b; }
constexpr Vec3f& operator-=(Vec3f& a, Vec3f b) { return a = a - b; }
constexpr float dot(Vec3f a, Vec3f b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3f cross(Vec3f a, Vec3f b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vec3f times_each(Vec3f a, Vec3f b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr float largest_of(Vec3f v) { return std::max({v.x, v.y, v.z}); }
inline Vec3f absolute(Vec3f v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
inline float length(Vec3f v) { return std::sqrt(dot(v, v)); }
inline bool is_finite(Vec3f v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }
/// 0 stays 0.
inline Vec3f direction_of(Vec3f v) { return v * (1 / (length(v) + 1e-20F)); }
inline Vec3f limited(Vec3f v, float size) { return dot(v, v) > size * size ? v * (size / length(v)) : v; }

/// A matrix, by its columns.
struct Mat3 {
    Vec3f x;
    Vec3f y;
    Vec3f z;

    friend constexpr Vec3f operator*(const Mat3& m, Vec3f v) { return m.x * v.x + m.y * v.y + m.z * v.z; }
    friend constexpr Mat3 operator*(const Mat3& a, const Mat3& b) { return {a * b.x, a * b.y, a * b.z}; }
    friend constexpr Mat3 operator*(const Mat3& m, float s) { return {m.x * s, m.y * s, m.z * s}; }
    friend constexpr Mat3 operator+(const Mat3& a, const Mat3& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
};

constexpr Mat3 diagonal(float value) { return {{value, 0, 0}, {0, value, 0}, {0, 0, value}}; }
constexpr float trace(const Mat3& m) { return m.x.x + m.y.y + m.z.z; }
constexpr Mat3 transpose(const Mat3& m) {
    return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}
inline Mat3 absolute(const Mat3& m) { return {absolute(m.x), absolute(m.y), absolute(m.z)}; }
/// Of a positive definite matrix. It is scaled first, so that its determinant stays in range.
constexpr Mat3 inverse(const Mat3& matrix) {
    const float scale = 1 / trace(matrix);
    const Mat3 m = matrix * scale;
    return transpose({cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y)}) *
           (scale / dot(m.x, cross(m.y, m.z)));
}

constexpr Quat to_quat(const Rotation& q) { return {to_vec3f(q.xyz), static_cast<float>(q.w)}; }
constexpr Quat conjugate(Quat q) { return {-q.xyz, q.w}; }
constexpr Quat operator*(Quat a, Quat b) {
    return {b.xyz * a.w + a.xyz * b.w + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz)};
}
constexpr Vec3f operator*(Quat q, Vec3f v) { return v + cross(q.xyz, cross(q.xyz, v) + v * q.w) * 2.0F; }
constexpr Mat3 matrix_of(Quat q) { return {q * Vec3f{1, 0, 0}, q * Vec3f{0, 1, 0}, q * Vec3f{0, 0, 1}}; }
/// A small rotation vector as a quaternion that is not yet of length 1, by a series for the tangent.
constexpr Quat small_turn(Vec3f by) { return {by * (0.5F + dot(by, by) / 24), 1}; }
inline Quat turned_by(Quat q, Vec3f by) {
    const Quat made = small_turn(by) * q;
    const float scale = 1 / std::sqrt(dot(made.xyz, made.xyz) + made.w * made.w);
    return {made.xyz * scale, made.w * scale};
}
inline Rotation normalized(const Rotation& q) {
    const double scale = 1 / std::sqrt(dot(q.xyz, q.xyz) + q.w * q.w);
    return {q.xyz * scale, q.w * scale};
}

/// Four lanes, each rounded as a float is.
using Wide = float __attribute__((vector_size(16)));
inline constexpr int kLanes = 4;

inline Wide wide(float value) { return Wide{value, value, value, value}; }
inline Wide larger(Wide a, Wide b) { return a > b ? a : b; }
inline Wide smaller(Wide a, Wide b) { return a < b ? a : b; }
#ifdef __SSE__
inline Wide square_root(Wide a) { return _mm_sqrt_ps(a); }
/// Bit i says whether a is less than b in lane i.
inline unsigned lanes_below(Wide a, Wide b) { return _mm_movemask_ps(_mm_cmplt_ps(a, b)); }
#else
inline Wide square_root(Wide a) {
    return Wide{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
}
inline unsigned lanes_below(Wide a, Wide b) {
    const auto below = a < b;
    return (below[0] & 1) | (below[1] & 2) | (below[2] & 4) | (below[3] & 8);
}
#endif

// Vectors of eight lanes go only to inlined functions, so their calling convention does not matter.
#pragma GCC diagnostic ignored "-Wpsabi"

/// A vector in each lane of `W`.
template <class W>
struct WideVector {
    W x{};
    W y{};
    W z{};

    [[nodiscard]] Vec3f lane(int i) const { return {x[i], y[i], z[i]}; }
    void set_lane(int i, Vec3f v) {
        x[i] = v.x;
        y[i] = v.y;
        z[i] = v.z;
    }
    friend WideVector operator+(const WideVector& a, const WideVector& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend WideVector operator-(const WideVector& a, const WideVector& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend WideVector operator*(const WideVector& a, const W& s) { return {a.x * s, a.y * s, a.z * s}; }
    friend W dot(const WideVector& a, const WideVector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend WideVector cross(const WideVector& a, const WideVector& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
};
using Wide3 = WideVector<Wide>;

inline Wide3 wide(Vec3f v) { return {wide(v.x), wide(v.y), wide(v.z)}; }
inline Wide3 absolute(const Wide3& v) { return {larger(v.x, -v.x), larger(v.y, -v.y), larger(v.z, -v.z)}; }

/// A matrix in each lane of `W`.
template <class W>
struct WideMatrix {
    WideVector<W> x;
    WideVector<W> y;
    WideVector<W> z;

    void set_lane(int i, const Mat3& m) {
        x.set_lane(i, m.x);
        y.set_lane(i, m.y);
        z.set_lane(i, m.z);
    }
    friend WideVector<W> operator*(const WideMatrix& m, const WideVector<W>& v) {
        return m.x * v.x + m.y * v.y + m.z * v.z;
    }
    friend W trace(const WideMatrix& m) { return m.x.x + m.y.y + m.z.z; }
};
using WideMat3 = WideMatrix<Wide>;

inline WideMat3 wide(const Mat3& m) { return {wide(m.x), wide(m.y), wide(m.z)}; }

}  // namespace scree::physics
