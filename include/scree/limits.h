// Module: core
#pragma once

#include <scree/geometry.h>
#include <scree/result.h>

#include <cstdint>

namespace scree {

inline constexpr int32_t kMaxSide = 16384;                ///< Cells along one side of a world or model.
inline constexpr uint64_t kMaxCells = uint64_t{1} << 34;  ///< Cells, air included, in a world or model.
inline constexpr int32_t kMaxCoordinate = 2'000'000'000;  ///< How far from 0 a world may reach.
inline constexpr double kMaxRadius = 500'000'000;         ///< Of a sphere.
inline constexpr double kMaxBlastRadius = 256;            ///< Of an explosion.
/// Explosions and bodies throw no more cells while this many fly; in a small world, as few as a quarter of
/// that.
inline constexpr uint32_t kMaxFlyingCells = 1 << 17;

/// Whether `box` can be a world or a model: not empty, and within the limits above.
Result<> check_size(const Box& box);

}  // namespace scree
