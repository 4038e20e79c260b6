#version 460
// For a transparent background: each invocation accumulates its own pixel's coverage (alpha), which is
// the share of the background that surfaces and gases hide.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#include "render/lighting/shading_record.glsl"
#include "render/gas/gas_pixels.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    // The low preset has no records, and draws glass opaque.
    float clear = LIGHTING.records != 0 ? CLEAR_SHARE(pixel) : float(is_infinite(distance_at(pixel)));
    float covered = 1 - clear * gas_before(pixel).a;
    if (args.weight < 1)
        covered = mix(Floats(LIGHTING.coverage).at[pixel_index(pixel)], covered, args.weight);
    Floats(LIGHTING.coverage).at[pixel_index(pixel)] = covered;
}
