#pragma once

#include <scree/scan.h>

#include <cstdint>

namespace scree {

/// The least strides along the scan's axes that keep at most `max_samples`. The finest axis gives way first.
[[nodiscard]] Int3 strides_to_fit(const Scan& scan, uint64_t max_samples);

/// The samples whose indices are multiples of `strides`, in their places.
[[nodiscard]] Scan thinned(const Scan& scan, Int3 strides);

}  // namespace scree
