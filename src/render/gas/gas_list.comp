#version 460
// An invocation gives tiles to the bricks of one chunk that have gas or dust, or touch one that has.
#include "render/gas/gas_args.h"
#define LAYER_GROUP kGasListGroup
#include "render/gas/gas_grid.glsl"

// Grows a chunk's mask by one brick along an axis, with what the chunks on both sides add.
uint64_t grown(uint64_t before, uint64_t own, uint64_t after, int axis) {
    int stride = axis == 0 ? 1 : axis == 1 ? 16 : 4;
    uint64_t first = axis == 0   ? 0x1111111111111111ul
                     : axis == 1 ? 0xfffful
                                 : 0x000f000f000f000ful,
             last = first << 3 * stride;
    return own | (own & ~last) << stride | (own & ~first) >> stride | (before & last) >> 3 * stride |
           (after & first) << 3 * stride;
}

uint64_t gas_bricks(ivec3 chunk) {
    return in_box(chunk, ivec3(0), GAS.chunk_counts)
               ? packUint2x32(Pairs(GAS.gas_bricks).at[1 + gas_chunk_index(chunk)])
               : 0ul;
}

uint64_t near_gas(ivec3 chunk) {
    uint64_t layers[3];
    UNROLL(y, 3) {
        uint64_t rows[3];
        UNROLL(z, 3) {
            ivec3 middle = chunk + ivec3(0, y - 1, z - 1);
            rows[z] =
                grown(gas_bricks(middle - corner(1)), gas_bricks(middle), gas_bricks(middle + corner(1)), 0);
        }
        layers[y] = grown(rows[0], rows[1], rows[2], 2);
    }
    return grown(layers[0], layers[1], layers[2], 1);
}

ivec3 brick_at(ivec3 chunk, uint bit) { return chunk * 4 + ivec3(bit & 3, bit >> 4, bit >> 2 & 3); }

uint64_t near_dust(ivec3 chunk) {
    const float kBrickReach = 12, kChunkReach = 33;
    uint64_t bricks = 0;
    for (uint i = 0; i < GAS.puff_count; ++i) {
        PackedPuff puff = Puffs(GAS.puffs).at[i];
        if (distance(vec3(chunk * 32 + 16), puff.center) > puff.radius + kChunkReach) continue;
        for (uint bit = 0; bit < 64; ++bit)
            bricks |= uint64_t(distance(vec3(brick_at(chunk, bit) * 8 + 4), puff.center) <
                               puff.radius + kBrickReach)
                      << bit;
    }
    return bricks;
}

void main() {
    uint index = group_index() * kGasListGroup + gl_LocalInvocationID.x;
    uvec3 counts = uvec3(GAS.chunk_counts);
    if (index >= counts.x * counts.y * counts.z) return;
    ivec3 chunk = ivec3(index % counts.x, index / counts.x % counts.y, index / counts.x / counts.y);
    uvec2 listed = unpackUint2x32(near_gas(chunk) | near_dust(chunk));
    uint count = bitCount(listed.x) + bitCount(listed.y),
         first = count == 0 ? 0 : atomicAdd(GAS.wanted, count);
    uint64_t made = 0;
    uint end = first;
    for (uint bit = count == 0 ? 64 : 0; bit < 64 && end < GAS.capacity; ++bit) {
        if ((packUint2x32(listed) >> bit & 1) == 0) continue;
        made |= 1ul << bit;
        Quads(tile_address(end++) + kTileBrickOffset).at[0] = uvec4(brick_at(chunk, bit), 0);
    }
    Quads record = Quads(gas_chunk(chunk * 4));
    record.at[0] = uvec4(unpackUint2x32(made), 0, 0);
    record.at[1] = uvec4(first);
    if (made == 0) return;
    atomicMax(GAS.groups.x, min(end, kListRow));
    atomicMax(GAS.groups.y, (end + kListRow - 1) / kListRow);
}
