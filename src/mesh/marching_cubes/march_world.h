// Marching cubes on a world's cells.
#pragma once

#include <scree/mesher.h>

#include "gpu/context.h"

namespace scree {

/// A kernel that starts from chunks.glsl, and what it gets as `tables` and `flags`.
struct ChunkKernel {
    const gpu::Shader* shader = nullptr;
    gpu::Buffer tables;
    uint32_t flags = 0;
};

/// The kernel that makes the triangles that are drawn. It is called outside a batch, and may submit one.
[[nodiscard]] Result<ChunkKernel> smooth_chunk_kernel(gpu::Context& context);

/// What mesh_world does for MeshMethod::kSmooth, once the world's queue is empty.
[[nodiscard]] Result<Mesh> mesh_world_smooth(World& world, const WorldMeshDesc& desc);

}  // namespace scree
