#version 460
// Each invocation evaluates the surface that its own pixel shows, and generates its shadow and specular rays.
// Round 0 starts from the G-buffer. Later rounds continue the rays that were refracted or reflected.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#include "render/lighting/materials/bsdf.glsl"
#include "render/sky/atmosphere.glsl"
#include "render/lighting/shading_record.glsl"
#include "render/lighting/lights/lamps.glsl"
#include "render/lighting/occlusion.glsl"

// Rougher surfaces get no reflection ray; they reflect only the light that falls on them.
const float kMirrorRoughness = 0.42;

ivec2 pixel;
uint slot;
ShadingRecord record;
vec2 pixel_random;
vec3 ambient, glow;

uint slot_in(uint set) { return slot + set * picture_slots(); }
uint specular_kind() { return args.round + 2 < LIGHTING.rounds ? kSpecularRay : kLastSpecularRay; }

// The sets in which the pixel, or any pixel of its tile, has written a ray: bits 0 to 3 for a ray whose
// outcome the next round reads, and 4 to 7 for another.
uint sent = 0;
shared uint sent_in_tile;

// A round's tile list grows from the end of the slots. Consecutive rounds interleave their entries, since
// each round writes the next one's list while it still reads its own. An entry is the tile's number, and in
// its lowest four bits the sets that are on a shadow list already.
#define PENDING_TILE(round, index) Words(WAITING.slots).at[WAITING.capacity - 1 - 2 * (index) - ((round) & 1)]

void send(uint set, Ray ray, vec3 share, float dither) {
    write_ray(LIGHTING.rays, slot_in(set), ray, share, dither);
    bool is_followed = ray.kind != kShadowRay && args.round + 1 < LIGHTING.rounds;
    sent |= is_followed ? 1u << set : 16u << set;
}

// Records the surface at which this pixel's indirect light is sampled, which also guides the denoiser.
void guide(Outcome at) {
    if ((record.guide & kGuided) != 0) return;
    record.guide |= kGuided | packSnorm4x8(vec4(at.normal, 0));
    ivec2 texel = texel_of(pixel);
    at.passed = vec3(1);
    at.end = kOnCell;
    if (pixel_of(texel) == pixel)
        write_outcome(LIGHTING.paths.rays, slot_of_pixel(texel, texel_counts().x), at, 0.5);
}

void aim(uint set, Ray ray, vec3 light) {
    uint word = pack_rgb(light);
    record.shadowed = mix(record.shadowed, uvec4(word), equal(uvec4(0, 1, 2, 3), uvec4(set)));
    if ((word & 0x7ffffffu) != 0) send(set, ray, vec3(1), 0.5);
}

void inscatter_from(ivec3 cell, vec3 offset) {
    record.guide |= kHasInscatter;
    send(kInscatterSet, Ray(cell, offset, FRAME.sun, kRayReach, kShadowRay), vec3(1), 0.5);
}

void follow(uint set, Ray ray, vec3 share) {
    if ((record.guide & kGathersOnSight << set) == 0) Pairs(LIGHTING.inscatters).at[slot_in(set)] = uvec2(0);
    record.guide |= (kFollowsSight | kGathersOnSight) << set;
    send(set, ray, share, pixel_random.x);
}

void meet_border(Outcome at, Bsdf scatter, vec3 sunlit) {
    ambient += at.passed * scatter.matte;
    if ((record.guide & kHasInscatter) == 0) {
        inscatter_from(at.cell, at.offset);
        record.shadowed.z = pack_rgb(sunlit);
    }
    // A liquid's bed reuses the indirect light at the liquid's surface, which is far cheaper to compute.
    if (at.value != 0 && phase_of(at.value) == kLiquid || peak_of(scatter.matte) > 0.1) guide(at);
    if (scatter.through.x == 0 && args.round != 0) {
        follow(kSeenSet, ray_from(at, gloss_direction(at, scatter, pixel_random), kRayReach, specular_kind()),
               at.passed * scatter.gloss);
    } else {
        // Only the first surface gets a separate reflection ray.
        follow(kSeenSet, refracted(at, scatter, specular_kind()),
               at.passed * (scatter.through + (args.round != 0 ? scatter.gloss : vec3(0))));
    }
}

void meet(uint set, Outcome at, uint color, float open) {
    bool first = args.round == 0, led = (record.guide & kGuided) != 0;
    if (set == kSeenSet && !led) record.distance += at.distance;
    if (at.end == kInSky) {
        vec3 direction = at.direction;
        // Parallel rays would all show one point of the sky, so they fan out as if in perspective.
        if (first && FRAME.orthographic != 0)
            direction = normalize(direction + vec3(0, 0.25 * height_share(pixel), 0));
        if (set == kSeenSet && LIGHTING.coverage != 0) {
            // What tinted glass lets through beyond its clear share is its color.
            float clear = min(at.passed.r, min(at.passed.g, at.passed.b));
            CLEAR_SHARE(pixel) = clear;
            glow += at.passed - clear;
        } else {
            glow += at.passed * sky_seen(direction, set == kSeenSet);
        }
        if (set == kSeenSet && !led) record.distance = infinity();
        return;
    }
    if (at.passed == vec3(0)) return;

    Bsdf scatter = bsdf_at(at, color, pixel_width(record.distance));
    vec3 sun = toward_sun(pixel_random);
    vec3 sunlit = at.passed * LIGHTING.daylight.key_color * share_of_light(at, scatter, sun);
    glow += at.passed * scatter.glow;
    if (first && scatter.falling) record.guide |= kUnsteady;
    if (first && scatter.roughness < kMirrorRoughness && peak_of(scatter.gloss) > 0.01) {
        vec3 direction = gloss_direction(at, scatter, pixel_random * vec2(0.5, 1));
        follow(kMirrorSet, ray_from(at, direction, kRayReach, kLastSpecularRay), at.passed * scatter.gloss);
    } else if (at.end != kOnBorder) {
        ambient += at.passed * scatter.gloss * open;
    }
    if (at.end == kOnBorder) {
        meet_border(at, scatter, sunlit);
        return;
    }
    ambient += at.passed * scatter.matte * (set == kMirrorSet ? vec3(0.75) : led ? at.passed : vec3(open));
    aim(set, ray_from(at, sun, kRayReach, kShadowRay), sunlit);
    if (set == kMirrorSet) return;
    guide(at);
    if (LIGHTING.lamp_count == 0) return;
    Lamplight lamp = lamplight_at(at.cell, at.offset, at.normal, ordered_random(pixel, args.number));
    Ray ray = ray_to_lamp(at.cell, at.offset, lamp);
    aim(kLampsSet, ray,
        at.passed * lamp.picked * share_of_light(at, scatter, ray.direction) /
            max(dot(at.normal, ray.direction), 1e-3));
}

// Initializes the record. Returns true if the G-buffer's surface is the one to light, and false if a ray must
// first cross a medium.
bool start(SurfacePoint surface_point, Outcome at) {
    record = ShadingRecord(uvec4(0), 0, 0, 0, 0);
    if (LIGHTING.coverage != 0) CLEAR_SHARE(pixel) = 0;
    ViewRay view = pixel_ray(pixel);
    // In the world, rays have found whether the camera is under the surface. A mesh, which shows gases, has
    // not.
    bool is_known = in_world(FRAME.eye_cell) && FRAME.hides_gas != 0;
    bool in_sea = LIGHTING.plain_value != 0 && FRAME.orthographic == 0 && !is_known &&
                  value_at(FRAME.eye_cell) == LIGHTING.plain_value;
    if (at.end != kInMedium && !in_sea) {
        if (LIGHTING.shafts != 0 && at.end != kOnBorder) {
            Haze haze = haze_along(surface_point.view, surface_point.surface.distance,
                                   ordered_random(pixel, args.number));
            vec3 point = view.origin + surface_point.view * haze.distance;
            send(kInscatterSet, Ray(FRAME.eye_cell, point, FRAME.sun, kRayReach, kShadowRay), vec3(1), 0.5);
        }
        return true;
    }
    Ray ray = Ray(FRAME.eye_cell, view.origin, surface_point.view, kRayReach, specular_kind());
    record.guide = kSubmerged;
    inscatter_from(ray.cell, ray.offset);
    follow(kSeenSet, ray, vec3(1));
    return false;
}

void shade_pixel() {
    slot = slot_of_pixel(pixel, FRAME.width);
    pixel_random =
        fract(vec2(ordered_random(pixel, 0), ordered_random(pixel.yx + ivec2(1, 2) * (pixel >> 2), 0)) +
              float(args.number & 1023) * vec2(0.7548777, 0.5698403));
    Outcome at;
    uint sets = 0, color = 0;
    float open = 1;
    if (args.round == 0) {
        SurfacePoint surface_point = surface_point_at(pixel);
        at = outcome_of(surface_point);
        color = surface_point.surface.color;
        bool on_model = is_on_model(surface_point) && at.end == kOnLayer;
        if (on_model)
            color = model_cell_color(at.value, model_face_of(surface_point).cell, footprint(surface_point));
        // Indirect light is too blurred to darken corners, so add ambient occlusion there.
        if ((on_model || at.end == kOnCell && LIGHTING.has_functions == 0) && footprint(surface_point) < 1)
            open = mix(1, corner_openness(surface_point), 0.7);
        sets = start(surface_point, at) ? 1 : 0;
        if ((surface_point.surface.marks & kFlying) != 0) record.guide |= kUnsteady;
    } else {
        if ((guide_words(pixel).z & (kFollowsSight | kFollowsMirror)) == 0) return;
        record = load_record(pixel);
        sets = record.guide >> 24 & 3;
        record.guide &= ~(kFollowsSight | kFollowsMirror);
    }
    ambient = unpack_rgb(record.ambient);
    glow = unpack_rgb(record.glow);
    for (; sets != 0; sets &= sets - 1) {
        if (args.round != 0) at = read_outcome(LIGHTING.rays, slot_in(findLSB(sets)));
        meet(findLSB(sets), at, color, open);
    }
    record.ambient = pack_rgb(ambient);
    record.glow = pack_rgb(glow);
    store_record(pixel, record);
    atomicOr(sent_in_tile, sent);
}

// Lists the tile wherever its pixels have given it work. An invocation takes one list.
void queue_tile(uint entry, uint row, uint lane) {
    uint followed = sent_in_tile & 15, shadows = sent_in_tile >> 4 & ~entry;
    if (lane < 8 && ((followed | shadows << 4) >> lane & 1) != 0) {
        send_tile(lane < 4 ? args.round : kFirstShadowList + row % LIGHTING.rounds,
                  (entry >> 4) * kRaysInGroup + (lane & 3) * picture_slots());
    }
    if (lane == 8 && followed != 0)
        PENDING_TILE(args.round + 1, open_group(kFirstTileList + args.round + 1)) = entry | shadows;
}

void main() {
    if (gl_LocalInvocationIndex == 0) sent_in_tile = 0;
    barrier();
    uvec2 tile = gl_WorkGroupID.xy;
    uint entry = tile.x + tile.y * tiles_across() << 4;
    if (args.round != 0) {
        if (group_index() >= RAY_LIST(kFirstTileList + args.round).opened) return;
        entry = PENDING_TILE(args.round, group_index());
        tile = uvec2((entry >> 4) % tiles_across(), (entry >> 4) / tiles_across());
    }
    pixel = ivec2(tile * kTileEdge + gl_LocalInvocationID.xy);
    if (in_picture(pixel)) shade_pixel();
    barrier();
    queue_tile(entry, tile.y, gl_LocalInvocationIndex);
}
