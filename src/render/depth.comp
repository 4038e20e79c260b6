#version 460
// Each invocation writes its own pixel's depth along the camera's axis to `args.bytes`.
#include "gpu/kernel.glsl"
#include "render/picture.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { BrushArgs args; };
#include "render/gbuffer.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (in_picture(pixel)) Floats(args.bytes).at[pixel_index(pixel)] = distance_at(pixel) / length(pixel_ray(pixel).direction);
}
