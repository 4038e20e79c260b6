// The point that a pixel shows: on a cell from the G-buffer, or on the *plain*, which is the floor or sea around
// the world. The includer declares push constants `args` that are ShadeArgs.
#ifndef SCREE_RENDER_SURFACE_POINT_GLSL
#define SCREE_RENDER_SURFACE_POINT_GLSL

#define FRAME_UP_FRONT
#include "render/visibility/ray_lists.glsl"
#include "render/lighting/lighting_constants.glsl"
#include "render/visibility/surface_rays.glsl"

// The plain ends here, which is as far from the world as rays may start.
const float kPlainReach = 500000;

struct Spot {
    Surface surface;  // On the plain, its cell is outside the world.
    vec3 within;      // As from point_in_cell.
    vec3 view;        // The ray's unit direction.
    bool on_plain;
};

// Whether the sea hides a surface that is seen through it at `column`. A smooth mesh rounds off its own sea at the
// world's sides, and that rim would show as a seam.
bool sea_covers(Surface surface, ivec2 column) {
    int rim = surface.curved && ((surface.value ^ STAGE.plain_value) & kMaterialBits) == 0 ? 3 : 0;
    ivec2 inside = min(column - args.world.min.xz, args.world.max.xz - 1 - column);
    return STAGE.plain_value != 0 && (surface.live || min(inside.x, inside.y) < rim);
}

Spot spot_at(ivec2 pixel) {
    ViewRay ray = pixel_ray(pixel);
    Spot spot = Spot(read_surface(pixel), vec3(0), normalize(ray.direction), false);
    bool missed = spot.surface.value == 0;
    if (!missed) spot.within = point_in_cell(pixel, spot.surface);

    if (STAGE.has_floor == 0) return spot;
    float distance = (float(STAGE.plain_level - FRAME.eye_cell.y) - ray.origin.y) / min(spot.view.y, -1e-9);
    // An orthographic camera's lower rays may start under the plain, which must not cut it off.
    bool ahead = distance > 0 || missed && FRAME.orthographic != 0;
    if (spot.view.y >= 0 || !ahead || abs(distance) > min(spot.surface.distance, kPlainReach)) return spot;
    vec2 point = ray.origin.xz + spot.view.xz * distance;
    ivec3 cell = ivec3(FRAME.eye_cell.xz + ivec2(floor(point)), STAGE.plain_level - 1).xzy;
    if (!missed && !sea_covers(spot.surface, cell.xz)) return spot;
    return Spot(Surface(max(distance, 0), STAGE.plain_value, cell, vec3(0, 1, 0), false, false, 0, 0),
                vec3(fract(point), 1).xzy, spot.view, true);
}

bool is_sky(Spot spot) { return spot.surface.value == 0 && !spot.on_plain; }

// The width of a pixel at the spot, in cells.
float footprint(Spot spot) { return pixel_width(spot.surface.distance); }

// Starting strictly inside the cell that the face looks into needs no bias along the normal.
void start_from(Spot spot, vec3 direction, out ivec3 cell, out vec3 offset) {
    cell = spot.surface.cell + ivec3(spot.surface.normal);
    offset = clamp(spot.within - spot.surface.normal, 1e-4, 1 - 1e-4);
    if (spot.surface.curved) {
        cell = spot.surface.cell;
        offset = spot.within + (spot.surface.marks != 0 ? spot.surface.normal * lift_at(spot.surface.distance) : above_steps(spot.surface.normal, direction));
    }
}

bool trace_from(Spot spot, vec3 direction, float limit, out TraceHit hit) {
    ivec3 cell;
    vec3 offset;
    start_from(spot, direction, cell, offset);
    return trace_kept(cell, offset, direction, limit, hit);
}

#endif
