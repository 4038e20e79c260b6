#version 460
// Each invocation reads four samples of smooth terrain around a tile, and writes their densities as its own
// word.
#include "gpu/kernel.glsl"
#include "physics/terrain/tile_args.h"

layout(local_size_x = kSampleGroup) in;
layout(push_constant, scalar) uniform Push { TileSampleArgs args; };
#include "smooth/field.glsl"

void main() {
    uint index = group_index() * kSampleGroup + gl_LocalInvocationID.x;
    uint tile = index / kTileSampleWords;
    if (tile >= args.count) return;
    Words corner = Words(args.tiles + tile * 12);
    ivec3 first = ivec3(corner.at[0], corner.at[1], corner.at[2]) - 1;
    uint word = 0;
    UNROLL(i, 4) {
        uint number = index % kTileSampleWords * 4 + i;
        ivec3 cell = first + ivec3(number % kTileSamples, number / kTileSamples % kTileSamples,
                                   number / kTileSamples / kTileSamples);
        uvec2 both = entries_of(cell >> 3);
        word |= max(density_of(sample_in(both.x, cell)), density_of(sample_in(both.y, cell))) << 8 * i;
    }
    Words(args.densities).at[index] = word;
}
