// The ground and caves of a NoiseTerrain. The includer defines NOISE as its NoiseSource.
#include "worldgen/noise/gradient_noise.glsl"

const uint kStone = 1, kSand = 4, kSoil = 5, kGrass = 6;
// Cells of grass and soil, or of sand, over the stone.
const int kCoverDepth = 4;
// Caves stay this far under sand, which would pour into them.
const int kShoreRoof = 8;
// Waves in 2^32 cells. Caves are flatter than they are wide.
const u64vec3 kCaveFrequency = u64vec3(0xffffffffu / 56, 0xffffffffu / 36, 0xffffffffu / 56);

// Each octave has its own lattice, shifted so that their nodes, where noise is 0, do not line up.
int octave(u64vec2 point, int number) {
    uint seed = mix32(NOISE.seed + number);
    return noise_2d(point + u64vec2(seed, mix32(seed)), seed);
}

// From -kNoiseOne to kNoiseOne. A cubic rounds off the few peaks that would pass that.
int relief(u64vec2 point) {
    int sum = 0;
    for (int i = 0; i < NOISE.octaves; ++i) sum += octave(point << i, i) >> i;
    sum = clamp(sum, -kNoiseOne, kNoiseOne);
    return sum * (3 * kNoiseOne - sum * sum / kNoiseOne) / (2 * kNoiseOne);
}

// The share of its height that a column keeps: kNoiseOne at the island's center, 0 at its radius.
int island_share(ivec2 column, u64vec2 point) {
    int64_t radius = NOISE.island_radius;
    i64vec2 away = abs(i64vec2(column) - i64vec2(NOISE.island_x, NOISE.island_z)) << kLevelBits;
    if (max(away.x, away.y) >= radius) return 0;
    ivec2 part = ivec2(away * kNoiseOne / radius);
    int square = (part.x * part.x + part.y * part.y) / kNoiseOne;
    // Noise draws the coast inward, into bays.
    square += square * clamp(octave(point, -1) + kNoiseOne / 4, 0, kNoiseOne) / kNoiseOne;
    int left = max(kNoiseOne - square, 0);
    return left * left / kNoiseOne;
}

int64_t level_at(ivec2 column) {
    u64vec2 point = u64vec2(i64vec2(column)) * NOISE.frequency;
    int64_t level = NOISE.height + NOISE.amplitude * relief(point) / kNoiseOne;
    if (NOISE.island_radius > 0) level = level * island_share(column, point) / kNoiseOne;
    return level;
}

int ground_at(ivec2 column) { return int(level_at(column) + (1 << kLevelBits - 1) >> kLevelBits); }

// Two fields are both near 0 along winding lines: the tunnels.
ivec2 cave_fields(ivec3 cell) {
    uint seed = mix32(NOISE.seed - 2);
    return noise_pair_3d(u64vec3(i64vec3(cell)) * kCaveFrequency + seed, seed) >> 2;
}

bool is_cave(ivec3 cell) {
    if (NOISE.cave_width == 0) return false;
    ivec2 fields = cave_fields(cell);
    return fields.x * fields.x + fields.y * fields.y < NOISE.cave_width * NOISE.cave_width >> 4;
}
