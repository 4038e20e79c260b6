#version 460
// Each invocation lights one pixel of the G-buffer, and blends that sample into the same pixel of the
// picture.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#include "render/lighting/materials/low_material.glsl"
#include "render/lighting/lights/lamps.glsl"
#include "render/lighting/occlusion.glsl"
#include "render/sky/sky.glsl"
#include "render/gas/gas_pixels.glsl"

// Surfaces smoother than this mirror the world, and not only the sky.
const float kMirrorRoughness = 0.3;
// The ambient light that remains under full occlusion. It approximates indirect light.
const vec3 kShelteredLight = vec3(0.5, 0.43, 0.35);

// Hemisphere lighting from the sky and the ground. The side toward the sun gets more, which tells shadowed
// faces apart.
vec3 ambient_light(Daylight day, vec3 normal) {
    vec3 ground = (day.ambient + day.key_color * day.key.y) * vec3(0.36, 0.33, 0.28);
    return mix(ground, day.ambient, 0.62 + 0.38 * normal.y) * (1 + 0.16 * dot(normal.xz, day.key.xz));
}

// On the plain, the sunlight buffer has only the shadows of distance functions.
float sunlight_at(ivec2 pixel, SurfacePoint surface_point) {
    if (LIGHTING.rays != 0) return peak_of(passed_by(LIGHTING.rays, slot_of_pixel(pixel, FRAME.width)));
    float noted = Floats(FRAME.sunlight).at[pixel_index(pixel)];
    if (!surface_point.on_plain || LIGHTING.has_functions != 0 && noted == 0) return noted;
    TraceHit hit;
    return trace_from(surface_point, FRAME.sun, kFar, hit) ? 0 : 1;
}

vec3 lamplight_on(ivec2 pixel, SurfacePoint surface_point) {
    if (LIGHTING.lamp_count == 0) return vec3(0);
    ivec3 cell;
    vec3 offset;
    start_from(surface_point, FRAME.sun, cell, offset);
    return lamplight_at(cell, offset, surface_point.surface.normal, ordered_random(pixel, args.number))
               .picked *
           passed_by(LIGHTING.rays, slot_of_pixel(pixel, FRAME.width) + ray_slots(FRAME.width, FRAME.height));
}

// Blinn-Phong, seen from the cell's center, so that highlights are made of whole cells.
float highlight(Daylight day, SurfacePoint surface_point, SurfaceMaterial finish) {
    vec3 to_center = vec3(surface_point.surface.cell - FRAME.eye_cell) + 0.5 - FRAME.eye_offset;
    vec3 view = FRAME.orthographic != 0 || surface_point.surface.curved
                    ? surface_point.view
                    : to_center / max(length(to_center), 1e-6);
    vec3 halfway = day.key - view;
    float power = exp2(10.5 - 8.5 * finish.roughness);
    float facing = dot(finish.normal, halfway) / max(length(halfway), 1e-6);
    return pow(clamp(facing, 1e-4, 1), power) * (power + 8) / 8;
}

// The color of a surface's reflection. Reflected cells are lit without shadows.
vec3 mirrored(Daylight day, SurfacePoint surface_point, SurfaceMaterial finish) {
    vec3 direction = reflect(surface_point.view, finish.normal);
    vec3 normal = surface_point.surface.normal;
    direction = normalize(direction + normal * max(0.02 - dot(direction, normal), 0));
    vec3 color = mix(ambient_light(day, direction) * 1.5, clear_sky(day, direction),
                     smoothstep(-0.3, 0, direction.y) * (1 - finish.roughness * finish.roughness));
    TraceHit hit;
    if (finish.roughness < kMirrorRoughness && trace_from(surface_point, direction, kFar, hit)) {
        PackedLook look = look_of(cell_in(hit.entry, hit.cell));
        vec3 face = vec3(hit.normal);
        color = albedo_of(look) *
                (ambient_light(day, face) + day.key_color * 0.7 * max(dot(face, day.key), 0) + look.emission);
    }
    return color;
}

vec3 lit_color(Daylight day, ivec2 pixel, SurfacePoint surface_point, SurfaceMaterial finish) {
    vec3 normal = surface_point.surface.normal;
    if (normal == vec3(0)) return finish.albedo * (day.ambient * 0.5 + finish.emission);
    float near = corner_openness(surface_point);
    vec3 open = mix(kShelteredLight, vec3(1), wide_openness(pixel, surface_point)) * near;
    float facing = dot(normal, day.key);
    vec3 direct = day.key_color *
                  max(facing, (surface_point.surface.marks & kThin) != 0 ? -kThinShare * facing : 0) *
                  sunlight_at(pixel, surface_point) * mix(near, 1, 0.55);
    // Light passes between falling drops and grains, so they do not shade each other as stacked cubes would.
    vec3 ambient =
        finish.falling ? day.ambient * 1.1 + day.key_color * 0.2 : ambient_light(day, normal) * open;
    vec3 diffuse = finish.albedo * (ambient + direct + lamplight_on(pixel, surface_point));

    float gloss = 1 - finish.roughness;
    vec3 head_on = mix(vec3(0.04 * gloss), finish.albedo, finish.metal);
    // Schlick's (1994) Fresnel approximation, damped for roughness.
    float grazing = pow(clamp(1 + dot(surface_point.view, finish.normal), 1e-4, 1), 5) * gloss * gloss * 0.8;
    vec3 color = diffuse * ((1 - 0.7 * finish.metal) * (1 - grazing) / (1 + finish.emission)) +
                 finish.albedo * finish.emission;
    if (gloss == 0 && finish.metal == 0) return color;
    return color +
           mix(head_on, vec3(1), grazing) * mirrored(day, surface_point, finish) * open *
               (1 - 0.25 * finish.metal) +
           min(head_on * highlight(day, surface_point, finish), 6) * direct;
}

vec4 shade(ivec2 pixel) {
    Daylight day = LIGHTING.daylight;
    SurfacePoint surface_point = surface_point_at(pixel);
    float distance = surface_point.surface.distance;
    if (is_sky(surface_point) && LIGHTING.coverage != 0) return vec4(0, 0, 0, distance);
    if (is_sky(surface_point)) {
        // Parallel rays would all show one point of the sky, so they fan out as if in perspective.
        float rise = FRAME.orthographic != 0 ? 0.25 * height_share(pixel) : 0;
        return vec4(rise > 0 ? clear_sky(day, normalize(surface_point.view + vec3(0, rise, 0)))
                             : full_sky(day, surface_point.view),
                    distance);
    }
    SurfaceMaterial finish = material_at(surface_point);
    float depth = max(distance - LIGHTING.haze_start, 0) / LIGHTING.haze_reach;
    float haze = 1 - 1 / (1 + depth * depth * LIGHTING.haze);
    vec3 color = mix(lit_color(day, pixel, surface_point, finish), clear_sky(day, surface_point.view), haze);
    return vec4(color, finish.falling ? -distance : distance);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    vec4 light = shade(pixel);
    light.rgb = seen_through_gas(pixel, light.rgb);
    Picture picture = Picture(args.light, FRAME.width, FRAME.height);
    if (args.weight < 1) light.rgb = mix(load(picture, pixel).rgb, light.rgb, args.weight);
    store(picture, pixel, light);
}
