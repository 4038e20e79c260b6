// Elementary functions that give the same bits on every platform, as the C library's do not. They use only
// operations that IEEE 754 defines exactly, and are good to a few units in the last place.
#pragma once

#include <cmath>
#include <numbers>

namespace scree::portable {

/// The same angle, from -pi to pi. One too large to have a meaning gives 0.
inline double wrap_angle(double radians) {
    // A full turn in two parts, the first so short that its multiples are exact (Cody and Waite).
    constexpr double kTurnHigh = 6.28125;
    constexpr double kTurnLow = 1.9353071795864769253e-3;
    if (std::abs(radians) > 1e12) return 0;
    const double turns = std::floor(radians / (2 * std::numbers::pi) + 0.5);
    return radians - turns * kTurnHigh - turns * kTurnLow;
}

inline double sin(double radians) {
    double x = wrap_angle(radians);
    if (std::abs(x) > std::numbers::pi / 2) x = (x > 0 ? std::numbers::pi : -std::numbers::pi) - x;
    double series = 1;
    for (int n = 22; n > 0; n -= 2) series = 1 - series * x * x / (n * (n + 1));
    return x * series;
}

inline double cos(double radians) {
    const double half = sin(wrap_angle(radians) / 2);
    return 1 - 2 * half * half;
}

/// From -pi to pi, and 0 at the origin.
inline double atan2(double y, double x) {
    if (x == 0 && y == 0) return 0;
    const bool steep = std::abs(y) > std::abs(x);
    double tangent = steep ? std::abs(x / y) : std::abs(y / x);
    // Halving the angle twice makes the series short.
    for (int i = 0; i < 2; ++i) tangent /= 1 + std::sqrt(1 + tangent * tangent);
    double series = 0;
    for (int n = 23; n > 0; n -= 2) series = 1.0 / n - series * tangent * tangent;
    double angle = 4 * tangent * series;
    if (steep) angle = std::numbers::pi / 2 - angle;
    if (x < 0) angle = std::numbers::pi - angle;
    return y < 0 ? -angle : angle;
}

/// For `x` from -1 to 1.
constexpr double exp(double x) {
    double series = 1;
    for (int n = 18; n > 0; --n) series = 1 + series * x / n;
    return series;
}

constexpr double lerp(double from, double to, double share) { return from + (to - from) * share; }

}  // namespace scree::portable
