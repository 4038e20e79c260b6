#pragma once

#include <scree/view.h>

#include <array>

#include "render/lighting/lighting_constants.h"

namespace scree {

/// The light of a sky, from the scattering of sunlight and moonlight in the Earth's air.
struct Atmosphere {
    /// `glow` is the color of clouds here.
    Daylight daylight{};
    /// The sky-view lookup table, with colors packed as in rgb.glsl. It is indexed by the sine of half the
    /// azimuth from the sun, then by the square root of the direction's height.
    std::array<uint32_t, size_t{kAirEdge} * kAirEdge> table{};

    /// Takes about a millisecond when the sun's height has changed, and otherwise none.
    void update(const Sky& sky);

private:
    double height_ = 2;
    Vec3 key_color_;
    Vec3 ambient_;
    Vec3 clouds_;
};

}  // namespace scree
