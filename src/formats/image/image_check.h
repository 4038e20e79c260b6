#pragma once

#include <scree/image.h>

#include "core/try.h"

namespace scree::io {

/// Whether the picture has pixels, and a value for each of their channels.
template <class T>
Result<> check_image(const Image<T>& image) {
    const double expected = static_cast<double>(image.width) * image.height * image.channels;
    if (image.width < 1 || image.height < 1 || image.channels < 1 ||
        expected != static_cast<double>(image.values.size())) {
        return fail("{} values do not make a picture of {} x {} pixels with {} channels", image.values.size(),
                    image.width, image.height, image.channels);
    }
    return {};
}

}  // namespace scree::io
