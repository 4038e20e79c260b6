#version 460
// Puts a function's cells into the G-buffer, where they are nearer than what it holds.
#include "render/geometry/sdf/function_pass.glsl"
#include "render/visibility/gbuffer.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    ViewRay ray = pixel_ray(pixel);
    // Where two faces coincide, the stored one wins, whatever the rounding.
    float limit = min(read_surface(pixel).distance * (1 - 1e-5) - 1e-3, kFunctionReach);
    FunctionHit hit;
    if (march(FRAME.eye_cell, ray.origin, normalize(ray.direction), limit, hit)) {
        write_surface(pixel,
                      Surface(hit.distance, value_of(hit.cell), hit.cell, hit.normal, false, true, 0, 0));
    }
}
