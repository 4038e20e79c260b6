#version 460
// Each invocation box-filters the texels under one pixel, and writes only that pixel. Colors are weighted by
// their alpha, so that transparent texels leave no fringe; the result is premultiplied. The renderer's
// picture is interpolated instead.
#include "app/image_args.h"

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Words { uint at[]; };
layout(push_constant, scalar) uniform Push { UiImageArgs args; };
layout(location = 0) out vec4 color;

const int kMaxTaps = 8;  // Along each axis.

vec4 texel_at(vec2 place) {
    uvec2 at = uvec2(clamp(place, vec2(0), vec2(args.width - 1, args.height - 1)));
    return unpackUnorm4x8(Words(args.texels).at[at.x + at.y * args.width]);
}

void main() {
    vec2 texels_per_pixel = vec2(args.texels_per_pixel_x, args.texels_per_pixel_y);
    vec2 pixel = floor(gl_FragCoord.xy) - vec2(args.left, args.top);
    if (args.bilinear != 0) {
        vec2 place = (pixel + 0.5) * texels_per_pixel - 0.5;
        vec2 low = floor(place);
        vec2 share = place - low;
        vec4 upper = mix(texel_at(low), texel_at(low + vec2(1, 0)), share.x);
        vec4 lower = mix(texel_at(low + vec2(0, 1)), texel_at(low + vec2(1, 1)), share.x);
        color = vec4(mix(upper, lower, share.y).rgb, 1);
        return;
    }
    int taps = clamp(int(ceil(2 * max(texels_per_pixel.x, texels_per_pixel.y))), 2, kMaxTaps);
    vec4 sum = vec4(0);
    for (int i = 0; i < taps * taps; ++i) {
        vec4 texel = texel_at((pixel + (vec2(i % taps, i / taps) + 0.5) / taps) * texels_per_pixel);
        sum += vec4(texel.rgb * texel.a, texel.a);
    }
    color = sum * args.opacity / (taps * taps);
}
