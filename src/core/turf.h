// *Turf* is a cell of kGrass whose state says what grows on it. Its color is that of its blades.
#ifndef SCREE_CORE_TURF_H
#define SCREE_CORE_TURF_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kTurfMaterial = 6;
SCREE_CONSTANT uint kReedCode = 85;
SCREE_CONSTANT uint kFirstFlowerCode = 86;
SCREE_CONSTANT uint kFlowerKinds = 6;

/// From the values of GrassHeight, GrassHealth and GrassDensity. 0 is grass with no blades at all.
SCREE_FUNCTION uint turf_code(uint height, uint health, uint density) {
    return 1 + height * 21 + health * 3 + density;
}
SCREE_FUNCTION uint turf_height(uint code) { return (code - 1) / 21; }
SCREE_FUNCTION uint turf_health(uint code) { return (code - 1) / 3 % 7; }
SCREE_FUNCTION uint turf_density(uint code) { return code < kReedCode ? (code - 1) % 3 : 2; }

/// A cell's color field, from sRGB written as 0xRRGGBB.
SCREE_FUNCTION uint direct_color(uint rgb) {
    return 0x8000U | (rgb >> 19 & 31) << 10 | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31);
}

/// Each health has three variations.
SCREE_FUNCTION uint turf_color(uint health, uint variation) {
    uint rgb = 0x609838U;
    if (health == 1) rgb = 0x80a058U;
    if (health == 2) rgb = 0x80a838U;
    if (health == 3) rgb = 0x809040U;
    if (health == 4) rgb = 0xb0a050U;
    if (health == 5) rgb = 0x507840U;
    if (health == 6) rgb = 0xb8a878U;
    return direct_color(rgb + (variation == 1 ? 0x080800U : 0) - (variation == 2 ? 0x080000U : 0));
}

SCREE_SHARED_END

#endif
