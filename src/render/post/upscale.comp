#version 460
// Bilinear upscaling. Each invocation writes its own output pixel from four pixels of a smaller picture, or
// of a section of one.
#include "gpu/kernel.glsl"
#include "render/post/picture.glsl"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { SectionArgs args; };

void main() {
    if (any(greaterThanEqual(gl_GlobalInvocationID.xy, uvec2(args.filled.width, args.filled.height)))) return;
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy) + ivec2(args.filled.x, args.filled.y),
          size = size_of(args.from);
    vec2 point =
        (vec2(pixel) + 0.5) * vec2(args.step_x, args.step_y) - 0.5 - vec2(args.first_x, args.first_y);
    vec4 color = vec4(0);
    UNROLL(i, 4) {
        ivec2 at = ivec2(floor(point)) + corner(i).xy;
        vec2 near = 1 - abs(point - vec2(at));
        at = clamp(at, ivec2(0), size - 1);
        color += unpackUnorm4x8(Words(args.from.pixels).at[at.x + at.y * size.x]) * near.x * near.y;
    }
    Words(args.to.pixels).at[pixel.x + pixel.y * args.to.width] = packUnorm4x8(color);
}
