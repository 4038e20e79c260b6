#pragma once

#include <vector>

#include "render/post/picture_buffer.h"

namespace scree {

/// A rectangle of a picture that is drawn at once. A picture of ordinary size is one section.
struct Section {
    PixelRect kept{};   ///< The sections' `kept` cover the picture without overlap.
    PixelRect drawn{};  ///< `kept` with a margin, so that filters find their neighbors at its edge.

    [[nodiscard]] static Section whole(PixelSize size) {
        return {{0, 0, size.width, size.height}, {0, 0, size.width, size.height}};
    }
    [[nodiscard]] PixelSize size() const { return {drawn.width, drawn.height}; }
};

/// Divides a picture into sections of at most `max_pixels`, margins included, but none that is tiny.
[[nodiscard]] std::vector<Section> divide_picture(PixelSize size, uint64_t max_pixels);

}  // namespace scree
