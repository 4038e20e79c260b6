#version 460
// Each invocation casts one short ray from its pixel's surface point, and writes that pixel of the skylight
// buffer. The rays of each square of pixels spread evenly over the sky, for wide_openness to average.
#include "gpu/kernel.glsl"
#include "core/hash.h"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#include "render/lighting/occlusion.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    SurfacePoint surface_point = surface_point_at(pixel);
    float open = 1;
    TraceHit hit;
    if (surface_point.surface.normal != vec3(0) &&
        trace_from(surface_point, direction_for(pixel, surface_point.surface), kSkylightReach, hit)) {
        open = openness_at(hit.t);
    }
    Words(args.skylight).at[pixel_index(pixel)] = plane_of(surface_point) << 8 | uint(open * 255);
}
