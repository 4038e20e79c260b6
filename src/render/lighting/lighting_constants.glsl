// The includer declares push constants `args` that have the Address `constants` of a LightingConstants.
#ifndef SCREE_RENDER_LIGHTING_CONSTANTS_GLSL
#define SCREE_RENDER_LIGHTING_CONSTANTS_GLSL

#include "render/lighting/lighting_constants.h"

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer LightingConstantsRef {
    LightingConstants at;
};
LightingConstants LIGHTING = LightingConstantsRef(args.constants).at;

#endif
