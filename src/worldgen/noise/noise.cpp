#include <scree/limits.h>
#include <scree/terrain.h>

#include <cmath>

#include "core/access.h"
#include "core/hash.h"
#include "core/try.h"
#include "worldgen/noise/noise_args.h"
#include "worldgen/plans.h"
#include "worldgen/shaders.h"

namespace scree {
namespace {

/// At `caves` = 1, this hollows out about a third of the rock.
constexpr double kWidestCave = 0.19;

Result<> check_range(const char* name, double value, double low, double high) {
    if (value >= low && value <= high) return {};
    return fail("the noise's {} is {}; it must be from {} to {}", name, value, low, high);
}

Result<> check(const NoiseTerrain& terrain) {
    SCREE_TRY(check_range("height", terrain.height, -kMaxCoordinate, kMaxCoordinate));
    SCREE_TRY(check_range("amplitude", terrain.amplitude, 0, kMaxSide));
    SCREE_TRY(check_range("wavelength", terrain.wavelength, 2, 65536));
    SCREE_TRY(check_range("octaves", terrain.octaves, 1, 12));
    SCREE_TRY(check_range("caves", terrain.caves, 0, 1));
    SCREE_TRY(check_range("trees", terrain.trees, 0, 1));
    return check_range("island_radius", terrain.island_radius, 0, kMaxSide);
}

double to_fixed(double cells) { return std::ldexp(cells, kLevelBits); }

}  // namespace

Result<NoiseGround> noise_ground(const NoiseTerrain& terrain, uint64_t seed) {
    SCREE_TRY(check(terrain));
    auto lowest = static_cast<int32_t>(std::floor(terrain.height - terrain.amplitude));
    auto highest = static_cast<int32_t>(std::ceil(terrain.height + terrain.amplitude));
    if (terrain.island_radius > 0) {
        lowest = std::min(lowest, 0);
        highest = std::max(highest, 0);
    }
    const NoiseSource source{
        .height = std::llround(to_fixed(terrain.height)),
        .amplitude = std::llround(to_fixed(terrain.amplitude)),
        .island_radius = static_cast<int64_t>(std::ceil(to_fixed(terrain.island_radius))),
        .frequency = static_cast<uint32_t>(std::llround(0x1p32 / terrain.wavelength)),
        .seed = static_cast<uint32_t>(mix64(seed)),
        .octaves = terrain.octaves,
        .cave_width = static_cast<int>(std::sqrt(terrain.caves) * kWidestCave * kNoiseOne),
        .island_x = terrain.island_center.x,
        .island_z = terrain.island_center.z,
        .shore = terrain.shore.value_or(INT32_MIN),
        .lowest = lowest,
        .tree_chance = static_cast<uint32_t>(std::lround(terrain.trees * 256)),
        // Little of an island is as high as its height.
        .pine_level = static_cast<int32_t>(
            terrain.island_radius > 0 ? terrain.height * 0.9 : terrain.height + terrain.amplitude / 4),
    };
    return NoiseGround{source, highest + (terrain.trees > 0 ? kTreeHeight : 0)};
}

Result<EditPlan> plan_terrain(WorldStore& store, const NoiseTerrain& terrain) {
    SCREE_ASSIGN(const NoiseGround ground, noise_ground(terrain, store.desc().seed));
    Box box = store.reach();
    box.max.y = std::min(box.max.y, ground.highest);
    return EditPlan::over(store, box, terrain.filter, worldgen_shaders::kNoise, ground.source);
}

Ticket<EditReport> generate(World& world, const NoiseTerrain& terrain) {
    return queue_edit(*store_of(world), plan_terrain(*store_of(world), terrain));
}

}  // namespace scree
