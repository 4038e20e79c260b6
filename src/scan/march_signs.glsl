// Turns samples into sign bits. This is the only kernel that reads every sample, so neighboring invocations
// read neighboring 16 bytes, and trade their bits through shared memory. Each then writes its own word.
#include "gpu/kernel.glsl"
#include "mesh/marching_cubes/march_args.h"

layout(local_size_x = kMarchGroup) in;
layout(push_constant, scalar) uniform Push { SignArgs args; };
#define VOLUME args.volume
#include "scan/volume.glsl"

shared uint gathered[kMarchGroup];

uint signs_in(uvec4 quad) {
    uint signs = 0;
    uint in_word = 32 / sample_bits();
    for (uint i = 0; i < in_word; ++i) {
        UNROLL(word, 4)
            signs |= uint(is_above(sample_in(quad[word], i * sample_bits()), args.threshold))
                     << word * in_word + i;
    }
    return signs;
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint quads = sample_bits() / 4;
    uint in_quad = 32 / quads;
    uint signs = 0;
    [[unroll]] for (uint i = 0; i < quads; ++i) {
        uint quad = min((group_index() * quads + i) * kMarchGroup + lane, args.last_quad);
        signs |= signs_in(Quads(args.volume.samples).at[quad]) << i * in_quad;
    }
    gathered[lane] = signs;
    barrier();
    signs = 0;
    [[unroll]] for (uint i = 0; i < quads; ++i) {
        uint quad = lane * quads + i;
        signs |=
            bitfieldExtract(gathered[quad % kMarchGroup], int(quad / kMarchGroup * in_quad), int(in_quad))
            << i * in_quad;
    }
    uint word = group_index() * kMarchGroup + lane;
    if (word * quads <= args.last_quad) Words(args.signs).at[word] = signs;
}
