// Module: scan
// Work on scans in host memory, between read_scan and mesh_scan. No GPU is used, and any thread may call.
#pragma once

#include <scree/image.h>
#include <scree/result.h>
#include <scree/scan.h>

#include <cstdint>

namespace scree {

/// Returns a scan whose surface at the level `low` encloses the values above `low` and up to `high`.
[[nodiscard]] Result<Scan> select_range(const Scan& scan, double low, double high);

/// Returns the box of a label map around one label. Its surface at the level 0.5 encloses that label.
[[nodiscard]] Result<Scan> select_label(const Scan& scan, int64_t label);

/// The widest gap that close_gaps takes, in samples along any axis.
inline constexpr int kMaxGapSamples = 256;

/// Morphological closing with a ball. Returns a scan whose surface at `level` also encloses the gaps, cracks
/// and cavities that are up to `width_mm` wide, to within a sample. Elsewhere the surface stays as it is.
[[nodiscard]] Result<Scan> close_gaps(const Scan& scan, double level, double width_mm);

/// A box along the patient's axes, in millimeters.
struct ScanBounds {
    Vec3 low;
    Vec3 high;
};

/// The box around a scan, in which each sample reaches half a step to either side.
[[nodiscard]] ScanBounds scan_bounds(const Scan& scan);

/// A grid of points on a plane, in millimeters in the patient's LPS frame.
struct SliceDesc {
    Vec3 first;  ///< The center of the top left pixel.
    Vec3 right;  ///< The step to the next pixel of a row.
    Vec3 down;   ///< The step to the next row.
    int width = 0;
    int height = 0;

    friend bool operator==(const SliceDesc&, const SliceDesc&) = default;
};

/// The scan's values on any plane (multiplanar reformation), and NaN outside the scan. They are interpolated,
/// except in a label map. "No data" counts as the scan's minimum or less.
[[nodiscard]] Image<double> slice_scan(const Scan& scan, const SliceDesc& desc);

}  // namespace scree
