#pragma once

#include <scree/view.h>

#include "render/lighting/lighting_constants.h"

namespace scree {

/// The light and the sky's colors, for a sky whose sun has a direction.
Daylight daylight_of(const Sky& sky);

}  // namespace scree
