// Samples the atmosphere table of atmosphere.cpp, and adds clouds, sun, moon, stars and ground haze.
#ifndef SCREE_RENDER_ATMOSPHERE_GLSL
#define SCREE_RENDER_ATMOSPHERE_GLSL

#include "render/rgb.glsl"
#include "render/sky/sky.glsl"
#include "render/uniforms.glsl"

// Below the horizon it is as at the horizon.
vec3 clear_air(vec3 direction) {
    if (LIGHTING.air == 0) return LIGHTING.daylight.ambient;
    vec2 sun = LIGHTING.daylight.sun.xz;
    float turn =
        dot(direction.xz, sun) * inversesqrt(max(dot(direction.xz, direction.xz) * dot(sun, sun), 1e-12));
    vec2 at = min(sqrt(clamp(vec2(0.5 - 0.5 * turn, direction.y), 0, 1)) * (kAirEdge - 1), kAirEdge - 1.001);
    Words row = Words(LIGHTING.air + 4 * (int(at.x) + kAirEdge * int(at.y)));
    at = fract(at);
    return mix(mix(unpack_rgb(row.at[0]), unpack_rgb(row.at[1]), at.x),
               mix(unpack_rgb(row.at[kAirEdge]), unpack_rgb(row.at[kAirEdge + 1]), at.x), at.y);
}

// The sky as it lights diffuse surfaces: clouds are averaged out, and the sun is left to its own shadow rays.
vec3 sky_light(vec3 direction) {
    return mix(clear_air(direction), LIGHTING.daylight.glow, LIGHTING.air != 0 ? kCloudCover : 0);
}

vec3 sky_seen(vec3 direction, bool with_sun) {
    Daylight day = LIGHTING.daylight;
    vec3 color = clear_air(direction);
    if (direction.y <= 0 || LIGHTING.air == 0) return color;
    float rise = smoothstep(0, 0.01, direction.y);
    if (day.night > 0) color += day.night * stars(direction) * min(direction.y * 3, 1) * 0.6;
    if (with_sun && distance(direction, day.key) < 0.03) {
        float seas = day.night > 0 ? 0.22 + 0.1 * mottle(direction.xy * 130, 4).x : 1;
        color += day.key_color * disc(direction, day.key, day.night > 0 ? 0.028 : 0.02) * 40 * seas * rise;
    }
    vec2 cloud = clouds(direction);
    float lining = pow(max(dot(direction, day.key), 1e-4), 12);
    vec3 lit = day.glow * (1.25 - 0.55 * cloud.y) + day.key_color * lining * 0.7 * (1 - cloud.y);
    return mix(color, lit, cloud.x * 0.92);
}

// Haze between the camera and a surface attenuates it by the fraction `hides`. It in-scatters `from_sky`
// where it sees the sky, and `from_sun` where it sees the sun.
struct Haze {
    float hides;
    vec3 from_sky;
    vec3 from_sun;
    float distance;  // The distance of the one sample point that represents all of the haze.
};

// `distance` is infinite for the sky, which has its own haze, so that only shadows show against it.
Haze haze_along(vec3 direction, float distance, float random) {
    float near = min(max(distance - LIGHTING.haze_start, 0), LIGHTING.haze_reach * 0.25);
    float depth =
        (is_infinite(distance) ? near : max(distance - LIGHTING.haze_start, 0)) / LIGHTING.haze_reach;
    float thickness = (depth * depth + 0.1 * depth) * min(LIGHTING.haze, 1),
          mist = max(LIGHTING.haze - 1, 0) / 2000;
    float hides = 1 - exp(-thickness - mist * (is_infinite(distance) ? near : depth * LIGHTING.haze_reach));
    vec3 color =
        clear_air(is_infinite(distance) ? direction : vec3(direction.x, 0.1 * (1 - hides), direction.z)) *
        hides;
    // Mist scatters mostly forward (Henyey and Greenstein 1941).
    float forward = 0.16 * pow(1.36 - 1.2 * dot(direction, LIGHTING.daylight.key), -1.5);
    vec3 shafts = LIGHTING.daylight.key_color * (0.1 + forward) * (1 - exp(-mist * near));
    float along = mist * near > 0.01 ? -log(1 - random * (1 - exp(-mist * near))) / mist : random * near;
    return Haze(hides, color * 0.6, color * 0.4 + shafts, LIGHTING.haze_start + along);
}

#endif
