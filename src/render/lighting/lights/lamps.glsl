// Direct light from the shot's lamps. A point casts one shadow ray, to a lamp picked in proportion to its
// unshadowed contribution.
#ifndef SCREE_RENDER_LAMPS_GLSL
#define SCREE_RENDER_LAMPS_GLSL

#include "render/post/picture.glsl"
#include "render/visibility/rays.glsl"
#include "render/uniforms.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Lamps { PackedLamp at[]; };

struct Lamplight {
    vec3 all;     // The unshadowed light of all lamps.
    vec3 picked;  // The picked lamp's light, divided by the probability of picking it.
    vec3 toward;  // From the point to that lamp.
};

// A normal of 0 takes light from all sides. `pick` is from 0 to 1.
Lamplight lamplight_at(ivec3 cell, vec3 offset, vec3 normal, float pick) {
    Lamplight light = Lamplight(vec3(0), vec3(0), vec3(0, 1, 0));
    float total = 0;
    for (uint i = 0; i < LIGHTING.lamp_count; ++i) {
        PackedLamp lamp = Lamps(LIGHTING.lamps).at[i];
        vec3 toward = lamp.position - vec3(cell - FRAME.eye_cell) - offset;
        float squared = max(dot(toward, toward), 1e-6);
        float facing = normal == vec3(0) ? 0.25 : max(dot(normal, toward), 0) * inversesqrt(squared);
        vec3 given = lamp.color * facing / max(squared, 1);
        float weight = peak_of(given);
        light.all += given;
        total += weight;
        float chance = weight / max(total, 1e-30);
        if (pick < chance) {
            light.picked = given / weight;
            light.toward = toward;
        }
        pick = min(pick < chance ? pick / chance : (pick - chance) / max(1 - chance, 1e-9), 0.999999);
    }
    light.picked *= total;
    return light;
}

Ray ray_to_lamp(ivec3 cell, vec3 offset, Lamplight light) {
    float distance = max(length(light.toward), 1e-3);
    return Ray(cell, offset, light.toward / distance, distance,
               light.picked == vec3(0) ? kNoRay : kShadowRay);
}

// Ordered dither from 0 to 1: the values in each 4 x 4 block of pixels are evenly spread.
float ordered_random(ivec2 pixel, uint number) {
    int mixed = pixel.x ^ pixel.y;
    int rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | mixed & 2 | (pixel.y & 2) >> 1;
    return fract((rank + 0.5) / 16 + float(number & 1023) * 0.618034);
}

#endif
