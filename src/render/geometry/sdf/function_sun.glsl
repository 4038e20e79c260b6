#version 460
// Adds a function's shadow to the sunlight buffer. For the first function, it also brings that buffer up to
// date where the pixel no longer shows a stored cell.
#include "render/geometry/sdf/function_pass.glsl"
#include "render/lighting/materials/surface_point.glsl"

// In cells: the side of the largest world.
const float kShadowReach = 16384;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    SurfacePoint surface_point = surface_point_at(pixel);
    if (is_sky(surface_point)) return;
    vec3 sun = FRAME.sun;
    bool lit = Floats(FRAME.sunlight).at[pixel_index(pixel)] != 0;
    if (args.first != 0 && (surface_point.surface.live || surface_point.on_plain)) {
        TraceHit blocker;
        lit = dot(surface_point.surface.normal, sun) > 0 && !trace_from(surface_point, sun, kFar, blocker);
    }
    if (lit) {
        ivec3 cell;
        vec3 offset;
        start_from(surface_point, sun, cell, offset);
        FunctionHit blocker;
        lit = !march(cell, offset, sun, kShadowReach, blocker);
    }
    Floats(FRAME.sunlight).at[pixel_index(pixel)] = lit ? 1 : 0;
}
