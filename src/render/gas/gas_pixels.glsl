// What gas_view.comp has found, for the kernels that finish a pixel.
#ifndef SCREE_RENDER_GAS_PIXELS_GLSL
#define SCREE_RENDER_GAS_PIXELS_GLSL

#include "render/rgb.glsl"

// The light that gases add in front of the pixel's surface, and then their transmittance.
vec4 gas_before(ivec2 pixel) {
    if (FRAME.gas_pixels == 0) return vec4(0, 0, 0, 1);
    uvec2 words = Pairs(FRAME.gas_pixels).at[pixel_index(pixel)];
    return vec4(unpack_rgb(words.x), uintBitsToFloat(words.y));
}

vec3 seen_through_gas(ivec2 pixel, vec3 light) {
    vec4 gas = gas_before(pixel);
    return light * gas.a + gas.rgb;
}

#endif
