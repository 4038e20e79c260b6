#version 460
// Bloom downsampling. Each invocation writes one texel of a level, from 4x4 texels of the level that is twice
// as large.
#include "gpu/kernel.glsl"
#include "render/post/picture.glsl"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { BloomArgs args; };

void main() {
    const vec4 kWeights = vec4(1, 3, 3, 1) / 8;
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (!holds(args.to, texel)) return;
    vec4 sum = vec4(0);
    UNROLL(i, 16)
        sum += load(args.from, texel * 2 - 1 + ivec2(i & 3, i >> 2)) * (kWeights[i & 3] * kWeights[i >> 2]);
    store(args.to, texel, sum);
}
