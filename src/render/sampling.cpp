#include "render/sampling.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace scree {

void jitter_rays(FrameSetup& frame, uint32_t number, uint32_t count) {
    // A rank-1 lattice: one sample in each of `count` rows and columns. A stride near the square root of
    // `count` spaces them best.
    auto stride = static_cast<uint64_t>(std::sqrt(count * 1.4));
    while (std::gcd(stride, uint64_t{count}) != 1) ++stride;
    const auto middle_of = [&](uint64_t row) {
        return (static_cast<float>(row % count) + 0.5F) / static_cast<float>(count);
    };
    frame.jitter_x = middle_of(number);
    frame.jitter_y = middle_of(number * stride + count / 2);
}

void jitter_moving_rays(FrameSetup& frame, uint32_t number) {
    // The Halton sequence in bases 2 and 3. It repeats once each finished pixel has had 8 samples.
    const auto period = static_cast<uint32_t>(std::lround(8 / (frame.detail * frame.detail)));
    const auto radical_inverse = [&](uint32_t base) {
        float sum = 0;
        float place = 1;
        for (uint32_t rest = number % period + 1; rest > 0; rest /= base) {
            place /= static_cast<float>(base);
            sum += place * static_cast<float>(rest % base);
        }
        return sum;
    };
    frame.jitter_x = radical_inverse(2);
    frame.jitter_y = radical_inverse(3);
}

void jitter_sun(FrameSetup& frame, uint32_t number, uint32_t count) {
    // In radians: three times the real sun's. With few samples, a wide disc would show as separate shadows.
    const double radius = 0.014 * std::min(1.0, (count - 1) / 8.0) * std::sqrt((number + 0.5) / count);
    const double angle = 2 * std::numbers::pi * std::numbers::phi * number;
    const Vec3 sun{frame.sun.x, frame.sun.y, frame.sun.z};
    const Vec3 side = normalize(cross(sun, std::abs(sun.y) < 0.9 ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
    frame.sun =
        to_floats(normalize(sun + (side * std::cos(angle) + cross(sun, side) * std::sin(angle)) * radius));
}

}  // namespace scree
