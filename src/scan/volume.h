#pragma once

#include <scree/scan.h>

#include "gpu/context.h"
#include "mesh/marching_cubes/volume_ref.h"

namespace scree {

/// Whether a scan's parts agree with each other and are within the limits.
Result<> check_scan(const Scan& scan);
Result<> check_level(double iso);

/// The bytes of one slice's samples.
[[nodiscard]] uint64_t slice_bytes(const Scan& scan);

/// A level in the units in which samples are stored.
struct SampleLevel {
    float threshold = 0;  ///< Exactly the samples above it have values above the level.
    float missing = 0;    ///< Stands in for NaN when interpolating. Not above the threshold.
};

/// Some consecutive slices of a scan, on the GPU.
class Volume {
public:
    /// Allocates an empty volume for `slices` of a scan that has passed its check.
    [[nodiscard]] static Result<Volume> create(gpu::Context& context, const Scan& scan, int slices);

    /// Replaces what it holds with the slices from `first` up to `end` of the same scan. Waits for the GPU.
    Result<> load(gpu::Context& context, const Scan& scan, int first, int end);

    [[nodiscard]] const VolumeRef& ref() const { return ref_; }
    /// Of the slices that it holds.
    [[nodiscard]] uint64_t sample_count() const { return sample_count_; }
    [[nodiscard]] SampleLevel level(double value) const;
    [[nodiscard]] bool left_handed() const { return left_handed_; }
    /// A part of the step between samples that is small, but still tells positions apart as floats.
    [[nodiscard]] float hair() const { return hair_; }

private:
    gpu::Buffer samples_;
    gpu::Buffer slices_;
    VolumeRef ref_{};
    uint64_t sample_count_ = 0;
    double slope_ = 1;
    double intercept_ = 0;
    double min_ = 0;
    bool left_handed_ = false;
    float hair_ = 0;
};

}  // namespace scree
