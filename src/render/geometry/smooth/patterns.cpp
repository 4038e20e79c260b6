#include "render/geometry/smooth/patterns.h"

#include <bit>
#include <cmath>
#include <functional>
#include <span>

#include "core/hash.h"
#include "core/srgb.h"

namespace scree {
namespace {

constexpr int kPatternEdge = 256;
constexpr int kLargestMipmap = 2048;

/// A random value from 0 to 1 at each point of a lattice that wraps after `period`.
double lattice(int x, int y, int period, uint32_t salt) {
    return hash_cell({(x + period) % period, (y + period) % period, period}, salt) * 0x1p-32;
}

/// Value noise from -1 to 1 that tiles the unit square, from `period` waves up.
double clouded(double u, double v, int period, double falloff) {
    double sum = 0;
    for (double weight = 1; period < kPatternEdge; period *= 2, weight *= falloff) {
        const auto x = static_cast<int>(u * period);
        const auto y = static_cast<int>(v * period);
        const auto eased = [](double t) { return t * t * (3 - 2 * t); };
        const auto row = [&](int at) {
            return std::lerp(lattice(x, at, period, 1), lattice(x + 1, at, period, 1), eased(u * period - x));
        };
        sum += weight * (std::lerp(row(y), row(y + 1), eased(v * period - y)) - 0.5);
    }
    return sum;
}

/// Worley noise: the distances to the two nearest feature points, and an id for the nearest.
Vec3 cobbles(double u, double v, int period) {
    Vec3 found{9, 9, 0};
    for (int i = 0; i < 9; ++i) {
        const int x = static_cast<int>(u * period) + i % 3 - 1;
        const int y = static_cast<int>(v * period) + i / 3 - 1;
        const double away =
            std::hypot(x + lattice(x, y, period, 2) - u * period, y + lattice(x, y, period, 3) - v * period);
        found = away < found.x ? Vec3{away, found.x, lattice(x, y, period, 4)}
                               : Vec3{found.x, std::min(found.y, away), found.z};
    }
    return found;
}

/// What the pattern multiplies a linear color by.
Vec3 pattern_at(Pattern pattern, double u, double v) {
    constexpr Vec3 kEven{1, 1, 1};
    if (pattern == Pattern::kBricks) {
        const auto course = static_cast<int>(v * 8);
        const double along = u * 4 + course % 2 * 0.5;
        const double joint = std::min(2 * (0.5 - std::abs(along - std::floor(along) - 0.5)),
                                      0.5 - std::abs(v * 8 - course - 0.5));
        const double tone = lattice(static_cast<int>(along) % 4, course, 8, 5);
        const double face = std::clamp((joint + 0.03 * clouded(u, v, 32, 0.6)) * 16 - 0.5, 0.0, 1.0);
        return Vec3{1 + 0.3 * tone, 1 + 0.12 * tone, 1} *
               (std::lerp(0.35, 0.8 + 0.5 * tone, face) * (1 + 0.35 * clouded(u, v, 8, 0.75)));
    }
    if (pattern == Pattern::kRock) {
        const Vec3 slab = cobbles(u, v, 6);
        const double crack = std::clamp((slab.y - slab.x + 0.08 * clouded(u, v, 16, 0.6)) * 14, 0.55, 1.0);
        return kEven * (crack * (0.9 + 0.25 * slab.z) * (1 + 0.5 * clouded(u, v, 4, 0.7)));
    }
    if (pattern == Pattern::kEarth) {
        const Vec3 pebble = cobbles(u, v, 14);
        const double stone = std::clamp((pebble.z * pebble.z * 0.42 - 0.1 - pebble.x) * 14, 0.0, 1.0);
        const double rim =
            std::clamp(1 - std::abs(pebble.z * pebble.z * 0.42 - 0.05 - pebble.x) * 16, 0.0, 1.0) * pebble.z;
        const double grit = 0.5 * clouded(u, v, 64, 1);
        return kEven * ((1 + 0.6 * clouded(u, v, 4, 0.9) + grit) * (1 - 0.5 * rim)) +
               Vec3{0.5, 1.1, 2.2} * stone;
    }
    if (pattern == Pattern::kTurf) {
        const double dry = clouded(u, v, 4, 0.6);
        return Vec3{1 + 0.45 * dry, 1 + 0.12 * dry, 1} * (1 + 0.5 * clouded(u, v, 32, 1));
    }
    if (pattern == Pattern::kRipples) {
        return kEven * (1 + 0.06 * std::sin(6.2831853 * (7 * v + 2 * u + clouded(u, v, 2, 0.4))) +
                        0.12 * clouded(u, v, 64, 1));
    }
    return kEven;
}

Pattern pattern_for(const Material& material) {
    if (material.id == kStone) return Pattern::kRock;
    if (material.id == kSoil || material.id == kGravel) return Pattern::kEarth;
    if (material.id == kGrass || material.id == kLeaves) return Pattern::kTurf;
    return material.phase == Phase::kPowder ? Pattern::kRipples : Pattern::kPlain;
}

Vec3 linear_of(const uint8_t* rgb) {
    static const std::array<double, 256> known = [] {
        std::array<double, 256> all{};
        for (int i = 0; i < 256; ++i) all[i] = linear_from_srgb(i / 255.0);
        return all;
    }();
    return {known[rgb[0]], known[rgb[1]], known[rgb[2]]};
}

/// The mean of the pixels under one texel.
Vec3 image_at(const ByteImage& image, int x, int y, int edge) {
    const auto span = [&](int at, int size) {
        return std::pair(at * size / edge, std::max((at + 1) * size / edge, at * size / edge + 1));
    };
    const auto [left, right] = span(x, image.width);
    const auto [top, bottom] = span(y, image.height);
    Vec3 sum;
    for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right; ++column)
            sum = sum + linear_of(&image.values[(static_cast<size_t>(row) * image.width + column) * 3]);
    }
    return sum * (1.0 / ((right - left) * (bottom - top)));
}

}  // namespace

Mipmaps mipmaps_of(const SmoothMaterial& material, const Material& own) {
    Mipmaps made{.edge = kPatternEdge};
    const ByteImage* image = material.texture.get();
    if (image != nullptr) {
        made.edge = std::min(static_cast<int>(std::bit_ceil<uint32_t>(std::max(image->width, image->height))),
                             kLargestMipmap);
        made.aspect = static_cast<float>(image->width) / static_cast<float>(image->height);
    }
    const Vec3 color = linear_from_rgb(own.look.color);
    std::vector<Vec3> level;
    for (int y = 0; y < made.edge; ++y) {
        for (int x = 0; x < made.edge; ++x) {
            if (image != nullptr) {
                level.push_back(image_at(*image, x, y, made.edge));
                continue;
            }
            const Vec3 by = pattern_at(material.pattern.value_or(pattern_for(own)), (x + 0.5) / made.edge,
                                       (y + 0.5) / made.edge);
            level.push_back(max(Vec3{color.x * by.x, color.y * by.y, color.z * by.z}, Vec3{}));
        }
    }
    for (int edge = made.edge; edge > 0; edge /= 2) {
        const auto byte = [](double value) { return uint32_t{byte_of(srgb_from_linear(value))}; };
        for (const Vec3 texel : std::span(level).first(static_cast<size_t>(edge) * edge)) {
            made.texels.push_back(byte(texel.x) | byte(texel.y) << 8 | byte(texel.z) << 16);
        }
        for (int i = 0; i < edge * edge / 4; ++i) {
            const int first = i % (edge / 2) * 2 + i / (edge / 2) * 2 * edge;
            level[i] =
                (level[first] + level[first + 1] + level[first + edge] + level[first + edge + 1]) * 0.25;
        }
    }
    return made;
}

}  // namespace scree
