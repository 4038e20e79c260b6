#include "render/sky/daylight.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace scree {
namespace {

/// A keyframe of the sky's colors at one height of the sun, which is the y of its direction. The colors are
/// chosen by eye.
struct SkyKeyframe {
    double height;
    Vec3 key;
    Vec3 zenith;
    Vec3 horizon;
    Vec3 glow;
    Vec3 ambient;
};

/// The moon takes over from the sun here, where neither gives light.
constexpr double kMoonrise = -0.04;

// By day, key and ambient add up to about white on level ground, so that colors there are the artist's.
// clang-format off
constexpr std::array<SkyKeyframe, 7> kSkyKeyframes{{
    {-0.30,     {0.085, 0.115, 0.19}, {0.003, 0.006, 0.022}, {0.020, 0.032, 0.068}, {0, 0, 0},          {0.036, 0.050, 0.10}},
    {-0.14,     {0.03, 0.04, 0.07},   {0.010, 0.020, 0.070}, {0.065, 0.070, 0.150}, {0.16, 0.04, 0.01}, {0.065, 0.078, 0.15}},
    {kMoonrise, {0, 0, 0},            {0.035, 0.065, 0.200}, {0.260, 0.190, 0.290}, {0.75, 0.18, 0},    {0.170, 0.165, 0.27}},
    {0.02,      {0.90, 0.32, 0.10},   {0.060, 0.115, 0.320}, {0.480, 0.330, 0.360}, {1.00, 0.30, 0},    {0.240, 0.230, 0.34}},
    {0.14,      {1.60, 0.92, 0.42},   {0.085, 0.200, 0.520}, {0.660, 0.550, 0.520}, {0.70, 0.28, 0},    {0.280, 0.300, 0.43}},
    {0.38,      {1.36, 1.14, 0.82},   {0.070, 0.280, 0.720}, {0.600, 0.750, 0.860}, {0.30, 0.20, 0.06}, {0.330, 0.410, 0.54}},
    {0.80,      {0.98, 0.89, 0.72},   {0.070, 0.300, 0.780}, {0.580, 0.760, 0.900}, {0.20, 0.16, 0.08}, {0.340, 0.420, 0.55}},
}};
// clang-format on

}  // namespace

Daylight daylight_of(const Sky& sky) {
    const Vec3 sun = sky.sun_direction();
    size_t upper = 1;
    while (upper + 1 < kSkyKeyframes.size() && kSkyKeyframes[upper].height < sun.y) ++upper;
    const SkyKeyframe& from = kSkyKeyframes[upper - 1];
    const SkyKeyframe& to = kSkyKeyframes[upper];
    const double share = std::clamp((sun.y - from.height) / (to.height - from.height), 0.0, 1.0);
    const auto blend = [&](Vec3 SkyKeyframe::* color) {
        return to_floats(from.*color * (1 - share) + to.*color * share);
    };
    Vec3 key = sun.y < kMoonrise ? -sun : sun;
    // The last light of a setting sun must not come from under the floor.
    key.y = std::max(key.y, 0.0);
    return {.sun = to_floats(sun),
            .key = to_floats(normalize(key)),
            .key_color = blend(&SkyKeyframe::key),
            .zenith = blend(&SkyKeyframe::zenith),
            .horizon = blend(&SkyKeyframe::horizon),
            .glow = blend(&SkyKeyframe::glow),
            .ambient = blend(&SkyKeyframe::ambient),
            .night = static_cast<float>(std::clamp((kMoonrise - sun.y) * 4, 0.0, 1.0))};
}

}  // namespace scree
