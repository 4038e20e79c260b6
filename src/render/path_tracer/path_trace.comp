#version 460
// A wavefront path tracer with path regeneration. Each invocation advances its own pixel's path by one step.
// A finished path is added to the pixel's mean and the next starts at once, so no pixel waits for another's
// long path. Rounds count down to 0.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#define PATHS_FROM_EYE
#include "render/path_tracer/paths.glsl"

void finish_sample(ivec2 pixel, inout Path path) {
    Picture picture = Picture(args.light, FRAME.width, FRAME.height);
    float covered = (path.flags & kClearPixel) != 0 ? 1 - path.weight.x : 1;
    bool sound = all_finite(path.light);
    vec3 light = sound ? path.light : vec3(0);
    float share = 1.0 / ++path.done;
    store(picture, pixel, vec4(path.done == 1 ? light : mix(load(picture, pixel).rgb, light, share), 0));
    if (LIGHTING.coverage == 0) return;
    float old = path.done == 1 ? 0 : Floats(LIGHTING.coverage).at[pixel_index(pixel)];
    Floats(LIGHTING.coverage).at[pixel_index(pixel)] = mix(old, covered, share);
}

// A mesh is drawn only by the rasteriser, so its paths start from the G-buffer.
void start_sample(ivec2 pixel, uint slot, inout Path path) {
    path = Path(vec3(1), vec3(0), uvec3(0), kAlive, 0, path.done);
    ViewRay view = ray_through(vec2(pixel) + draw_pair());
    vec2 random = draw_pair();
    vec2 lens = vec2(cos(2 * kPi * random.y), sin(2 * kPi * random.y)) * sqrt(random.x) * PATHS.aperture;
    vec3 shift = normalize(FRAME.right) * lens.x + normalize(FRAME.down) * lens.y;
    vec3 direction = normalize(view.direction * PATHS.focus - shift), origin = view.origin + shift;
    // An orthographic camera's lower rays may start under the floor, which must not cut it off.
    float sunk = float(LIGHTING.plain_level - FRAME.eye_cell.y) - origin.y;
    if (FRAME.orthographic != 0 && LIGHTING.has_floor != 0 && sunk > 0 && direction.y < -0.01)
        origin += direction * (sunk + 0.01) / direction.y;
    send_ray(PATHS.rays, slot, Ray(FRAME.eye_cell, origin, direction, kRayReach, kSightRay));
    if (PATHS.from_mesh == 0) return;
    Outcome first = outcome_of(surface_point_at(pixel));
    if (first.end != kInMedium) write_outcome(PATHS.rays, slot, first, 0.5);
}

// Samples in-scattered light at one point of the haze before the first surface. Returns whether that used up
// this step.
bool light_haze(uint slot, inout Path path, Outcome at) {
    path.flags |= kHazeCounted;
    if (LIGHTING.coverage != 0 && (at.end == kInSky || at.end == kOnBorder || at.end == kInMedium))
        return false;
    vec2 random = draw_pair();
    Haze haze = haze_along(at.direction, at.end == kInSky ? infinity() : at.distance, random.x);
    if (haze.hides < 1e-4 || medium_of(value_at(FRAME.eye_cell)).index != 1) return false;
    ivec3 cell = at.end == kInSky ? FRAME.eye_cell : at.cell;
    vec3 point = at.end == kInSky ? FRAME.eye_offset + at.direction * haze.distance
                                  : at.offset + at.direction * min(haze.distance - at.distance, 0);
    path.pending.x =
        aim_shadow(slot, kSunSet, Ray(cell, point, FRAME.sun, kRayReach, kShadowRay), haze.from_sun);
    path.pending.z = aim_shadow(slot, kSkySet,
                                Ray(cell, point, around(vec3(0, 1, 0), 0.5, random.y), kRayReach, kShadowRay),
                                haze.from_sky);
    path.weight *= 1 - haze.hides;
    return true;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    uint slot = slot_of_pixel(pixel, FRAME.width);
    ray_list = args.round;
    Path path = load_path(slot);
    if (path.done >= PATHS.samples) return;
    take_shadows(slot, path);
    uint seed = hash_cell(ivec3(in_whole(pixel), 0), 7);
    path_number = path.done;
    bool started = path.flags != 0;
    if ((path.flags & kAlive) != 0) {
        Outcome at = read_outcome(PATHS.rays, slot);
        path_seed = seed + 1;
        bool waits = (path.flags & kHazeCounted) == 0 && light_haze(slot, path, at);
        path_seed = seed + 2 + path.depth;
        if (!waits) extend_path(slot, path, at, false);
    }
    if ((path.flags & kAlive) == 0 && path.pending == uvec3(0)) {
        if (started) finish_sample(pixel, path);
        path_seed = seed;
        path_number = path.done;
        if (path.done < PATHS.samples) start_sample(pixel, slot, path);
    }
    store_path(slot, path);
    uint left = PATHS.samples - path.done;
    if (args.round == 0 && left > Words(PATHS.left).at[0]) atomicMax(Words(PATHS.left).at[0], left);
}
