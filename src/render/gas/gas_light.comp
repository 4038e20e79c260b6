#version 460
// For the real-time presets: an invocation finds the light that the smoke of one texel scatters, evenly to
// all sides. It comes from the sun, the sky, the lamps and the cells that glow. Only cells and gases shade
// it.
#include "render/gas/gas_args.h"
#define LAYER_GROUP kGasTileGroup
#include "render/gas/gas_march.glsl"
#include "render/lighting/lights/lamps.glsl"
#include "render/lighting/materials/mottle.glsl"

// The share of a ray's light that arrives. Light that is scattered more than once goes deeper, which a second
// octave with less extinction stands for (Wrenninge and others 2013).
vec3 arriving(Ray ray, vec3 albedo) {
    TraceHit hit;
    if (trace_kept(ray.cell, ray.offset, ray.direction, ray.reach, hit) &&
        is_opaque(cell_in(hit.entry, hit.cell)))
        return vec3(0);
    float depth = gas_depth(ray, 0.5), direct = exp(-depth);
    return direct + albedo * albedo * (exp(-depth / 5) - direct);
}

// From a few listed cells, which all texels share so that their light is smooth. They cast no shadows.
vec3 glow_around(ivec3 cell) {
    const uint kSamples = 24;
    // Each stands for a cluster of cells, so it has this squared radius.
    const float kSoftness = 30;
    uint count = Words(LIGHTING.glows).at[0], taken = min(count, kSamples);
    vec3 sum = vec3(0);
    for (uint i = 0; i < taken; ++i) {
        uvec4 other = Quads(LIGHTING.glows).at[1 + (2 * i + 1) * count / (2 * taken)];
        PackedLook look = look_of(other.w);
        vec3 toward = vec3(ivec3(other.xyz) - cell);
        // About half of a glowing solid's faces are hidden from any one side.
        vec3 light = is_gas_cell(other.w) ? gas_cell_light(other.w) * kFlameShareOfSmoke
                                          : 0.4 * albedo_of(look) * look.emission;
        sum += light / (dot(toward, toward) + kSoftness);
    }
    return sum * (float(count) / max(taken, 1) / (4 * 3.14159265));
}

void main() {
    const float kSkyReach = 48;
    ivec3 brick;
    Address tile = own_tile(brick);
    uint texel = gl_LocalInvocationID.x;
    if (tile == 0 || texel >= kTileTexels || unpackHalf2x16(Words(tile).at[2 * texel]).x < 1e-5) return;
    GasColors colors = colors_of(tile, texel);
    uint open = Words(tile + kTileColorsOffset).at[4 * texel] >> 24;
    ivec3 cell =
        GAS.first_cell + brick * 8 + 2 * ivec3(texel % 5, texel / 5 % 5, texel / 25) + corner(findMSB(open));
    Daylight day = LIGHTING.daylight;
    Lamplight lamp = lamplight_at(cell, vec3(0.5), vec3(0), random(cell, 0).x * 0.499 + 0.5);
    vec3 light = glow_around(cell);
    // The ground sends back about a sixth of the light that falls on it.
    vec3 around = 0.5 * day.ambient + 0.08 * (day.ambient + day.key_color * max(day.key.y, 0));
    [[dont_unroll]] for (int i = 0; i < 5; ++i) {
        Ray ray = Ray(cell, vec3(0.5), vec3(0.8 * cos(2.0944 * i), 0.6, 0.8 * sin(2.0944 * i)), kSkyReach,
                      kShadowRay);
        if (i == 3) ray = Ray(cell, vec3(0.5), FRAME.sun, kRayReach, kShadowRay);
        if (i == 4) ray = ray_to_lamp(cell, vec3(0.5), lamp);
        if (ray.kind != kNoRay)
            light += (i < 3    ? around / 3
                      : i == 3 ? day.key_color / 4
                               : lamp.picked) *
                     arriving(ray, colors.albedo);
    }
    Words(tile + kTileColorsOffset).at[4 * texel + 2] = pack_rgb(colors.glow + colors.albedo * light);
}
