#version 460
// Bloom upsampling. Each invocation blends the half-size level into its own texel, with weight `gain`.
#include "gpu/kernel.glsl"
#include "render/post/picture.glsl"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { BloomArgs args; };

// A quadratic B-spline, at a quarter of a texel from the middle of three.
vec3 weights(int texel) { return ((texel & 1) == 0 ? vec3(9, 22, 1) : vec3(1, 22, 9)) / 32; }

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (!holds(args.to, texel)) return;
    vec4 sum = vec4(0);
    UNROLL(i, 9) {
        sum += load(args.from, (texel >> 1) - 1 + ivec2(i % 3, i / 3)) * weights(texel.x)[i % 3] *
               weights(texel.y)[i / 3];
    }
    store(args.to, texel, mix(load(args.to, texel), sum, args.gain));
}
