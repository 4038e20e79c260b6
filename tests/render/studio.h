// A small world and a renderer, for tests of how things look.
#pragma once

#include <scree/readback.h>
#include <scree/renderer.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "support/support.h"

namespace scree::test {

/// A gray slab with its top at y = 4, seen from straight above with one pixel for each cell: pixel (x, y)
/// shows the column (x, z = y).
class Studio : public ::testing::Test {
protected:
    static constexpr int kSide = 64;
    static constexpr Rgb kGray{150, 150, 150};

    Studio() { place({{0, 0, 0}, {kSide, 4, kSide}}, kStone, kGray); }

    void place(const Box& box, MaterialId material, std::optional<Rgb> color = {}) {
        must(world_.edit({.shape = box, .material = material, .color = color}).wait());
    }
    FloatImage still(int samples = 1) {
        must(renderer_.draw_still(world_, shot_, samples));
        return must(renderer_.read_floats());
    }
    ByteImage still_bytes() {
        must(renderer_.draw_still(world_, shot_, 1));
        return must(renderer_.read_bytes());
    }
    FloatImage moving(int frames) {
        for (int i = 0; i < frames; ++i) must(renderer_.draw(world_, shot_));
        return must(renderer_.read_floats());
    }
    /// Those of the last picture.
    std::vector<float> read_depths() {
        const HostImage depth = must(read_image(device_, must(renderer_.depth())).wait());
        const auto* first = static_cast<const float*>(depth.pixels.get());
        return {first, first + ptrdiff_t{depth.width} * depth.height};
    }

    /// The root mean square of the difference, as a screen shows it, in shares of white.
    static double rms(const FloatImage& a, const FloatImage& b) {
        const auto shown = [](float light) { return std::pow(std::clamp(light, 0.0F, 1.0F), 1 / 2.2); };
        double sum = 0;
        for (size_t i = 0; i < a.values.size(); ++i)
            sum += std::pow(shown(a.values[i]) - shown(b.values.at(i)), 2);
        return std::sqrt(sum / static_cast<double>(a.values.size()));
    }

    template <class T>
    static Vec3 at(const Image<T>& image, int x, int y) {
        const std::span values =
            std::span(image.values).subspan(static_cast<size_t>(x + y * image.width) * 3);
        return {static_cast<double>(values[0]), static_cast<double>(values[1]),
                static_cast<double>(values[2])};
    }

    // NOLINTBEGIN(misc-non-private-member-variables-in-classes)
    Device device_ = make_device();
    World world_ = must(World::create(device_, {.bounds = {{0, 0, 0}, {kSide, 32, kSide}}}));
    Renderer renderer_ = must(Renderer::create(device_, {kSide, kSide}));
    Shot shot_{.camera = {.position = {32, 60, 32}, .look_at = {32, 0, 32}, .orthographic = kSide},
               .sky = {.sun = Vec3{1, 1, 0}},
               .preset = Preset::kLow};
    // NOLINTEND(misc-non-private-member-variables-in-classes)
};

}  // namespace scree::test
