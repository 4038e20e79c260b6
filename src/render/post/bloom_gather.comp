#version 460
// Bloom's bright pass. Each invocation writes one texel of the first level: the light of its pixels that is
// too bright to display. The fourth channel is their mean brightness, for automatic exposure.
#include "gpu/kernel.glsl"
#include "render/post/picture.glsl"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { SectionArgs args; };

// White in full sun stays under the threshold, and the limit keeps one very bright lamp from washing out the
// picture.
const float kThreshold = 1.3;
const float kLimit = 12;

void main() {
    if (any(greaterThanEqual(gl_GlobalInvocationID.xy, uvec2(args.filled.width, args.filled.height)))) return;
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy) + ivec2(args.filled.x, args.filled.y);
    ivec2 first = texel * kBloomScale - ivec2(args.first_x, args.first_y);
    vec4 sum = vec4(0);
    UNROLL(i, kBloomScale * kBloomScale) {
        vec3 color = load(args.from, first + ivec2(i % kBloomScale, i / kBloomScale)).rgb;
        sum.w += min(dot(color, vec3(0.3, 0.55, 0.15)), 4);
        color *= args.gain;
        float peak = max(peak_of(color), kThreshold);
        sum.rgb += color * (min(peak - kThreshold, kLimit) / peak);
    }
    store(args.to, texel, sum / (kBloomScale * kBloomScale));
}
