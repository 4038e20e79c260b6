#version 460
// The cells of the columns that survey.comp has worked out.
#include "voxel/edit/edit_begin.glsl"
#include "worldgen/noise/gradient_noise.glsl"
#include "worldgen/valley/survey_args.h"
SOURCE_STRUCT(ValleySource)

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Columns { Column at[]; };
#define COLUMN(cell) \
    Columns(SOURCE.columns).at[(cell).x - SOURCE.first_x + ((cell).z - SOURCE.first_z) * kSurveyEdge]

const uint kStoneCell = 1, kWaterCell = 2;
const int kSoilDepth = 5, kCaveDepth = 90;
// Caves stay above the sea, which could otherwise run into them.
const int kCaveFloor = 2;
// The most by which the cave noise differs between a brick's middle and its corners.
const int kCaveSlack = 1500;

// A tunnel runs where two noises are both near 0.
ivec2 cave_noise(ivec3 cell) {
    return noise_pair_3d(u64vec3(i64vec3(cell) * i64vec3(2, 3, 2)) << 24, SOURCE.seed + 60);
}

// A painted cell, `steps` brighter.
uint lightened(uint value, int steps) {
    ivec3 color = clamp(ivec3(uvec3(value >> 18, value >> 13, value >> 8) & 31u) + steps, 0, 31);
    return value & 0xff8000ffu | uint(color.r << 18 | color.g << 13 | color.b << 8);
}

uint source_cell(ivec3 cell) {
    int above = cell.y - COLUMN(cell).ground;
    uint random = hash_cell(cell, SOURCE.seed);
    int grain = (random & 7) == 0 ? -1 : 0;
    uint rock = lightened(COLUMN(cell).rock, stratum_at(cell.y) + grain);
    if (above >= 0) {
        if (cell.y < COLUMN(cell).water) return kWaterCell;
        if (cell.y >= COLUMN(cell).shelf_low && cell.y < COLUMN(cell).shelf_high) return rock;
        if (above >= 128) return kNoCell;
        if ((COLUMN(cell).wood[above >> 5] >> (above & 31) & 1) != 0) {
            return lightened(COLUMN(cell).wood_value, int(hash_cell(cell >> ivec3(0, 2, 0), 1) % 3) - 1);
        }
        if ((COLUMN(cell).leaves[above >> 5] >> (above & 31) & 1) == 0 || (random >> 8 & 7) == 0)
            return kNoCell;
        return lightened(COLUMN(cell).leaf_value,
                         int(hash_cell(cell >> 2, 2) & 1) + int(random >> 16 & 1) - 1);
    }
    int width = COLUMN(cell).cave_width & 0xffff, roof = COLUMN(cell).cave_width >> 16;
    if (width > 0 && cell.y >= kCaveFloor && above > -kCaveDepth) {
        ivec2 noise = cave_noise(cell);
        width = width * clamp(min(min(kCaveDepth + above, cell.y), 12 - above - roof), 0, 12) / 12;
        if (noise.x * noise.x + noise.y * noise.y < width * width) return kNoCell;
    }
    uint soft = above == -1 ? COLUMN(cell).top : above >= -kSoilDepth ? COLUMN(cell).soil : 0;
    if (soft != 0) return soft >> 24 != 0 ? soft : lightened(soft, grain);
    return above >= -COLUMN(cell).strata_depth ? rock : kStoneCell;
}

uint source_brick(ivec3 low) {
    int plain = 1 << 30, ground = -plain, width = 0;
    bool wet = true, empty = true;
    [[dont_unroll]] for (int i = 0; i < 64; ++i) {
        ivec3 cell = low + ivec3(i & 7, 0, i >> 3);
        int level = COLUMN(cell).ground, above = low.y - level;
        plain = min(plain, level - max(COLUMN(cell).strata_depth, kSoilDepth));
        ground = max(ground, level);
        width = max(width, COLUMN(cell).cave_width & 0xffff);
        wet = wet && above >= 0 && low.y + 8 <= COLUMN(cell).water;
        empty = empty && above >= 0 && low.y >= COLUMN(cell).water &&
                (low.y >= COLUMN(cell).shelf_high || low.y + 8 <= COLUMN(cell).shelf_low);
        if (empty && above < 128) {
            int word = above >> 5, next = min(word + 1, 3);
            uvec2 plants = uvec2(COLUMN(cell).wood[word] | COLUMN(cell).leaves[word],
                                 COLUMN(cell).wood[next] | COLUMN(cell).leaves[next]);
            empty = (packUint2x32(plants) >> (above & 31) & 255) == 0;
        }
    }
    if (wet || empty) return wet ? kWaterCell : kNoCell;
    if (low.y + 8 > plain) return kMixed;
    if (width == 0 || low.y + 8 <= max(kCaveFloor, plain - kCaveDepth)) return kStoneCell;
    ivec2 noise = abs(cave_noise(low + 4));
    return max(noise.x, noise.y) > width + kCaveSlack ? kStoneCell : kMixed;
}

#include "voxel/edit/edit_end.glsl"
