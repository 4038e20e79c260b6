// Module: core
#pragma once

#include <scree/cell.h>
#include <scree/geometry.h>
#include <scree/result.h>

#include <optional>

namespace scree {

struct Camera {
    Vec3 position{0, 0, 0};
    Vec3 look_at{0, 0, -1};
    Vec3 up{0, 1, 0};         ///< Where it is parallel to the view, -z is up in the picture.
    double fov = 60;          ///< Vertical, in degrees.
    double orthographic = 0;  ///< If above 0: no perspective, and the picture is this many cells high.
    double aperture = 0;      ///< The lens's radius in cells, focused on `look_at`. Only path tracing blurs.

    /// Checks that the camera is valid for rendering.
    Result<> check() const;

    struct Axes {
        Vec3 right;
        Vec3 up;
        Vec3 forward;
    };
    /// Its unit axes.
    [[nodiscard]] Axes axes() const;

    /// The ray through (u, v), where (0, 0) is the picture's top left corner and (1, 1) its bottom right.
    /// `aspect` is width over height.
    [[nodiscard]] Ray ray(double u, double v, double aspect) const;

    /// This camera, moved to where it sees all of `box` from the front, right and above.
    [[nodiscard]] Camera framing(const Box& box, double aspect) const;

    friend bool operator==(const Camera&, const Camera&) = default;
};

struct Sky {
    /// The sun is at +x at 6, 60° up toward +z at 12, and at -x at 18.
    double hour = 14;
    std::optional<Vec3> sun;  ///< Points at the sun, and overrides `hour`.
    /// If set, a sea is drawn from the world's sides to the horizon, with its surface at this y. It has no
    /// cells.
    std::optional<int32_t> sea_level;
    double haze = 1;  ///< How thick the air is, from 0 to 100. Thick air shows shafts of light.
    /// If set, this even light comes from all sides, in place of sun and sky. The low preset ignores it.
    std::optional<Rgb> color;
    double day_seconds = 0;  ///< If above 0, an engine moves `hour` on, by a whole day in this time.

    /// The unit vector toward the sun.
    [[nodiscard]] Vec3 sun_direction() const;
    /// This sky, `seconds` later.
    [[nodiscard]] Sky after(double seconds) const;

    friend bool operator==(const Sky&, const Sky&) = default;
};

/// A point of light that casts shadows. It is not drawn, and lights nothing from inside an opaque cell.
struct Lamp {
    Vec3 position;
    Rgb color{255, 214, 160};
    double range = 12;  ///< In cells: the distance at which it is as bright as the sun.
};
inline constexpr size_t kMaxLamps = 256;
inline constexpr double kMaxLampRange = 10'000;

/// A ball of dust, which is only drawn. It fills the air within the world's bounds.
struct Puff {
    Vec3 center;
    double radius = 8;
    double opacity = 0.5;  ///< The share of the light that it stops through its middle; below 1.
    Rgb color{188, 176, 158};
};
inline constexpr size_t kMaxPuffs = 64;

}  // namespace scree
