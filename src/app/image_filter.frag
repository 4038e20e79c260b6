#version 460
// Each invocation box-filters the texels under one pixel, and writes only that pixel. Colors are weighted by
// their alpha, so that transparent texels leave no fringe; the result is premultiplied.
#include "app/image_args.h"

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Words { uint at[]; };
layout(push_constant, scalar) uniform Push { UiImageArgs args; };
layout(location = 0) out vec4 color;

const int kMaxTaps = 8;  // Along each axis.

void main() {
    int taps = clamp(int(ceil(2 * args.texels_per_pixel)), 2, kMaxTaps);
    vec2 pixel = floor(gl_FragCoord.xy) - vec2(args.left, args.top);
    vec4 sum = vec4(0);
    for (int i = 0; i < taps * taps; ++i) {
        vec2 place = (pixel + (vec2(i % taps, i / taps) + 0.5) / taps) * args.texels_per_pixel;
        uvec2 at = uvec2(clamp(place, vec2(0), vec2(args.width - 1, args.height - 1)));
        vec4 texel = unpackUnorm4x8(Words(args.texels).at[at.x + at.y * args.width]);
        sum += vec4(texel.rgb * texel.a, texel.a);
    }
    color = sum * args.opacity / (taps * taps);
}
