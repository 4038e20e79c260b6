#version 460
// For the low preset, where there are layers or lamps: each invocation aims its pixel's two shadow rays.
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
        Spot spot = spot_at(pixel);
        if (spot.surface.normal != vec3(0)) {
            start_from(spot, FRAME.sun, sun.cell, sun.offset);
            if (dot(spot.surface.normal, FRAME.sun) > 0 || (spot.surface.marks & kThin) != 0) sun.kind = kShadowRay;
            lamp = ray_to_lamp(sun.cell, sun.offset,
                               lamplight_at(sun.cell, sun.offset, spot.surface.normal, ordered_dice(pixel, args.number)));
        }
    }
    uint slot = slot_of_pixel(pixel, FRAME.width);
    write_ray(STAGE.rays, slot, sun, vec3(sun.kind), 0.5);
    write_ray(STAGE.rays, slot + ray_slots(FRAME.width, FRAME.height), lamp, vec3(lamp.kind), 0.5);
    if (gl_LocalInvocationIndex != 0) return;
    ray_list = 0;
    send_tile(slot);
    if (STAGE.lamp_count != 0) send_tile(slot + ray_slots(FRAME.width, FRAME.height));
}
