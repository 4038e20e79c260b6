// A shared-exponent HDR color in one word, like RGB9E5: three 9-bit mantissas with red lowest, then a 5-bit
// exponent e. A channel is mantissa * 2^(e - 24), so values range from 2^-24 to 65,000. The code reads e from
// the float exponent bits of the largest channel, and builds the powers of two directly as float bits.
#ifndef SCREE_RENDER_RGB_GLSL
#define SCREE_RENDER_RGB_GLSL

#include "render/floats.glsl"

uint pack_rgb(vec3 color) {
    color = mix(clamp(color, 0, 65000), vec3(0), is_nan(color));
    uint exponent = max(floatBitsToUint(max(color.r, max(color.g, color.b)) * 1.001) >> 23, 111u) - 111;
    uvec3 parts = uvec3(color * uintBitsToFloat(151 - exponent << 23) + 0.5);
    return parts.r | parts.g << 9 | parts.b << 18 | exponent << 27;
}

vec3 unpack_rgb(uint word) {
    return vec3(uvec3(word, word >> 9, word >> 18) & 511u) * uintBitsToFloat((word >> 27) + 103 << 23);
}

#endif
