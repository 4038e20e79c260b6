#version 460
// Each invocation sums the direct and indirect light of its own pixel, and blends that sample into the
// picture. `args.skylight` holds the GI texels.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#include "render/lighting/shading_record.glsl"
#include "render/sky/atmosphere.glsl"
#include "render/post/picture.glsl"
#include "render/gas/gas_pixels.glsl"

vec4 gathered(ivec2 pixel, ShadingRecord record) {
    vec3 normal = unpackSnorm4x8(record.guide).xyz, point = point_on(pixel, record.distance);
    float slack = slack_at(record.distance), total = 1e-12;
    vec4 sum = vec4(0);
    UNROLL(i, 9) {
        ivec2 texel = clamp(texel_of(pixel) + ivec2(i % 3, i / 3) - 1, ivec2(0), texel_counts() - 1);
        Texel other = load_texel(args.skylight, texel);
        vec2 apart = vec2(pixel_of(texel) - pixel) / texel_edge();
        float off = dot(point_on(pixel_of(texel), other.distance) - point, normal) / slack;
        // If no GI texel has a similar surface, fall back on the nearest in space.
        float weight =
            (likeness(normal, other.normal, off) + 0.004 / (1 + off * off)) / (0.3 + dot(apart, apart));
        if (other.distance == 0) weight = 0;
        sum += other.light * weight;
        total += weight;
    }
    return total > 1e-11 ? sum / total : vec4(LIGHTING.daylight.ambient * 0.6, 1);
}

vec3 haze_light(Haze haze, float distance, float sky_share, vec3 sun) {
    float outdoors = max(min(sky_share * 4, 1), smoothstep(250, 600, distance - LIGHTING.haze_start));
    return haze.from_sky * outdoors + haze.from_sun * (LIGHTING.shafts != 0 ? sun : vec3(outdoors));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    ShadingRecord record = load_record(pixel);
    uint slot = slot_of_pixel(pixel, FRAME.width);
    Daylight day = LIGHTING.daylight;
    bool veiled = (record.guide & kHasInscatter) != 0, submerged = (record.guide & kSubmerged) != 0;
    vec4 around = vec4(day.ambient, 1);
    if ((record.guide & kGuided) != 0) around = gathered(pixel, record);

    vec3 light = unpack_rgb(record.glow) + unpack_rgb(record.ambient) * around.rgb;
    UNROLL(set, 4) {
        if ((record.shadowed[set] & 0x7ffffffu) != 0)
            light +=
                unpack_rgb(record.shadowed[set]) * passed_by(LIGHTING.rays, slot + set * picture_slots());
    }
    vec3 sun = vec3(0);
    if (veiled || LIGHTING.shafts != 0)
        sun = passed_by(LIGHTING.rays, slot + kInscatterSet * picture_slots());
    // Under a liquid, the shadow ray from the camera to the sun measures how much daylight remains there.
    vec3 inscattered_light = submerged ? (day.ambient + day.key_color * 0.5) * sqrt(sun)
                                       : around.rgb * 0.8 + day.key_color * 0.35 * sun;
    vec3 inscatters = vec3(0);
    UNROLL(set, 2) {
        if ((record.guide & (set == kSeenSet ? kGathersOnSight : kGathersOnMirror)) == 0) continue;
        uvec2 inscatter = Pairs(LIGHTING.inscatters).at[slot + set * picture_slots()];
        inscatters += unpack_rgb(inscatter.x) * inscattered_light + unpack_rgb(inscatter.y);
    }
    if (!submerged) {
        vec3 view = normalize(pixel_ray(pixel).direction);
        Haze haze = haze_along(view, record.distance, 0);
        vec3 hazy = haze_light(haze, record.distance, around.a, sun);
        light *= 1 - haze.hides;
        light += LIGHTING.coverage != 0 ? hazy * (1 - CLEAR_SHARE(pixel)) : hazy;
        inscatters *= 1 - haze.hides;
    }
    light = seen_through_gas(pixel, light + inscatters);
    if (any(is_nan(light))) light = vec3(0);

    Picture picture = Picture(args.light, FRAME.width, FRAME.height);
    if (args.weight < 1) light = mix(load(picture, pixel).rgb, light, args.weight);
    bool unsteady = (record.guide & kUnsteady) != 0 && !is_infinite(record.distance);
    store(picture, pixel, vec4(light, unsteady ? -record.distance : record.distance));
}
