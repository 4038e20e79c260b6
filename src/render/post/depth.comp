#version 460
// Each invocation writes its own pixel's view depth into `args.bytes`, which covers the whole picture.
#include "gpu/kernel.glsl"
#include "render/post/picture.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { BrushArgs args; };
#include "render/visibility/gbuffer.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    float distance = distance_at(pixel);
    Words(args.bytes.pixels).at[in_whole(pixel).x + in_whole(pixel).y * args.bytes.width] =
        is_infinite(distance) ? kInfinityBits
                              : floatBitsToUint(distance / length(pixel_ray(pixel).direction));
}
