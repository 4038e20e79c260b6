// Each invocation follows one pixel's ray from where the beam pass left off, and writes only that pixel. With
// TRACE_SUN defined it goes on from the surface to the sun, which is 7% faster than a pass of its own.
#include "gpu/kernel.glsl"
#include "render/frame.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { FrameArgs args; };
#include "render/visibility/surface_rays.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    ViewRay ray = pixel_ray(pixel);
    float start = Floats(FRAME.starts).at[gl_WorkGroupID.x + gl_WorkGroupID.y * tiles_across()];
    TraceHit hit;
    bool found = trace(FRAME.eye_cell, ray.origin, ray.direction, start, kFar, hit);
    if (found) {
        write_surface(pixel, Surface(hit.t * length(ray.direction), cell_in(hit.entry, hit.cell), hit.cell,
                                     hit.normal, false, false, 0, 0));
    } else {
        write_sky(pixel);
    }
#ifdef TRACE_SUN
    Floats(FRAME.sunlight).at[pixel_index(pixel)] = found && sees_sun(ray, hit) ? 1 : 0;
#endif
}
