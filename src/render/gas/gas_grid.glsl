// Finding and sampling the tiles of gas_args.h, for a layer's kernel.
#ifndef SCREE_RENDER_GAS_GRID_GLSL
#define SCREE_RENDER_GAS_GRID_GLSL

#include "render/geometry/layer.glsl"
#include "render/gas/gas_args.h"
#include "render/lighting/materials/media.glsl"
#include "render/rgb.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer GasGridRef { GasGrid at; };
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Puffs { PackedPuff at[]; };
#define GAS GasGridRef(args.data).at

// The lowest bits of both halves of a texel's second word. They hold a bit for each cell that a gas could be
// in.
const uint kOpenBits = 0x000f000fu;

uint gas_chunk_index(ivec3 chunk) {
    ivec3 counts = GAS.chunk_counts;
    return chunk.x + counts.x * (chunk.y + counts.y * chunk.z);
}
Address gas_chunk(ivec3 brick) { return GAS.chunks + uint64_t(gas_chunk_index(brick >> 2)) * kGasChunkBytes; }
uint bit_in_chunk(ivec3 brick) { return (brick.x & 3) + 4 * (brick.z & 3) + 16 * (brick.y & 3); }
Address tile_address(uint number) { return GAS.tiles + uint64_t(number) * kGasTileBytes; }

uint tile_number(Address chunk, uvec2 listed, uint bit) {
    uint lower = (1u << (bit & 31)) - 1;
    uvec2 before = listed & (bit < 32 ? uvec2(lower, 0) : uvec2(~0u, lower));
    return Words(chunk).at[4] + bitCount(before.x) + bitCount(before.y);
}

// 0 if the brick has none.
Address tile_of(ivec3 brick) {
    if (!in_box(brick, ivec3(0), GAS.chunk_counts * 4)) return 0;
    Address chunk = gas_chunk(brick);
    uvec2 listed = Pairs(chunk).at[0];
    return (packUint2x32(listed) >> bit_in_chunk(brick) & 1) == 0
               ? 0
               : tile_address(tile_number(chunk, listed, bit_in_chunk(brick)));
}

// The tile of a workgroup, or 0.
Address own_tile(out ivec3 brick) {
    uint count = min(GAS.wanted, GAS.capacity);
    Address tile = tile_address(min(group_index(), count - 1));
    uvec4 words = Quads(tile + kTileBrickOffset).at[0];
    brick = ivec3(words.xyz);
    return group_index() < count ? tile : 0;
}

// All gases but flames count as smoke.
struct GasDensity {
    float smoke;  // These two are extinction coefficients, for each cell of distance.
    float flame;
    float fill;     // The share of the cells that are flames.
    float stirred;  // The part of `smoke` that is in motion.
    uint texel;     // One of the eight, picked by its share, whose colors stand for all.
};

// `point` counts from the center of the tile's first texel. A texel has no weight if its cell that is nearest
// to the point is a wall. So a gas neither thins out at a wall nor shows behind it.
GasDensity sample_tile(Address tile, vec3 point, float pick) {
    point = clamp(point * 0.5, 0.001, 3.999);
    ivec3 first = ivec3(point);
    vec3 part = point - first;
    uint base = first.x + 5 * first.y + 25 * first.z, texel = base;
    vec4 sum = vec4(0);
    float open = 1e-9, reached[8];
    UNROLL(i, 8) {
        uvec2 words = Pairs(tile).at[base + (i & 1) + 5 * (i >> 1 & 1) + 25 * (i >> 2)];
        vec3 weights = mix(1 - part, part, bvec3(corner(i)));
        float weight = weights.x * weights.y * weights.z;
        if ((words.y >> (i < 4 ? 19 - i : 7 - i) & 1) == 0) weight = 0;
        sum += vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y & ~kOpenBits)) * weight;
        open += weight;
        reached[i] = sum.x + sum.y;
    }
    UNROLL(i, 7) {
        int next = i + 1;
        if (reached[i] <= pick * reached[7])
            texel = base + (next & 1) + 5 * (next >> 1 & 1) + 25 * (next >> 2);
    }
    sum /= open;
    return GasDensity(sum.x, sum.y, sum.z, sum.w, texel);
}

struct GasColors {
    vec3 albedo;
    vec3 glow;   // Of its smoke.
    vec3 lit;    // That, plus the light that its smoke scatters; see gas_light.comp.
    vec3 flame;  // The color of its flames, times their emission.
};
GasColors colors_of(Address tile, uint texel) {
    uvec4 words = Quads(tile + kTileColorsOffset).at[texel];
    return GasColors(unpackUnorm4x8(words.x).rgb, unpack_rgb(words.y), unpack_rgb(words.z),
                     unpack_rgb(words.w));
}

#endif
