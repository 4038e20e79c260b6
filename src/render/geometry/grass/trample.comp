#version 460
// Each workgroup tramples the texels under one footprint: flattened in the middle, and bent at the edge or
// while recovering.
#include "render/geometry/grass/grass_map.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Prints { PackedPrint at[]; };

void main() {
    PackedPrint print = Prints(GRASS_MAP.prints).at[gl_WorkGroupID.x];
    const float kRim = 1.5;
    ivec2 low = ivec2(floor(print.center.xz - print.radius - kRim)),
          high = ivec2(print.center.xz + print.radius + kRim);
    for (int z = low.y + int(gl_LocalInvocationID.y); z <= high.y; z += 8) {
        for (int x = low.x + int(gl_LocalInvocationID.x); x <= high.x; x += 8) {
            float outside = distance(vec2(x, z) + 0.5, print.center.xz) - print.radius;
            float above = print.center.y - float(int(grass_texel_at(ivec2(x, z)).x));
            if (!on_map(ivec2(x, z)) || outside > kRim * (1 - print.age) || abs(above) > 4) continue;
            atomicOr(Words(GRASS_MAP.texels).at[2 * (x + z * GRASS_MAP.edge) + 1],
                     outside < 0 && print.age < 0.55 && above < 2.5 ? kTexelFlattened : kTexelBent);
        }
    }
}
