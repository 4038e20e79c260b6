#ifndef SCREE_APP_IMAGE_ARGS_H
#define SCREE_APP_IMAGE_ARGS_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

struct UiImageArgs {
    Address texels;  ///< RGBA bytes, top row first. The color is not premultiplied.
    uint width;
    uint height;
    float left;  ///< Where the image starts in the window, in pixels.
    float top;
    float texels_per_pixel_x;
    float texels_per_pixel_y;
    float opacity;
    uint bilinear;  ///< 1 for the renderer's picture, which is interpolated and opaque.
};

SCREE_SHARED_END

#endif
