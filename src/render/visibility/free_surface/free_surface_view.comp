#version 460
// Each invocation whose pixel shows a cell of moving liquid follows its ray on, to the free surface or past
// it, and rewrites that pixel of the G-buffer.
#include "render/geometry/layer.glsl"
#include "render/lighting/materials/media.glsl"
#include "render/visibility/free_surface/free_surface_rays.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    Surface first = read_surface(pixel);
    if (surface_number_of(first.cell, first.value) == 0) return;
    Ray ray = Ray(first.cell, point_in_cell(pixel, first), normalize(pixel_ray(pixel).direction), kRayReach,
                  kSightRay);
    vec3 normal;
    Crossing next = leave_air_in_flow(ray, ivec3(first.normal), normal);
    float distance = first.distance + next.t;
    // The camera is under the surface, or the ray goes on into the sea, which the G-buffer cannot hold.
    if (next.found && (next.normal == ivec3(0) || !in_world(next.cell))) return;
    if (!next.found) {
        write_sky(pixel);
    } else if (normal != vec3(0)) {
        write_layer(pixel, LayerHit(distance, normal, next.value, 0, free_surface_marks(next.value)));
    } else {
        write_surface(pixel,
                      Surface(distance, cell_at(next.cell), next.cell, next.normal, false, false, 0, 0));
    }
}
