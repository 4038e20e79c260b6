#pragma once

#include <cstdint>

#include "render/frame.h"

namespace scree {

/// Sets a frame's subpixel jitter for sample `number` of `count`. The samples cover the pixel evenly, and
/// their mean is its center.
void jitter_rays(FrameSetup& frame, uint32_t number, uint32_t count);

/// Likewise moves the sun within its disc, which softens the shadows of an averaged picture.
void jitter_sun(FrameSetup& frame, uint32_t number, uint32_t count);

/// Sets the subpixel jitter for real-time frame `number`.
void jitter_moving_rays(FrameSetup& frame, uint32_t number);

}  // namespace scree
