#version 460
// Ambient occlusion by a distance function's cells. Cells next to a face are recorded in the G-buffer, and
// farther ones in the skylight buffer.
#include "render/geometry/sdf/function_pass.glsl"
#include "render/lighting/occlusion.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    SurfacePoint surface_point = surface_point_at(pixel);
    if (surface_point.surface.normal == vec3(0)) return;
    uint index = pixel_index(pixel);
    if (!surface_point.surface.curved && !surface_point.on_plain) {
        uint value = surface_point.surface.value & (args.first != 0 ? 0xffffffu : ~0u);
        [[dont_unroll]] for (int i = 0; i < 8; ++i) {
            if (is_solid(neighbor(surface_point.surface, i))) value |= 1u << 24 + i;
        }
        Words(FRAME.gbuffer).at[index * 4 + 1] = value;
    }
    if (args.skylight == 0) return;

    vec3 direction = direction_for(pixel, surface_point.surface);
    ivec3 cell;
    vec3 offset;
    start_from(surface_point, direction, cell, offset);
    FunctionHit hit;
    if (march(cell, offset, direction, kSkylightReach, hit)) {
        uint word = Words(args.skylight).at[index];
        Words(args.skylight).at[index] = min(word, word & ~255u | uint(openness_at(hit.distance) * 255));
    }
}
