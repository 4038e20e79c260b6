#pragma once

#include <scree/mesher.h>

#include <vector>

#include "mesh/formats.h"

namespace scree {

/// The most that a mesh in host memory may have. Each takes 80 bytes there.
inline constexpr uint32_t kMaxQuads = 1U << 27;

/// A world's quads by kCubes or kGreedy, made in parts that fit the device. Waits for the world's queue and
/// for the GPU.
[[nodiscard]] Result<std::vector<MeshQuad>> world_quads(World& world, const WorldMeshDesc& desc);

}  // namespace scree
