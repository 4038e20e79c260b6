#pragma once

#include "mesh/chunks/upkeep_args.h"
#include "mesh/marching_cubes/march_world.h"
#include "voxel/store.h"

namespace scree {

/// A world's mesh on the GPU, chunk by chunk. Each call must be given the world that it was made for.
class ChunkMesh {
public:
    /// The new mesh has no capacity yet, and all its chunks are stale. If `desc` keeps inner faces, the mesh
    /// is valid only for the cells that the world has now.
    [[nodiscard]] static Result<ChunkMesh> create(WorldStore& store, const WorldMeshDesc& desc);

    /// Remeshes the chunks that have changed, without waiting. Where they do not fit, they keep their old
    /// mesh until a later call has seen that and grown the buffers.
    Result<> follow(const WorldStore& store);
    /// Like follow, but waits until the mesh is up to date.
    Result<> catch_up(const WorldStore& store);
    /// Whether all chunks are known to have been written at least once.
    [[nodiscard]] bool whole() const { return whole_; }

    // The parts of `follow`, for meshing a range of chunks at a time.

    void count(gpu::Commands& commands, const WorldRef& world) const;
    void write(gpu::Commands& commands, const WorldRef& world, uint32_t first, uint32_t end) const;
    /// Submits the batch, and waits for status() to tell what it did.
    Result<> finish(gpu::Commands& commands);
    /// Makes the buffers at least this large, and keeps what they hold. Call it outside a batch.
    Result<> reserve(MeshSize size);

    /// As of the last batch that was seen to finish.
    [[nodiscard]] const ChunkStatus& status() const { return status_; }
    [[nodiscard]] uint32_t chunk_count() const { return upkeep_.end; }
    [[nodiscard]] MeshSize room() const { return upkeep_.room; }
    /// A ChunkSpan for each chunk, which points into the buffers below. See ChunkState.
    [[nodiscard]] const gpu::Buffer& spans() const { return placed_; }
    [[nodiscard]] const gpu::Buffer& faces() const { return faces_; }
    [[nodiscard]] const gpu::Buffer& vertices() const { return vertices_; }
    [[nodiscard]] const gpu::Buffer& values() const { return values_; }

private:
    Result<> allocate();
    Result<> submit(gpu::Commands& commands);
    Result<> take_status();
    void run_kernel(gpu::Commands& commands, const WorldRef& world, bool writes) const;

    std::shared_ptr<gpu::Context> context_;
    ChunkKernel kernel_;
    UpkeepArgs upkeep_{};
    gpu::Buffer state_;  ///< A ChunkState, a ChunkStatus, and a WorkList for dispatch_in_parts.
    gpu::Buffer list_;
    gpu::Buffer counted_;
    gpu::Buffer placed_;
    gpu::Buffer meshed_;
    gpu::Buffer runs_;
    gpu::Buffer faces_;
    gpu::Buffer vertices_;
    gpu::Buffer values_;
    gpu::Buffer report_;
    gpu::Serial reporting_ = 0;  ///< The batch that is filling `report_`, or 0.
    ChunkStatus status_{};
    bool whole_ = false;
};

}  // namespace scree
