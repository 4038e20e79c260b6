#version 460
// A workgroup filters one tile, by diffusion along each axis in turn. Gas passes only between open cells that
// share a face, so none is lost and none crosses a wall. An invocation owns one line of texels at a time.
#include "render/gas/gas_args.h"
#define LAYER_GROUP kGasTileGroup
#include "render/gas/gas_grid.glsl"

// Two rounds of diffusion reach two texels beyond the tile's five.
const int kEdge = 9, kTexels = kEdge * kEdge * kEdge;
const int kSmokeWords = 4, kOpenWord = 7;

shared uint words[8][kTexels];
shared Address tiles[27];
shared uint any_gas;  // A bit for each word that is not 0 everywhere.
shared bool is_filled_tile;

void load_texel(uint index, ivec3 brick) {
    ivec3 texel = ivec3(index % kEdge, index / kEdge % kEdge, index / kEdge / kEdge) - 2,
          near = (texel >> 2) + 1;
    Address tile = tiles[near.x + 3 * near.y + 9 * near.z];
    uvec4 smoke = uvec4(0),
          flame = uvec4(0, 0, 0, in_world(GAS.first_cell + brick * 8 + texel * 2) ? 255 : 0);
    if (tile != 0) {
        uint own = (texel.x & 3) + 4 * (texel.y & 3) + 16 * (texel.z & 3);
        smoke = Quads(tile + kTileRawOffset).at[2 * own];
        flame = Quads(tile + kTileRawOffset).at[2 * own + 1];
    }
    UNROLL(i, 4) {
        words[i][index] = smoke[i];
        words[4 + i][index] = flame[i];
    }
    uint found = (smoke.x != 0 ? 15 : 0) | (flame.x != 0 ? 0x70 : 0);
    if ((found & ~any_gas) != 0) atomicOr(any_gas, found);
}

void diffuse_line(uint line, int axis) {
    int stride = axis == 0 ? 1 : axis == 1 ? kEdge : kEdge * kEdge;
    uint first = axis == 0 ? line * kEdge : axis == 1 ? line % kEdge + line / kEdge * kEdge * kEdge : line;
    uint low_side = axis == 0 ? 0x55 : axis == 1 ? 0x33 : 0x0f;
    float shares[kEdge], faces[kEdge - 1];
    UNROLL(i, kEdge) {
        uint open = words[kOpenWord][first + i * stride];
        shares[i] = 1.0 / max(bitCount(open), 1);
        if (i > 0)
            faces[max(i - 1, 0)] =
                bitCount(words[kOpenWord][first + max(i - 1, 0) * stride] >> (1 << axis) & open & low_side);
    }
    for (int word = 0; word < kOpenWord; ++word) {
        if ((any_gas >> word & 1) == 0) continue;
        vec2 values[kEdge];
        UNROLL(i, kEdge) values[i] = unpackHalf2x16(words[word][first + i * stride]);
        // Flames stay sharper than smoke. A rate of 2/3 averages three open texels evenly.
        float rate = word < kSmokeWords ? 0.6 : 0.22;
        UNROLL(round, 2) {
            vec2 inflow = vec2(0);
            UNROLL(i, kEdge - 1) {
                vec2 outflow = (values[i] - values[i + 1]) * (faces[i] * rate);
                values[i] += (inflow - outflow) * shares[i];
                inflow = outflow;
            }
        }
        UNROLL(i, 5) words[word][first + (i + 2) * stride] = packHalf2x16(max(values[i + 2], 0));
    }
}

void store_texel(Address tile, uint texel) {
    uint index = texel % 5 + 2 + kEdge * (texel / 5 % 5 + 2 + kEdge * (texel / 25 + 2)),
         open = words[kOpenWord][index];
    vec2 own[kOpenWord];
    UNROLL(i, kOpenWord) own[i] = unpackHalf2x16(words[i][index]);
    Pairs(tile).at[texel] = uvec2(
        packHalf2x16(vec2(own[0].x, own[4].x)),
        packHalf2x16(vec2(own[4].y, own[0].y)) + 0x00080008u & ~kOpenBits | (open | open << 12) & kOpenBits);
    float smoke = max(own[0].x, 1e-7);
    uint glow = pack_rgb(vec3(own[2].y, own[3]) / smoke);
    Quads(tile + kTileColorsOffset).at[texel] =
        uvec4(packUnorm4x8(vec4(vec3(own[1], own[2].x) / smoke, 0)) | open << 24, glow, glow,
              pack_rgb(vec3(own[5], own[6].x) / max(own[4].y, 1e-7)));
    // Thinner gas would not show.
    if (own[0].x > 2e-4 || own[4].y > 0.01) is_filled_tile = true;
    if (own[0].x > 0.12 || own[4].y > 0.03) Words(tile + kTileBrickOffset).at[3] = 1;
}

void main() {
    ivec3 brick;
    Address tile = own_tile(brick);
    if (tile == 0) return;
    uint lane = gl_LocalInvocationID.x;
    if (lane < 27) tiles[lane] = tile_of(brick + ivec3(lane % 3, lane / 3 % 3, lane / 9) - 1);
    if (lane == 0) {
        any_gas = 0;
        is_filled_tile = false;
    }
    barrier();
    for (uint index = lane; index < kTexels; index += kGasTileGroup) load_texel(index, brick);
    barrier();
    for (int axis = 0; axis < 3; ++axis) {
        if (lane < kEdge * kEdge && any_gas != 0) diffuse_line(lane, axis);
        barrier();
    }
    if (lane < kTileTexels) store_texel(tile, lane);
    barrier();
    if (lane != 0 || !is_filled_tile) return;
    atomicOr(Words(gas_chunk(brick)).at[2 + bit_in_chunk(brick) / 32], 1u << bit_in_chunk(brick) % 32);
    UNROLL(axis, 3) {
        atomicMin(GAS.low[axis], brick[axis]);
        atomicMax(GAS.high[axis], brick[axis] + 1);
    }
}
