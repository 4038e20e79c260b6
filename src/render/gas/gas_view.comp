#version 460
// Each invocation marches its own pixel's ray up to the G-buffer's surface, and writes that pixel of
// GasGrid::pixels. Shading then lays it over the surface's light.
#include "render/gas/gas_march.glsl"
#include "render/sky/atmosphere.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    ViewRay view = pixel_ray(pixel);
    Ray ray = Ray(FRAME.eye_cell, view.origin, normalize(view.direction), min(distance_at(pixel), kRayReach),
                  kSightRay);
    // Interleaved gradient noise (Jimenez 2014), which each sample shifts.
    float jitter = fract(52.9829189 * fract(dot(vec2(in_whole(pixel)), vec2(0.06711056, 0.00583715))) +
                         float(args.number & 1023) * 0.618034),
          distance;
    vec4 gas = gas_light(ray, jitter, distance);
    if (gas.a < 1 && LIGHTING.coverage == 0) {
        Haze haze = haze_along(ray.direction, distance, 0);
        gas.rgb = gas.rgb * (1 - haze.hides) + (haze.from_sky + haze.from_sun) * (1 - gas.a);
    }
    Pairs(GAS.pixels).at[pixel_index(pixel)] = uvec2(pack_rgb(gas.rgb), floatBitsToUint(gas.a));
}
