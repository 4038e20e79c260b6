// Common preamble of the kernels that build the grass map.
#include "gpu/kernel.glsl"
#include "render/geometry/grass/grass_map_args.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push { GrassMapArgs args; };
layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer GrassMapPointer {
    GrassMapRef at;
};
GrassMapRef GRASS_MAP = GrassMapPointer(args.map).at;

bool on_map(ivec2 at) { return all(lessThan(uvec2(at), uvec2(GRASS_MAP.edge))); }
uvec2 grass_texel_at(ivec2 at) {
    return Pairs(GRASS_MAP.texels)
        .at[clamp(at.x, 0, GRASS_MAP.edge - 1) + clamp(at.y, 0, GRASS_MAP.edge - 1) * GRASS_MAP.edge];
}
