// Module: worldgen
#pragma once

#include <scree/world.h>

#include <scree/progress.h>
#include <cstdint>
#include <vector>

namespace scree {

/// The version of the terrain generators. The output of a released version never changes. Saves record it.
inline constexpr uint32_t kGeneratorVersion = 1;

/// Queues ground over the whole world. A cell depends only on its position, the world's seed and
/// `terrain`, and is the same on every device. The air above overwrites nothing.
Ticket<EditReport> generate(World& world, const NoiseTerrain& terrain);
Ticket<EditReport> generate(World& world, const BenchmarkTerrain& terrain);
Ticket<EditReport> generate(World& world, const Valley& valley);

inline constexpr int64_t kMaxMapPoints = int64_t{1} << 28;

/// `width` by `depth` columns, `step` cells apart, from (x, z) on.
struct MapDesc {
    int32_t x = 0;
    int32_t z = 0;
    int32_t width = 1;
    int32_t depth = 1;
    int32_t step = 1;
};

/// Samples a valley at the columns of the map, x fastest. It needs no world and shows no edits. Waits for the
/// GPU.
[[nodiscard]] Result<std::vector<MapPoint>> read_map(Device& device, const Valley& valley, uint64_t seed,
                                                     const MapDesc& desc, const Progress& progress = {});

}  // namespace scree
