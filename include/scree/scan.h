// Module: core
#pragma once

#include <scree/geometry.h>

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

namespace scree {

/// One part of a label map, such as an organ.
struct ScanLabel {
    int64_t value = 0;
    double volume = 0;  ///< Of its samples, in cubic millimeters.
};

/// A grid of numbers in host memory, such as a CT scan, and where it lies in space.
struct Scan {
    Int3 dims;
    /// As the file stored them, or as floats where none of the other types can hold them. x runs fastest,
    /// then y, then z. Doubles are only for the time while a file is read: they keep large labels apart.
    std::variant<std::vector<uint8_t>, std::vector<int16_t>, std::vector<uint16_t>, std::vector<float>,
                 std::vector<double>>
        samples;
    double slope = 1;  ///< A sample's value is slope * sample + intercept. Always above 0.
    double intercept = 0;
    double min = 0;  ///< Of the finite values, without those that mean "no data".
    double max = 0;

    // Sample (i, j, k) is at slice_origins[k] + i * x_step + j * y_step, in millimeters in the patient's LPS
    // frame. The axes may be sheared or left-handed, and the slices unevenly spaced.
    Vec3 x_step{1, 0, 0};
    Vec3 y_step{0, 1, 0};
    std::vector<Vec3> slice_origins;  ///< One for each slice, in order along the slices' normal.
    /// The mean step from one slice's origin to the next; a single slice's thickness.
    Vec3 z_step{0, 0, 1};

    /// The integer sample that means "no data", if there is one. It is below all others. In floats, that is
    /// NaN.
    std::optional<int32_t> no_data;
    /// By rising value, without the background of 0. Empty unless the scan is a label map.
    std::vector<ScanLabel> labels;
};

}  // namespace scree
