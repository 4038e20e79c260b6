#version 460
// Plants tiles of blades on large flat areas, and smaller tiles on ground connected to those. Each invocation
// owns 2 x 2 cells, which is a tile of 8 voxels.
#include "render/geometry/grass/grass_map.glsl"

// A tile's word: whether it is flat, the round in which it was planted, and its size as in a texel.
const uint kFlat = 1, kRoundShift = 8, kSizeShift = 16;
#define TILE(tile) Words(GRASS_MAP.tiles).at[(tile).x + (tile).y * (GRASS_MAP.edge / 2)]

shared uint uneven[20];

// No wall or drop is within two cells, and the ground rises by at most one in four.
bool is_flat(ivec2 at) {
    uvec2 turf_texel = grass_texel_at(at);
    uint code = turf_texel.y & kTexelCodeBits;
    bool level = code != 0 && turf_height(code) != 0;
    UNROLL(axis, 2) {
        ivec2 along = corner(1 + axis).xy;
        ivec4 rise = ivec4(grass_texel_at(at - 2 * along).x, grass_texel_at(at - along).x,
                           grass_texel_at(at + along).x, grass_texel_at(at + 2 * along).x) -
                     int(turf_texel.x);
        level = level && all(lessThanEqual(abs(rise), ivec4(1))) && abs(rise.w - rise.x) <= 1;
    }
    return level;
}

void survey(ivec2 tile) {
    ivec2 own = ivec2(gl_LocalInvocationID.xy);
    uint of_16 = (own.x >> 1) + 4 * (own.y >> 1), of_32 = 16 + (own.x >> 2) + 2 * (own.y >> 2);
    if (gl_LocalInvocationIndex < 20) uneven[gl_LocalInvocationIndex] = 0;
    barrier();
    bool level = true;
    for (int i = 0; i < 4; ++i) level = level && is_flat(2 * tile + corner(i).xy);
    if (!level) {
        uneven[of_16] = 1;
        uneven[of_32] = 1;
    }
    barrier();
    uint size = uneven[of_32] == 0 ? 3 : uneven[of_16] == 0 ? 2 : 1;
    TILE(tile) = level ? kFlat | uint(size == 3) << kRoundShift | size << kSizeShift : 0;
}

// Only tiles of earlier rounds count, so the order of invocations does not matter.
void spread(ivec2 tile) {
    uint own = TILE(tile);
    if ((own & 0xffffu) != kFlat) return;
    UNROLL(i, 4) {
        ivec2 other = clamp(tile + corner(1 + (i & 1)).xy * ((i & 2) - 1), 0, GRASS_MAP.edge / 2 - 1);
        if ((TILE(other) >> kRoundShift & 255) - 1 < args.round)
            TILE(tile) = own | args.round + 1 << kRoundShift;
    }
}

void finish(ivec2 tile) {
    uint own = TILE(tile), size = (own >> kRoundShift & 255) != 0 ? own >> kSizeShift : 0;
    int tip = kNoTurf;
    UNROLL(i, 4) {
        ivec2 at = 2 * tile + corner(i).xy;
        uvec2 turf_texel = grass_texel_at(at);
        uint code = turf_texel.y & kTexelCodeBits;
        if (code == 0) continue;
        Pairs(GRASS_MAP.texels).at[at.x + at.y * GRASS_MAP.edge].y = turf_texel.y | size << kTexelTileShift;
        int voxels = code >= kReedCode
                         ? (code == kReedCode ? 32 : 16)
                         : int(GRASS_MAP.tallest >> 8 * (size == 0 ? 0 : turf_height(code)) & 255);
        tip = max(tip, int(turf_texel.x) + (voxels + 3 >> 2));
    }
    for (int mip = 1; mip <= 3 && tip != kNoTurf; ++mip) {
        ivec2 square = 2 * tile >> 2 * mip;
        uint index = first_tip(GRASS_MAP.edge, mip) + square.x + square.y * (GRASS_MAP.edge >> 2 * mip);
        if (Words(GRASS_MAP.tips).at[index] < uint(tip - kNoTurf))
            atomicMax(Words(GRASS_MAP.tips).at[index], uint(tip - kNoTurf));
    }
}

void main() {
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    if (args.round == 0) {
        survey(tile);
    } else if (args.round <= kPlantingRounds) {
        spread(tile);
    } else {
        finish(tile);
    }
}
