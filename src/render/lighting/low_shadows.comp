#version 460
// For the low preset, when there are layers or lamps: each invocation generates its pixel's two shadow rays.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#include "render/lighting/materials/surface_point.glsl"
#include "render/lighting/lights/lamps.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    Ray sun = Ray(ivec3(0), vec3(0), FRAME.sun, kRayReach, kNoRay), lamp = sun;
    if (in_picture(pixel)) {
        SurfacePoint surface_point = surface_point_at(pixel);
        if (surface_point.surface.normal != vec3(0)) {
            start_from(surface_point, FRAME.sun, sun.cell, sun.offset);
            if (dot(surface_point.surface.normal, FRAME.sun) > 0 ||
                (surface_point.surface.marks & kThin) != 0)
                sun.kind = kShadowRay;
            lamp = ray_to_lamp(sun.cell, sun.offset,
                               lamplight_at(sun.cell, sun.offset, surface_point.surface.normal,
                                            ordered_random(pixel, args.number)));
        }
    }
    uint slot = slot_of_pixel(pixel, FRAME.width);
    write_ray(LIGHTING.rays, slot, sun, vec3(sun.kind), 0.5);
    write_ray(LIGHTING.rays, slot + ray_slots(FRAME.width, FRAME.height), lamp, vec3(lamp.kind), 0.5);
    if (gl_LocalInvocationIndex != 0) return;
    send_tile(0, slot);
    if (LIGHTING.lamp_count != 0) send_tile(0, slot + ray_slots(FRAME.width, FRAME.height));
}
