#version 460
// Each invocation darkens its own pixel of the finished picture where that lies just outside an outlined surface.
#include "gpu/kernel.glsl"
#include "render/picture.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { BrushArgs args; };
#define FRAME_UP_FRONT
#include "render/gbuffer.glsl"

const vec4 kInk = vec4(0.07, 0.06, 0.09, 1);

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel) || (marks_at(pixel) & kOutlined) != 0) return;
    float width = max(FRAME.height / 400.0, 1);
    float own = distance_at(pixel);
    float share = 0;
    for (int i = 0; i < 12; ++i) {
        ivec2 other = pixel + ivec2(round(vec2(cos(i * 0.5235988), sin(i * 0.5235988)) * width));
        // What stands in front of the object gets no line.
        if (in_picture(other) && (marks_at(other) & kOutlined) != 0 && distance_at(other) < own + 1) share += 0.5;
    }
    if (share == 0) return;
    vec4 color = unpackUnorm4x8(Words(args.bytes).at[pixel_index(pixel)]);
    Words(args.bytes).at[pixel_index(pixel)] = packUnorm4x8(mix(color, kInk, min(share, 0.92)));
}
