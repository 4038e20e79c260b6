// One step of a path: reads the outcomes of its rays, and generates the next ones. SceneGeometry::cast traces
// them between steps. The includer declares ShadeArgs, and each invocation owns one slot in each ray set of
// LIGHTING.paths.
#ifndef SCREE_RENDER_PATHS_GLSL
#define SCREE_RENDER_PATHS_GLSL

#include "render/sky/atmosphere.glsl"
#include "render/lighting/lights/emissive_cells.glsl"

#define PATHS LIGHTING.paths

// The sets of shadow rays. Set 0 holds the ray that continues the path.
const uint kSunSet = 1, kLampSet = 2, kSkySet = 3;

const uint kAlive = 1;
const uint kSpread = 2;  // After a diffuse bounce, the path goes straight through glass, as shadow rays do.
const uint kMatteLast = 4;  // The last bounce also sampled the sky and emissive cells directly.
const uint kSunCounted = 8;
const uint kHazeCounted = 16;
const uint kSawSky = 32;
const uint kClearPixel = 64;  // It has left a transparent picture, and `weight.x` is the share that did.

struct Path {
    vec3 weight;
    vec3 light;
    uvec3 pending;  // The light that each shadow ray adds if it is unoccluded.
    uint flags;
    uint depth;
    uint done;  // The samples that its pixel has finished.
};

Path load_path(uint slot) {
    uvec4 a = Quads(PATHS.states).at[slot], b = Quads(PATHS.states).at[slot + PATHS.slots];
    uvec4 c = Quads(PATHS.states).at[slot + 2 * PATHS.slots];
    return Path(uintBitsToFloat(a.xyz), uintBitsToFloat(b.xyz), c.xyz, a.w, b.w, c.w);
}

void store_path(uint slot, Path path) {
    Quads(PATHS.states).at[slot] = uvec4(floatBitsToUint(path.weight), path.flags);
    Quads(PATHS.states).at[slot + PATHS.slots] = uvec4(floatBitsToUint(path.light), path.depth);
    Quads(PATHS.states).at[slot + 2 * PATHS.slots] = uvec4(path.pending, path.done);
}

// Low-discrepancy sampling: the samples of one seed are points of a rank-1 lattice (the R2 sequence). For
// each pair of dimensions, draw_pair shuffles their order by hash-based Owen scrambling of the bit-reversed
// index (Burley 2020), and shifts the lattice by a random offset.
uint path_seed, path_number;
vec2 draw_pair() {
    path_seed = mix32(path_seed + 0x9e3779b9u);
    uint order = bitfieldReverse(path_number) + path_seed;
    order ^= order * 0x3d20adeau;
    order = (order + (path_seed >> 9)) * (path_seed >> 16 | 1);
    order ^= order * 0x05526c56u;
    uvec2 point =
        bitfieldReverse(order) * uvec2(0xc13fa9a9u, 0x91e10da5u) + uvec2(path_seed, mix32(path_seed));
    return (vec2(point >> 9) + 0.5) / 8388608;
}

void take_shadows(uint slot, inout Path path) {
    UNROLL(i, 3) {
        if (path.pending[i] != 0)
            path.light += unpack_rgb(path.pending[i]) * passed_by(PATHS.rays, slot + (i + 1) * PATHS.slots);
    }
    path.pending = uvec3(0);
}

uint aim_shadow(uint slot, uint set, Ray ray, vec3 light) {
    uint word = pack_rgb(light);
    if ((word & 0x7ffffffu) == 0) return 0;
    send_ray(PATHS.rays, slot + set * PATHS.slots, ray);
    return word;
}

// Next event estimation: one shadow ray serves both the lamps and the emissive cells.
void aim_at_lamps(uint slot, inout Path path, Outcome at, Bsdf scatter, bool with_lamps) {
    vec3 normal = at.end == kInMedium ? vec3(0) : at.normal;
    vec2 random = draw_pair();
    Lamplight light = sample_emissive(at.cell, at.offset, normal, path_seed + path_number * 0x3779b1u);
    light.picked *= scatter.matte;
    if (with_lamps && LIGHTING.lamp_count != 0) {
        Lamplight lamp = lamplight_at(at.cell, at.offset, normal, random.x);
        vec3 toward = lamp.toward / max(length(lamp.toward), 1e-6);
        lamp.picked *= share_of_light(at, scatter, toward) /
                       (at.end == kInMedium ? 0.25 : max(dot(normal, toward), 1e-3));
        float chance = peak_of(lamp.picked) / max(peak_of(lamp.picked) + peak_of(light.picked), 1e-20);
        if (chance > 0 && chance < 1) chance = clamp(chance, 0.2, 0.8);
        if (random.y < chance) light = lamp;
        light.picked /= random.y < chance ? chance : 1 - chance;
    }
    path.pending.y =
        aim_shadow(slot, kLampSet, ray_to_lamp(at.cell, at.offset, light), path.weight * light.picked);
}

vec3 spread_direction(Outcome at, vec2 random) {
    if (at.end != kInMedium) return matte_direction(at.normal, random);
    float z = 1 - 2 * random.x;
    return vec3(vec2(cos(2 * kPi * random.y), sin(2 * kPi * random.y)) * sqrt(1 - z * z), z);
}

// Samples direct light and the next bounce. `gathers` marks the first vertex of a GI path, which leaves out
// the sun and lamps because the pixel samples those itself.
void scatter_path(uint slot, inout Path path, Outcome at, Bsdf scatter, bool gathers) {
    bool spread = (path.flags & kSpread) != 0, traces = PATHS.sets > kSkySet;
    // Path regularization: blurs caustics, which few paths find and which would show as fireflies.
    if (spread) scatter.roughness = max(scatter.roughness, 0.55);
    vec3 sun = toward_sun(draw_pair());
    if (!gathers) {
        path.pending.x =
            aim_shadow(slot, kSunSet, ray_from(at, sun, kRayReach, kShadowRay),
                       path.weight * LIGHTING.daylight.key_color * share_of_light(at, scatter, sun));
    }
    aim_at_lamps(slot, path, at, scatter, !gathers);
    if (traces) {
        vec3 up = spread_direction(at, draw_pair());
        path.pending.z = aim_shadow(slot, kSkySet, ray_from(at, up, kRayReach, kShadowRay),
                                    path.weight * scatter.matte * sky_light(up) / 2);
    }

    vec3 chances = vec3(peak_of(scatter.matte), peak_of(scatter.gloss), scatter.through.x);
    // Give even a faint reflection a good share of the samples.
    if (chances.z > 0) chances.y = max(chances.y, 0.2);
    chances /= max(chances.x + chances.y + chances.z, 1e-20);
    vec2 pick = draw_pair(), random = draw_pair();
    Ray next = ray_from(at, spread_direction(at, random), kRayReach, kBounceRay);
    path.flags &= ~kMatteLast;
    if (pick.x < chances.x) {
        path.weight *= scatter.matte / chances.x;
        path.flags |= kSpread | kMatteLast | kSunCounted;
    } else if (pick.x < chances.x + chances.y) {
        next = ray_from(at, gloss_direction(at, scatter, random), kRayReach, spread ? kBounceRay : kSightRay);
        path.weight *= scatter.gloss / chances.y;
        path.flags |= kSunCounted;
    } else {
        next = refracted(at, scatter, kSightRay);
        path.weight *= scatter.through / max(chances.z, 1e-6);
    }
    // Russian roulette. The path tracer spares its first two bounces; the presets spare only the first.
    float survives = ++path.depth <= 2 ? float(peak_of(path.weight) > 0)
                                       : min(peak_of(path.weight) * 1.5, path.depth < 10 ? 1 : 0.96);
    if (!traces && !gathers) survives = min(peak_of(path.weight), 1);
    if (pick.y < survives && path.depth <= PATHS.bounces) {
        path.weight /= survives;
        send_ray(PATHS.rays, slot, next);
    } else {
        path.flags &= ~kAlive;
    }
}

// Adds the emission or sky light at the end of the path's last ray, and continues the path from there.
void extend_path(uint slot, inout Path path, Outcome at, bool gathers) {
    path.weight *= at.passed;
    bool matte = (path.flags & kMatteLast) != 0;
    if (at.end == kInSky) {
        vec3 sky = sky_light(at.direction) * (matte && PATHS.sets > kSkySet ? 0.5 : 1);
#ifdef PATHS_FROM_EYE
        if ((path.flags & kSpread) == 0) sky = sky_seen(at.direction, (path.flags & kSunCounted) == 0);
        // Only refraction leaves kSunCounted clear. What tinted glass lets through beyond that share is its
        // color.
        if (LIGHTING.coverage != 0 && (path.flags & kSunCounted) == 0) {
            float clear = min(path.weight.r, min(path.weight.g, path.weight.b));
            path.light += path.weight - clear;
            path.weight = vec3(clear);
            path.flags |= kClearPixel;
            sky = vec3(0);
        }
#endif
        path.light += path.weight * sky;
        path.flags = path.flags & ~kAlive | kSawSky;
        return;
    }
    Bsdf scatter = Bsdf(vec3(1), vec3(0), vec3(0), vec3(0), at.normal, 1, 1, false, at.normal);
    if (!gathers) scatter = bsdf_at(at, 0, path.depth == 0 ? pixel_width(at.distance) : 1);
    if (scatter.glow != vec3(0))
        path.light += path.weight * scatter.glow *
                      (!matte || !is_listed(at) ? 1
                       : is_gas_event(at)       ? 0
                                                : share_found_by_bouncing(at.distance));
    scatter_path(slot, path, at, scatter, gathers);
}

#endif
