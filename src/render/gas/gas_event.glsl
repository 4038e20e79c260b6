// Where a gas stops a queued ray, the outcome is kInMedium with the mark kMoving. Its value is then no
// cell's: it is a color, with 6 bits for each mantissa and 5 for the exponent of rgb.glsl, and a flag.
#ifndef SCREE_RENDER_GAS_EVENT_GLSL
#define SCREE_RENDER_GAS_EVENT_GLSL

#include "render/rgb.glsl"
#include "render/visibility/rays.glsl"

// With it, the color is light that the gas gives off. Otherwise it is the albedo with which the gas scatters.
const uint kGasEmits = 1u << 23;

bool is_gas_event(Outcome at) { return at.end == kInMedium && at.marks != 0; }

uint pack_gas_event(vec3 color, bool emits, float dither) {
    uint word = pack_rgb(color);
    uvec3 parts = min((uvec3(word, word >> 9, word >> 18) & 511u) + uint(dither * 8) >> 3, 63u);
    return parts.r | parts.g << 6 | parts.b << 12 | word >> 27 << 18 | (emits ? kGasEmits : 0);
}

vec3 gas_event_color(uint value) {
    return unpack_rgb((value & 63) << 3 | (value >> 6 & 63) << 12 | (value >> 12 & 63) << 21 |
                      value >> 18 << 27);
}

#endif
