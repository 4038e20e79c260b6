#version 460
// For the unlit debug views: each invocation copies one pixel's albedo or normal, and its distance, from the
// G-buffer to the picture. Sky is 0.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#include "render/lighting/materials/low_material.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    Surface surface = read_surface(pixel);
    vec3 shown = surface.curved ? surface.normal : round(surface.normal);
    if (args.view == kViewAlbedo && surface.value != 0)
        shown = surface.color != 0 ? linear_from_srgb(unpackUnorm4x8(surface.color).rgb)
                                   : albedo_of(look_of(surface.value));
    store(Picture(args.light, FRAME.width, FRAME.height), pixel, vec4(shown, surface.distance));
}
