// The sRGB transfer function, between values from 0 to 1, and the direct colors of cells.
#pragma once

#include <scree/cell.h>
#include <scree/geometry.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace scree {

inline double linear_from_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

inline double srgb_from_linear(double value) {
    return value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

inline Vec3 linear_from_rgb(Rgb color) {
    return {linear_from_srgb(color.r / 255.0), linear_from_srgb(color.g / 255.0),
            linear_from_srgb(color.b / 255.0)};
}

/// From 0 to 255; 0 for NaN.
inline uint8_t byte_of(double fraction) {
    return fraction > 0 ? static_cast<uint8_t>(std::lround(std::min(fraction, 1.0) * 255)) : 0;
}

/// The nearest of the colors that need no palette.
constexpr uint16_t direct_color_of(Rgb rgb) {
    const auto level = [](int value) { return (value * 31 + 127) / 255; };
    return static_cast<uint16_t>(kDirectColor | level(rgb.r) << 10 | level(rgb.g) << 5 | level(rgb.b));
}

constexpr Rgb rgb_of_direct(uint16_t color) {
    const auto channel = [&](int shift) {
        const int level = color >> shift & 31;
        return static_cast<uint8_t>(level << 3 | level >> 2);
    };
    return {channel(10), channel(5), channel(0)};
}

}  // namespace scree
