// The point that a pixel shows: on a cell from the G-buffer, or on the *plain*, which is the floor or sea
// around the world. The includer declares push constants `args` that are ShadeArgs.
#ifndef SCREE_RENDER_SURFACE_POINT_GLSL
#define SCREE_RENDER_SURFACE_POINT_GLSL

#include "render/visibility/ray_lists.glsl"
#include "render/geometry/instances/model_cells.glsl"
#include "render/uniforms.glsl"
#include "render/visibility/surface_rays.glsl"

// The plain ends here, which is as far from the world as rays may start.
const float kPlainReach = 500000;

struct SurfacePoint {
    Surface surface;  // On the plain, its cell is outside the world.
    vec3 within;      // As from point_in_cell.
    vec3 view;        // The ray's unit direction.
    bool on_plain;
    ivec2 pixel;
};

// Whether the sea hides a surface that is seen through it at `column`. A smooth mesh rounds off its own sea
// at the world's sides, and that edge would show as a seam.
bool sea_covers(Surface surface, ivec2 column) {
    int rim = surface.curved && ((surface.value ^ LIGHTING.plain_value) & kMaterialBits) == 0 ? 3 : 0;
    ivec2 inside = min(column - args.world.min.xz, args.world.max.xz - 1 - column);
    return LIGHTING.plain_value != 0 && (surface.live || min(inside.x, inside.y) < rim);
}

SurfacePoint surface_point_at(ivec2 pixel) {
    ViewRay ray = pixel_ray(pixel);
    SurfacePoint surface_point =
        SurfacePoint(read_surface(pixel), vec3(0), normalize(ray.direction), false, pixel);
    bool missed = surface_point.surface.value == 0;
    if (!missed) surface_point.within = point_in_cell(pixel, surface_point.surface);

    if (LIGHTING.has_floor == 0) return surface_point;
    float distance =
        (float(LIGHTING.plain_level - FRAME.eye_cell.y) - ray.origin.y) / min(surface_point.view.y, -1e-9);
    // An orthographic camera's lower rays may start under the plain, which must not cut it off.
    bool ahead = distance > 0 || missed && FRAME.orthographic != 0;
    if (surface_point.view.y >= 0 || !ahead ||
        abs(distance) > min(surface_point.surface.distance, kPlainReach))
        return surface_point;
    vec2 point = ray.origin.xz + surface_point.view.xz * distance;
    ivec3 cell = ivec3(FRAME.eye_cell.xz + ivec2(floor(point)), LIGHTING.plain_level - 1).xzy;
    if (!missed && !sea_covers(surface_point.surface, cell.xz)) return surface_point;
    return SurfacePoint(
        Surface(max(distance, 0), LIGHTING.plain_value, cell, vec3(0, 1, 0), false, false, 0, 0),
        vec3(fract(point), 1).xzy, surface_point.view, true, pixel);
}

bool is_sky(SurfacePoint surface_point) {
    return surface_point.surface.value == 0 && !surface_point.on_plain;
}

bool is_on_model(SurfacePoint surface_point) { return (surface_point.surface.marks & kInstance) != 0; }
ModelFace model_face_of(SurfacePoint surface_point) {
    return model_face_at(surface_point.pixel, surface_point.surface, surface_point.within);
}

// The width of a pixel at the surface point, in cells.
float footprint(SurfacePoint surface_point) { return pixel_width(surface_point.surface.distance); }

// Picks a ray's origin strictly inside the cell in front of the face, so that it needs no normal bias.
void start_from(SurfacePoint surface_point, vec3 direction, out ivec3 cell, out vec3 offset) {
    cell = surface_point.surface.cell + ivec3(surface_point.surface.normal);
    offset = clamp(surface_point.within - surface_point.surface.normal, 1e-4, 1 - 1e-4);
    if (surface_point.surface.curved) {
        cell = surface_point.surface.cell;
        offset = surface_point.within +
                 (surface_point.surface.marks != 0
                      ? surface_point.surface.normal * lift_at(surface_point.surface.distance)
                      : above_steps(surface_point.surface.normal, direction));
    }
}

bool trace_from(SurfacePoint surface_point, vec3 direction, float limit, out TraceHit hit) {
    ivec3 cell;
    vec3 offset;
    start_from(surface_point, direction, cell, offset);
    return trace_kept(cell, offset, direction, limit, hit);
}

#endif
