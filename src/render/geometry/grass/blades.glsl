// Ray traversal of grass. Above each texel of the grass map, a ray steps through the columns of a blade
// model, which is sheared by the wind.
#include "render/geometry/layer.glsl"
#include "render/geometry/grass/blade_voxels.h"

layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer GrassMapPointer {
    GrassMapRef at;
};
GrassMapRef GRASS_MAP = GrassMapPointer(args.data).at;

// In cells. Grass farther along a ray adds little to a shadow or a bounce.
const float kShadeReach = 28;

Ray grass_ray;
// The texel and column of the voxel that was hit.
uint met_texel, met_column;
ivec3 met_voxel;

float peak_over(ivec2 cell, int mip) {
    ivec2 square = cell - GRASS_MAP.origin.xz >> 2 * mip;
    uint tip = Words(GRASS_MAP.tips)
                   .at[first_tip(GRASS_MAP.edge, mip) + square.x + square.y * (GRASS_MAP.edge >> 2 * mip)];
    return tip == 0 ? -1e9 : float(int(tip) + kNoTurf + (GRASS_MAP.origin.y - grass_ray.cell.y));
}

bool meet_column(ivec2 cell, float from, float to, vec3 normal, inout LayerHit hit) {
    ivec2 at = cell - GRASS_MAP.origin.xz;
    uvec2 turf_texel = Pairs(GRASS_MAP.texels).at[at.x + at.y * GRASS_MAP.edge];
    uint code = turf_texel.y & kTexelCodeBits;
    if (code == 0) return false;
    ivec3 root = ivec3(cell.x, int(turf_texel.x) + GRASS_MAP.origin.y, cell.y);
    uint height = planted_height(turf_texel.y);
    float tall =
        code >= kReedCode ? (code == kReedCode ? 32 : 16) : float(GRASS_MAP.tallest >> 8 * height & 255);
    tall *= turf_texel.y >= kTexelFlattened ? 0.2 : turf_texel.y >= kTexelBent ? 0.55 : 1;
    float fade = clamp((1 - length(vec3(root - FRAME.eye_cell)) / GRASS_MAP.fade) * 2.5, 0, 1);
    int voxels = int(max(tall, 1) * fade + 0.5);

    // From here on, places are in voxels from the texel's corner.
    vec3 origin = (grass_ray.offset - vec3(root - grass_ray.cell)) * 4, direction = grass_ray.direction * 4;
    direction.y += abs(direction.y) < 1e-6 ? 2e-6 : 0;
    vec2 ends = (vec2(0, voxels) - origin.y) / direction.y;
    float t = max(from, min(ends.x, ends.y));
    to = min(to, max(ends.x, ends.y));
    if (t >= to) return false;
    if (t > from) normal = vec3(0, -sign(direction.y), 0);
    if (height != 0 && code < kReedCode) {
        vec2 place = vec2(cell & 1023) * (6.2831853 / 1024);
        float gust = sin(dot(place, vec2(13, 6)) - GRASS_MAP.seconds * 1.6755) +
                     0.5 * sin(dot(place, vec2(-11, 23)) - GRASS_MAP.seconds * 2.7227);
        vec2 lean = GRASS_MAP.wind * (0.1 + 0.1 * gust) * vec2(0.9, 0.4);
        origin.xz -= lean * origin.y;
        direction.xz -= lean * direction.y;
    }

    uint random = tile_random(turf_texel.y, cell.x, cell.y);
    Words model = Words(GRASS_MAP.models + planted_model(turf_texel.y, random) * kBladeColumns * 4);
    vec2 steps = mix(vec2(-1), vec2(1), greaterThanEqual(direction.xz, vec2(0))),
         inverse = steps / max(abs(direction.xz), 1e-9);
    vec2 voxel = floor(origin.xz + direction.xz * t + steps * 1e-3);
    uint kept = ~0u >> 32 - voxels;
    for (int i = 0; i < 20; ++i) {
        vec2 exits = (voxel + max(steps, 0) - origin.xz) * inverse;
        float exit = min(min(exits.x, exits.y), to);
        ivec2 whole = cell * 4 + ivec2(voxel);
        uint column = code >= kReedCode ? plant_column(code, whole.x, whole.y, random)
                                        : model.at[(whole.x & 31) + (whole.y & 31) * 32];
        ivec2 layers = clamp(ivec2(origin.y + direction.y * vec2(t, exit)), 0, 31);
        uint bits = column & kept & ~0u << min(layers.x, layers.y) & ~0u >> 31 - max(layers.x, layers.y);
        int layer = direction.y < 0 ? findMSB(bits) : findLSB(bits);
        if (bits != 0 && (t > 0 || layer != layers.x)) {
            hit.distance =
                layer == layers.x ? t : (float(layer + int(direction.y < 0)) - origin.y) / direction.y;
            hit.normal = layer == layers.x ? normal : vec3(0, -sign(direction.y), 0);
            met_texel = turf_texel.y;
            met_column = column;
            met_voxel = ivec3(whole.x, layer, whole.y);
            return true;
        }
        if (exit >= to) break;
        t = exit;
        vec2 by = exits.x <= exits.y ? vec2(steps.x, 0) : vec2(0, steps.y);
        voxel += by;
        normal = vec3(-by.x, 0, -by.y);
    }
    return false;
}

#include "render/geometry/clipmap/height_walk.glsl"

vec3 color_of_voxel() {
    vec3 color = unpackUnorm4x8(blade_color(met_texel, met_column, findMSB(met_column), met_voxel)).bgr;
    return color * (met_texel >= kTexelFlattened ? 0.72 : met_texel >= kTexelBent ? 0.86 : 1);
}

bool meet(Ray ray, out LayerHit hit) {
    grass_ray = ray;
    ivec2 low = GRASS_MAP.origin.xz, high = low + GRASS_MAP.edge;
    vec2 span = span_over(ray, low, high);
    bool shades = ray.kind < kSightRay;
    float t = max(span.x, 0), end = min(span.y, shades ? min(ray.reach, kShadeReach) : ray.reach);
    // No blade is farther from the camera.
    vec3 from_eye = vec3(ray.cell - FRAME.eye_cell);
    float toward = -dot(from_eye, ray.direction),
          inside = toward * toward - dot(from_eye, from_eye) + GRASS_MAP.fade * GRASS_MAP.fade;
    end = inside > 0 ? min(end, toward + sqrt(inside)) : 0;
    hit = LayerHit(0, vec3(0), kTurfMaterial, 0, kMoving | kThin);
    if (t >= end || !walk_heights(ray, 0, low, high, t, end, vec3(0, 1, 0), shades ? 1 : 3, hit))
        return false;
    if (ray.kind != kShadowRay) hit.color = packUnorm4x8(vec4(color_of_voxel(), 0)) | 1;
    return true;
}
