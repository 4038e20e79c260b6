#version 460
// The source of a NoiseTerrain for a density field.
#include "gpu/kernel.glsl"
#include "worldgen/noise/noise_args.h"

#define FieldSource NoiseFieldSource
#include "smooth/field_edit.glsl"
#define NOISE SOURCE.noise
#include "worldgen/noise/noise_ground.glsl"

shared float levels[100];  // Of the brick's columns, and one around them.

void prepare_source(ivec3 low) {
    uint lane = gl_LocalInvocationID.x;
    ivec3 origin = SOURCE.origin;
    if (lane >= 100) return;
    int64_t level = level_at(origin.xz + low.xz - 1 + ivec2(lane % 10, lane / 10));
    levels[lane] = float(level - (int64_t(origin.y) << kLevelBits)) / (1 << kLevelBits);
}

uint source_sample(ivec3 cell) {
    ivec3 origin = SOURCE.origin;
    int at = (cell.x & 7) + 10 * (cell.z & 7) + 11;
    vec2 slope = vec2(levels[at + 1] - levels[at - 1], levels[at + 10] - levels[at - 10]) / 2;
    float steepness = dot(slope, slope);
    float depth = (levels[at] - cell.y - 0.5) * inversesqrt(1 + steepness);
    bool sandy = levels[at] + origin.y <= NOISE.shore;
    uint material = depth > kCoverDepth || steepness > 1.4 ? kStone : sandy ? kSand : depth < 1.8 ? kGrass : kSoil;
    float distance = -depth;
    if (NOISE.cave_width > 0 && depth > -kDensityBand) {
        // The fields change by about this much from cell to cell.
        distance = max(distance, (NOISE.cave_width - 4 * length(vec2(cave_fields(cell + origin)))) / 220);
    }
    return with_density(material, density_at(distance));
}
