#version 460
// Prefix sum: one workgroup gives each chunk its offset in the list. Each invocation takes every 256th chunk.
#include "gpu/kernel.glsl"
#include "render/lighting/lights/emissive_args.h"

layout(local_size_x = kGlowGroup) in;
layout(push_constant, scalar) uniform Push { EmissiveArgs args; };

shared uint sums[kGlowGroup];

void main() {
    uint lane = gl_LocalInvocationID.x, own = 0, before = 0;
    for (uint i = lane; i < args.count; i += kGlowGroup) own += Words(args.chunks).at[4 * i + 1];
    sums[lane] = min(own, kMaxEmissiveCells + 1);
    barrier();
    for (uint i = 0; i < lane; ++i) before += sums[i];
    if (lane == kGlowGroup - 1)
        Words(args.list).at[0] = before + sums[lane] <= kMaxEmissiveCells ? before + sums[lane] : 0;
    for (uint i = lane; i < args.count && own != 0; i += kGlowGroup) {
        Words(args.chunks).at[4 * i + 2] = before;
        before += Words(args.chunks).at[4 * i + 1];
    }
}
