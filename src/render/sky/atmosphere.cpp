// Rayleigh and Mie scattering with ozone, with the coefficients that Hillaire (2020) gives for the Earth.
// Multiple scattering is treated as isotropic. Lengths are in kilometers.
#include "render/sky/atmosphere.h"

#include <cmath>
#include <numbers>
#include <vector>

#include "core/srgb.h"

namespace scree {
namespace {

constexpr double kGroundRadius = 6360;
constexpr double kAirHeight = 64;
constexpr Vec3 kRayleigh{5.8e-3, 13.6e-3, 33.1e-3};
constexpr double kMie = 6e-3;
constexpr Vec3 kOzone{0.65e-3, 1.88e-3, 0.085e-3};
constexpr Vec3 kWhite{1, 1, 1};
constexpr int kAirSteps = 12;
/// A picture has less range than the eye, so the sky is brighter against the sun than it is outdoors.
constexpr double kSkyGain = 3;
constexpr Vec3 kSunlight{1.16, 1.14, 1.12};
/// Likewise the night is far brighter than it is, and blue, as it looks.
constexpr Vec3 kMoonlight{0.055, 0.085, 0.17};
constexpr double kMoonTakesOver = -0.03;

Vec3 times(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
Vec3 passed(Vec3 depth) { return {std::exp(-depth.x), std::exp(-depth.y), std::exp(-depth.z)}; }
double luminance(Vec3 color) { return dot(color, {0.21, 0.72, 0.07}); }

struct AirSample {
    double length = 0;
    double along = 0;
    double height = 0;
    Vec3 molecules;
    double dust = 0;
    Vec3 extinction;
};

/// Marches from `height` to the top of the atmosphere, along a direction whose y is `rise`.
std::array<AirSample, kAirSteps> steps_out(double height, double rise) {
    const double radius = kGroundRadius + height;
    const double top = kGroundRadius + kAirHeight;
    const double reach = std::sqrt(radius * radius * (rise * rise - 1) + top * top) - radius * rise;
    std::array<AirSample, kAirSteps> steps;
    for (int i = 0; i < kAirSteps; ++i) {
        const double from = reach * std::pow(static_cast<double>(i) / kAirSteps, 2);
        const double to = reach * std::pow(static_cast<double>(i + 1) / kAirSteps, 2);
        const double along = (from + to) / 2;
        // A ray through the ground meets air so thick that nothing passes.
        const double level =
            std::max(std::sqrt(radius * radius + along * (along + 2 * radius * rise)) - kGroundRadius, -9.0);
        AirSample& step = steps[i] = {to - from, along, level, kRayleigh * std::exp(-level / 8),
                                      kMie * std::exp(-level / 1.2)};
        step.extinction = step.molecules + kWhite * (1.1 * step.dust) +
                          kOzone * std::max(1 - std::abs(level - 25) / 15, 0.0);
    }
    return steps;
}

Vec3 sunlight_at(double height, double rise) {
    constexpr int kHeights = 24;
    constexpr int kRises = 96;
    static const std::vector<Vec3> known = [] {
        std::vector<Vec3> all;
        for (int i = 0; i < kHeights * kRises; ++i) {
            const double level =
                std::pow(std::floor(static_cast<double>(i) / kRises) / kHeights, 2) * kAirHeight;
            Vec3 depth;
            for (const AirSample& step :
                 steps_out(level, std::pow(2.0 * (i % kRises) / (kRises - 1) - 1, 3))) {
                depth = depth + step.extinction * step.length;
            }
            all.push_back(passed(depth));
        }
        return all;
    }();
    const double row = std::min(std::sqrt(std::max(height, 0.0) / kAirHeight) * kHeights, kHeights - 1.001);
    const double column = std::clamp((std::cbrt(rise) + 1) / 2 * (kRises - 1), 0.0, kRises - 1.001);
    const auto blend = [](Vec3 a, Vec3 b, double at) { return a + (b - a) * (at - std::floor(at)); };
    const Vec3* first = &known[static_cast<size_t>(row) * kRises + static_cast<size_t>(column)];
    return blend(blend(first[0], first[1], column), blend(first[kRises], first[kRises + 1], column), row);
}

using SkyRow = std::array<Vec3, kAirEdge>;

/// The sky in directions whose y is `rise`, under a unit light whose direction has a y of `sun`.
SkyRow sky_row(double rise, double sun, bool opposite) {
    constexpr double kForward = 0.76;
    SkyRow row{};
    Vec3 reaches = kWhite * (std::numbers::pi * kSkyGain);
    const Vec3 even = sunlight_at(20, sun + 0.05) * (0.012 + 0.04 * std::max(sun, 0.0));
    for (const AirSample& step : steps_out(0.3, rise)) {
        const Vec3 kept = passed(step.extinction * step.length);
        const Vec3 lost = kWhite - kept;
        const Vec3 weight = times(
            reaches, {lost.x / step.extinction.x, lost.y / step.extinction.y, lost.z / step.extinction.z});
        for (int column = 0; column < kAirEdge; ++column) {
            const double turn = (1 - 2 * std::pow(column / (kAirEdge - 1.0), 2)) * (opposite ? -1 : 1);
            const double angle = rise * sun + std::sqrt((1 - rise * rise) * (1 - sun * sun)) * turn;
            const Vec3 light = sunlight_at(
                step.height, (kGroundRadius * sun + step.along * angle) / (kGroundRadius + step.height));
            const double away = 1 + kForward * (kForward - 2 * angle);
            const double mie = 0.35 * (1 - kForward * kForward) / (away * std::sqrt(away));
            const Vec3 once = (step.molecules * (0.75 * (1 + angle * angle)) + kWhite * (step.dust * mie)) *
                              (0.25 / std::numbers::pi);
            row[column] = row[column] + times(weight, times(once, light) +
                                                          times(step.molecules + kWhite * step.dust, even));
        }
        reaches = times(reaches, kept);
    }
    return row;
}

uint32_t packed_rgb(Vec3 color) {
    const int exponent =
        std::clamp(std::ilogb(std::max({color.x, color.y, color.z, 1e-9}) * 1.001) + 16, 0, 31);
    const auto part = [&](double value) {
        return static_cast<uint32_t>(std::lround(std::ldexp(value, 24 - exponent)));
    };
    return part(color.x) | part(color.y) << 9 | part(color.z) << 18 | static_cast<uint32_t>(exponent) << 27;
}

}  // namespace

void Atmosphere::update(const Sky& sky) {
    const Vec3 sun = sky.sun_direction();
    const double height = std::round(sun.y * 2048) / 2048;
    const double night = std::clamp((kMoonTakesOver - height) * 7, 0.0, 1.0);
    if (height != std::exchange(height_, height)) {
        const auto rise_of = [](int row) { return std::pow(row / (kAirEdge - 1.0), 2); };
        const auto mean_of = [&](const std::vector<SkyRow>& rows) {
            Vec3 sum;
            for (int i = 0; i < kAirEdge * kAirEdge; ++i) {
                sum = sum + rows[i / kAirEdge][i % kAirEdge] *
                                (4 * std::pow(rise_of(i / kAirEdge), 1.5) / (kAirEdge * kAirEdge));
            }
            return sum;
        };
        std::vector<SkyRow> rows(kAirEdge);
        for (int row = 0; row < kAirEdge && height > -0.35; ++row)
            rows[row] = sky_row(rise_of(row), height, false);
        key_color_ = sunlight_at(0.3, height) * std::clamp(height * 60 + 0.5, 0.0, 1.0);
        // Eye adaptation partly compensates for the dimness of dusk.
        const double level = luminance(key_color_) * std::max(height, 0.0) + luminance(mean_of(rows));
        const Vec3 gain = kSunlight * std::clamp(std::pow(1.05 / (level + 1e-9), 0.5), 1.0, 9.0);
        const Vec3 moon = kMoonlight * night;
        for (int row = 0; row < kAirEdge; ++row) {
            const SkyRow moonlit = night > 0 ? sky_row(rise_of(row), std::max(-height, 0.5), true) : SkyRow{};
            for (int column = 0; column < kAirEdge; ++column) {
                rows[row][column] = times(rows[row][column], gain) + times(moonlit[column], moon) * 0.45;
                table[row * kAirEdge + column] = packed_rgb(rows[row][column]);
            }
        }
        key_color_ = times(key_color_, gain) + moon;
        clouds_ = mean_of(rows) * 0.7 +
                  times(sunlight_at(3, height + 0.01), gain) * (0.3 + 0.35 * std::max(height, 0.0)) +
                  moon * 0.16;
        ambient_ = mean_of(rows) * (1 - kCloudCover) + clouds_ * kCloudCover;
    }
    Vec3 key = sun.y < kMoonTakesOver ? -sun : sun;
    key.y = std::max(key.y, 0.0);
    daylight = {.sun = to_floats(sun),
                .key = to_floats(normalize(key)),
                .key_color = to_floats(key_color_),
                .glow = to_floats(clouds_),
                .ambient = to_floats(ambient_),
                .night = static_cast<float>(night)};
    if (const std::optional<Rgb>& color = sky.color) {
        daylight.key_color = {};
        daylight.ambient = to_floats(linear_from_rgb(*color));
    }
}

}  // namespace scree
