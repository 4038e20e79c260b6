// The sky, as a function of a unit direction. It is made to look right; it does not model scattering.
#ifndef SCREE_RENDER_SKY_GLSL
#define SCREE_RENDER_SKY_GLSL

#include "render/lighting/materials/mottle.glsl"

// Without sun, moon, stars or clouds. Below the horizon it is as at the horizon, which is also the color of
// haze.
vec3 clear_sky(Daylight day, vec3 direction) {
    float low = 1 - max(direction.y, 0);
    low *= low;
    low *= low;
    float sunward = dot(direction, day.sun) * 0.5 + 0.5;
    sunward *= sunward;
    sunward *= sunward;
    return mix(day.zenith, day.horizon, low * (0.45 + 0.55 * low * low)) +
           day.glow * sunward * (low + 0.4 * sunward * sunward * sunward);
}

// From 0 to 1: how much cloud there is, and how thick it is.
vec2 clouds(vec3 direction) {
    vec2 point = direction.xz / (direction.y + 0.14) * 1.3;
    float density = 0;
    UNROLL(i, 5) {
        density += mottle(point, i).x / (1 << i);
        point = mat2(1.7, 1.3, -1.3, 1.7) * point + 5.3;
    }
    return vec2(smoothstep(0.2, 0.75, density) * smoothstep(0.01, 0.14, direction.y),
                smoothstep(0.5, 1.3, density));
}

float disc(vec3 direction, vec3 center, float radius) {
    return 1 - smoothstep(radius * 0.85, radius, distance(direction, center));
}

float stars(vec3 direction) {
    vec3 point = direction * 110;
    vec4 star = random(ivec3(floor(point)), 0);
    return star.w < 0.9 ? 0 : disc(fract(point), 0.5 + 0.25 * star.xyz, 0.2) * (0.7 + 0.6 * star.x);
}

vec3 full_sky(Daylight day, vec3 direction) {
    vec3 color = clear_sky(day, direction);
    if (direction.y <= 0) return color;
    color += day.night * stars(direction) * min(direction.y * 3, 1);
    vec2 cloud = clouds(direction);
    color = mix(color, day.ambient * 1.1 + day.key_color * 0.62 * (1 - 0.6 * cloud.y) + day.glow * 0.2,
                cloud.x * 0.9);
    float away = distance(direction, day.key);
    return color + day.key_color * (disc(direction, day.key, 0.022) * 30 + 0.6 * exp(-away * 14)) *
                       smoothstep(0, 0.01, direction.y);
}

#endif
