#pragma once

#include <cstdint>

#include "render/frame.h"

namespace scree {

/// Moves a frame's rays to place `number` of `count` within their pixels. The places cover the pixel evenly,
/// and their mean is its center.
void jitter_rays(FrameSetup& frame, uint32_t number, uint32_t count);

/// Likewise moves the sun within its disc, which softens the shadows of an averaged picture.
void jitter_sun(FrameSetup& frame, uint32_t number, uint32_t count);

/// Sets where in their pixels the rays of a moving picture's frame `number` lie.
void jitter_moving_rays(FrameSetup& frame, uint32_t number);

}  // namespace scree
