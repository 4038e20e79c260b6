#version 460
// The source of a NoiseTerrain for a density field.
#include "gpu/kernel.glsl"
#include "worldgen/noise/noise_args.h"

#define FieldSource NoiseFieldSource
#include "smooth/field_edit.glsl"
#define NOISE SOURCE.noise
#include "worldgen/noise/noise_ground.glsl"

// Of the brick's columns and one around them, above the field's origin. Both files count in 256ths of a cell.
shared int levels[100];
const int kCell = 1 << kLevelBits;

void prepare_source(ivec3 low) {
    uint lane = gl_LocalInvocationID.x;
    ivec3 origin = SOURCE.origin;
    if (lane >= 100) return;
    int64_t level = level_at(origin.xz + low.xz - 1 + ivec2(lane % 10, lane / 10));
    levels[lane] = int(clamp(level - (int64_t(origin.y) << kLevelBits), int64_t(-1 << 28), int64_t(1 << 28)));
}

uint source_sample(ivec3 cell) {
    ivec3 origin = SOURCE.origin;
    int at = (cell.x & 7) + 10 * (cell.z & 7) + 11;
    int64_t steepness = squared_length(
        i64vec3(levels[at + 1] - levels[at - 1] >> 1, 0, levels[at + 10] - levels[at - 10] >> 1));
    // At right angles to the ground.
    int64_t depth =
        int64_t(levels[at] - cell.y * kCell - kCell / 2) * kCell / root_of(kCell * kCell + steepness);
    bool sandy = levels[at] <= (int64_t(NOISE.shore) - origin.y) * kCell;
    bool bare = depth > kCoverDepth * kCell || 5 * steepness > 7 * kCell * kCell;
    uint material = bare ? kStone : sandy ? kSand : 5 * depth < 9 * kCell ? kGrass : kSoil;
    int64_t distance = -depth;
    if (NOISE.cave_width > 0 && depth > -kDensityBand * kCell) {
        // The fields change by about 220 from cell to cell.
        int64_t field = root_of(squared_length(i64vec3(cave_fields(cell + origin), 0)));
        distance = max(distance, (NOISE.cave_width - 4 * field) * kCell / 220);
    }
    return with_density(material, density_at(distance));
}
