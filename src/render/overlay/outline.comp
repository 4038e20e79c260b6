#version 460
// Each invocation darkens its own pixel of the finished picture where that lies just outside an outlined
// surface.
#include "gpu/kernel.glsl"
#include "render/post/picture.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { BrushArgs args; };
#include "render/visibility/gbuffer.glsl"

const vec4 kInk = vec4(0.07, 0.06, 0.09, 1);

void main() {
    ivec2 finished = ivec2(gl_GlobalInvocationID.xy), size = ivec2(args.bytes.width, args.bytes.height);
    ivec2 pixel = pixel_in_frame(finished, size);
    if (any(greaterThanEqual(finished, size)) || (marks_at(pixel) & kOutlined) != 0) return;
    // A section's margin is no wider than this.
    float width = clamp(FRAME.whole_height / 400.0, 1, kSectionMargin);
    float own = distance_at(pixel);
    float share = 0;
    for (int i = 0; i < 12; ++i) {
        ivec2 other = pixel + ivec2(round(vec2(cos(i * 0.5235988), sin(i * 0.5235988)) * width));
        // What stands in front of the object gets no line.
        if (in_picture(other) && (marks_at(other) & kOutlined) != 0 && distance_at(other) < own + 1)
            share += 0.5;
    }
    if (share == 0) return;
    Words bytes = Words(args.bytes.pixels + 4 * uint64_t(finished.x + finished.y * size.x));
    bytes.at[0] = packUnorm4x8(mix(unpackUnorm4x8(bytes.at[0]), kInk, min(share, 0.92)));
}
