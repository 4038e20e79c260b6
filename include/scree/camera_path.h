// Module: core
// Moving cameras, for video.
#pragma once

#include <scree/view.h>

#include <vector>

namespace scree {

struct CameraKey {
    double time = 0;  ///< In seconds.
    Camera camera;

    friend bool operator==(const CameraKey&, const CameraKey&) = default;
};

struct CameraPath {
    std::vector<CameraKey> keys;  ///< By rising time.

    /// Checks that the times are finite and increasing, and that each key's camera is valid.
    Result<> check() const;

    /// The camera on a smooth curve through the keys, which must not be empty. No coordinate leaves the range
    /// of the two keys around `time`, so two equal keys hold still. Beyond the ends, it is the nearest key.
    [[nodiscard]] Camera at(double time) const;

    friend bool operator==(const CameraPath&, const CameraPath&) = default;
};

/// `camera`, carried around the vertical through its `look_at`, counterclockwise as seen from above.
[[nodiscard]] Camera orbited(const Camera& camera, double degrees);

}  // namespace scree
