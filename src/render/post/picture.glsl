// Reading and writing a Picture, and converting colors.
#ifndef SCREE_RENDER_PICTURE_GLSL
#define SCREE_RENDER_PICTURE_GLSL

#include "render/floats.glsl"
#include "render/post/picture.h"

// Lavapipe loads each component on its own, so two wide ones cost half as much as four floats.
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer Pixels { u64vec2 at[]; };

bool holds(Picture picture, ivec2 pixel) {
    return all(lessThan(uvec2(pixel), uvec2(picture.width, picture.height)));
}

ivec2 size_of(Picture picture) { return ivec2(picture.width, picture.height); }

// Past the picture's edge, the pixel at the edge.
vec4 load(Picture picture, ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), ivec2(picture.width, picture.height) - 1);
    u64vec2 halves = Pixels(picture.pixels).at[pixel.x + pixel.y * picture.width];
    return uintBitsToFloat(uvec4(unpackUint2x32(halves.x), unpackUint2x32(halves.y)));
}

void store(Picture picture, ivec2 pixel, vec4 value) {
    uvec4 bits = floatBitsToUint(value);
    Pixels(picture.pixels).at[pixel.x + pixel.y * picture.width] =
        u64vec2(packUint2x32(bits.xy), packUint2x32(bits.zw));
}

// Bilinear, at a point given in pixels from the top left corner.
vec3 color_at(Picture picture, vec2 point) {
    ivec2 first = ivec2(floor(point - 0.5));
    vec2 part = point - 0.5 - first;
    return mix(mix(load(picture, first).rgb, load(picture, first + ivec2(1, 0)).rgb, part.x),
               mix(load(picture, first + ivec2(0, 1)).rgb, load(picture, first + 1).rgb, part.x), part.y);
}

float peak_of(vec3 color) { return max(color.r, max(color.g, color.b)); }

vec3 linear_from_srgb(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
}

vec3 srgb_from_linear(vec3 color) {
    return mix(1.055 * pow(color, vec3(1 / 2.4)) - 0.055, color * 12.92, lessThan(color, vec3(0.0031308)));
}

#endif
