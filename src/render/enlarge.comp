#version 460
// Each invocation fills its own pixel of a larger picture of bytes, between four of the smaller one.
#include "gpu/kernel.glsl"
#include "render/picture.glsl"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { BloomArgs args; };

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = ivec2(args.from.width, args.from.height);
    if (!holds(args.to, pixel)) return;
    vec2 point = (vec2(pixel) + 0.5) * vec2(size) / vec2(args.to.width, args.to.height) - 0.5;
    vec4 color = vec4(0);
    UNROLL(i, 4) {
        ivec2 at = ivec2(floor(point)) + corner(i).xy;
        vec2 near = 1 - abs(point - vec2(at));
        at = clamp(at, ivec2(0), size - 1);
        color += unpackUnorm4x8(Words(args.from.pixels).at[at.x + at.y * size.x]) * near.x * near.y;
    }
    Words(args.to.pixels).at[pixel.x + pixel.y * args.to.width] = packUnorm4x8(color);
}
