#pragma once

#include <scree/cell.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::io {

struct CountedLook {
    Look look;
    uint64_t cells = 0;  ///< Above 0.
};

struct QuantizedPalette {
    std::vector<Look> kept;
    std::vector<uint32_t> places;  ///< For each look that was given, the nearest in `kept`.
};

/// Chooses at most `most` of some distinct looks to stand for them all. If there are no more, all are kept.
/// The result starts with `fixed`, which count toward `most` and may stand for others too.
QuantizedPalette quantize_palette(std::span<const CountedLook> looks, const std::vector<Look>& fixed,
                                  size_t most);

}  // namespace scree::io
