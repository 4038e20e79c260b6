// The per-pixel state that the real-time presets keep while a pixel's rays are traced. The includer declares
// ShadeArgs.
//
// A pixel has one slot in each set of LIGHTING.rays. The first two sets carry its view ray and its reflection
// ray, and are then reused for shadow rays from their hit points. Indirect light is traced at a lower
// resolution: once for each GI *texel*, a square of pixels that share the result.
#ifndef SCREE_RENDER_SHADING_RECORD_GLSL
#define SCREE_RENDER_SHADING_RECORD_GLSL

#include "render/visibility/rays.glsl"
#include "render/rgb.glsl"
#include "render/uniforms.glsl"

const uint kSeenSet = 0, kMirrorSet = 1;
const uint kInscatterSet = 2;  // Shadow rays to the sun from a clear surface or the haze.
const uint kLampsSet = 3;

const uint kFollowsSight = 1u << 24, kFollowsMirror = 2u << 24;
const uint kGuided = 4u << 24;  // The pixel has a surface at which to sample indirect light.
const uint kHasInscatter = 8u << 24;
const uint kUnsteady = 16u << 24;
const uint kSubmerged = 32u << 24;
// The pixel has followed a ray in that set, whose pair of LIGHTING.inscatters is then valid.
const uint kGathersOnSight = 64u << 24, kGathersOnMirror = 128u << 24;

// For a transparent picture: the share of the background that shows in a pixel, through glass or liquid.
#define CLEAR_SHARE(pixel) Floats(FRAME.sunlight).at[pixel_index(pixel)]

// Colors are as in rgb.glsl.
struct ShadingRecord {
    uvec4 shadowed;  // The light that each set's shadow ray adds if it is unoccluded.
    uint ambient;    // The factor that multiplies indirect light.
    uint glow;
    uint guide;      // The flags above, and the normal of the surface that samples indirect light.
    float distance;  // The distance to that surface along the ray.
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

int texel_edge() { return 1 << LIGHTING.paths.texel_shift; }
ivec2 texel_of(ivec2 pixel) { return pixel >> LIGHTING.paths.texel_shift; }
ivec2 texel_counts() { return texel_of(ivec2(FRAME.width, FRAME.height) - 1) + 1; }
bool has_texel(ivec2 texel) { return all(lessThan(uvec2(texel), uvec2(texel_counts()))); }

// The pixel at which a texel's indirect light is traced in this sample. The hex digits of 0x1230, lowest
// first, give the order in which samples visit the corners of a 2 x 2 texel.
ivec2 pixel_of(ivec2 texel) {
    ivec2 turn = corner(0x1230u >> 4 * (args.number & 3) & 3).xy & texel_edge() - 1;
    return min(texel * texel_edge() + turn, ivec2(FRAME.width, FRAME.height) - 1);
}

vec3 point_on(ivec2 pixel, float distance) {
    ViewRay ray = pixel_ray(pixel);
    return ray.origin + normalize(ray.direction) * distance;
}

struct Texel {
    vec4 light;  // RGB, then the fraction of its paths that reached the sky, or -1 if it traced none.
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

// The denoiser's edge-stopping weight, from 0 to 1, for a texel with `normal`. `off` is its distance from the
// surface's plane, in units of slack_at.
float likeness(vec3 own_normal, vec3 normal, float off) {
    float facing = max(dot(own_normal, normal), 0);
    return facing * facing * facing * facing / (1 + off * off * off * off);
}

#endif
