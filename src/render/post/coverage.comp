#version 460
// For a transparent background: each invocation accumulates its own pixel's coverage (alpha), which is
// whether it shows a surface.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#include "render/visibility/gbuffer.glsl"
#include "render/lighting/lighting_constants.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    float covered = is_infinite(distance_at(pixel)) ? 0 : 1;
    if (args.weight < 1)
        covered = mix(Floats(LIGHTING.coverage).at[pixel_index(pixel)], covered, args.weight);
    Floats(LIGHTING.coverage).at[pixel_index(pixel)] = covered;
}
