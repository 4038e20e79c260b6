// What the real-time presets know of a pixel before its light is in. The includer has ShadeArgs.
//
// A pixel has a slot in each set of LIGHTING.rays. The first two follow what it sees and what it mirrors, and
// then turn into shadow rays from there. Bounced light is gathered at one pixel of each *texel*, and shared
// among them.
#ifndef SCREE_RENDER_SHADING_RECORD_GLSL
#define SCREE_RENDER_SHADING_RECORD_GLSL

#include "render/visibility/rays.glsl"
#include "render/rgb.glsl"
#include "render/lighting/lighting_constants.glsl"

const uint kSeenSet = 0, kMirrorSet = 1;
const uint kInscatterSet = 2;  // To the sun from a clear surface, a gas or the haze.
const uint kLampsSet = 3;

const uint kFollowsSight = 1u << 24, kFollowsMirror = 2u << 24;
const uint kGuided = 4u << 24;  // It has a surface to gather light at.
const uint kHasInscatter = 8u << 24;
const uint kUnsteady = 16u << 24;
const uint kSubmerged = 32u << 24;
const uint kBackground = 64u << 24;
const uint kBehindGas =
    128u << 24;  // Then `shadowed` has the share that passes the gas, in the place of kInscatterSet.

// Colors are as in rgb.glsl.
struct ShadingRecord {
    uvec4 shadowed;  // What each set's ray adds, if it passes.
    uint ambient;    // The share of bounced light that it shows.
    uint glow;
    uint guide;      // The flags above, and the normal of that surface,
    float distance;  // and how far along the ray it is.
};

uint picture_slots() { return ray_slots(FRAME.width, FRAME.height); }

uvec4 guide_words(ivec2 pixel) { return Quads(LIGHTING.records).at[pixel_index(pixel)]; }

ShadingRecord load_record(ivec2 pixel) {
    uvec4 words = guide_words(pixel);
    return ShadingRecord(Quads(LIGHTING.records).at[picture_slots() + pixel_index(pixel)], words.x, words.y,
                         words.z, uintBitsToFloat(words.w));
}

void store_record(ivec2 pixel, ShadingRecord record) {
    Quads(LIGHTING.records).at[pixel_index(pixel)] =
        uvec4(record.ambient, record.glow, record.guide, floatBitsToUint(record.distance));
    Quads(LIGHTING.records).at[picture_slots() + pixel_index(pixel)] = record.shadowed;
}

ivec2 texel_counts() {
    return (ivec2(FRAME.width, FRAME.height) + LIGHTING.paths.stride - 1) / LIGHTING.paths.stride;
}
bool has_texel(ivec2 texel) { return all(lessThan(uvec2(texel), uvec2(texel_counts()))); }

// The pixel that gathers for a texel in this sample.
ivec2 pixel_of(ivec2 texel) {
    ivec2 turn = corner(0x1230u >> 4 * (args.number & 3) & 3).xy & LIGHTING.paths.stride - 1;
    return min(texel * LIGHTING.paths.stride + turn, ivec2(FRAME.width, FRAME.height) - 1);
}

vec3 point_on(ivec2 pixel, float distance) {
    ViewRay ray = pixel_ray(pixel);
    return ray.origin + normalize(ray.direction) * distance;
}

struct Texel {
    vec4 light;  // Then the share of its paths that reached the sky, or -1 if it has gathered none.
    vec3 normal;
    float distance;  // 0 if it has no surface.
};

Texel load_texel(Address texels, ivec2 texel, int row_length) {
    uvec4 words = Quads(texels).at[texel.x + texel.y * row_length];
    return Texel(vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y)), unpackSnorm4x8(words.z).xyz,
                 uintBitsToFloat(words.w));
}
Texel load_texel(Address texels, ivec2 texel) { return load_texel(texels, texel, texel_counts().x); }

void store_texel(Address texels, ivec2 texel, Texel value) {
    Quads(texels).at[texel.x + texel.y * texel_counts().x] =
        uvec4(packHalf2x16(value.light.xy), packHalf2x16(value.light.zw), packSnorm4x8(vec4(value.normal, 0)),
              floatBitsToUint(value.distance));
}

// How far a point may be from a surface's plane and still share its light, in cells.
float slack_at(float distance) {
    return 0.45 + 2.5 * length(FRAME.right) * (FRAME.orthographic != 0 ? 1 : distance);
}

// From 0 to 1: whether the light of a texel with a `normal`, and `off` slacks from the plane, stands for a
// surface's.
float likeness(vec3 own_normal, vec3 normal, float off) {
    float facing = max(dot(own_normal, normal), 0);
    return facing * facing * facing * facing / (1 + off * off * off * off);
}

#endif
