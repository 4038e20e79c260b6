// What the ways of bringing a world's mesh to the host share.
#pragma once

#include <scree/mesher.h>

#include <functional>
#include <span>
#include <unordered_map>

#include "gpu/buffer.h"
#include "mesh/chunks/upkeep_args.h"

namespace scree {

/// The mesh of a range of chunks. See ChunkState.
struct MeshPart {
    MeshSize whole;  ///< Of all parts together.
    MeshSize size;
    uint32_t first_vertex = 0;  ///< The number by which triangles name the first of `vertices`.
    std::span<const MeshVertex> vertices;
    std::span<const uint32_t> values;
    const gpu::Buffer& copy;

    template <class Face>
    [[nodiscard]] std::span<const Face> faces() const {
        return {copy.host<Face>(), size.faces};
    }
};

/// Meshes a world in parts that fit the device, and hands each to `take`, in order. Waits for the world's
/// queue and for the GPU.
Result<> read_chunks(World& world, const WorldMeshDesc& desc, uint32_t max_faces,
                     const std::function<void(const MeshPart&)>& take);

/// What to add to positions that count from the world's lowest corner: that corner, or 0 if the world reaches
/// farther than `max_exact` from the origin.
[[nodiscard]] Int3 origin_of(const Box& bounds, int32_t max_exact);

/// Fills a mesh's palette with the looks of a world's cells.
class LookTable {
public:
    LookTable(const World& world, Mesh& mesh) : world_(world), mesh_(mesh) {}
    [[nodiscard]] uint32_t index_of(uint32_t cell_value);

private:
    const World& world_;
    Mesh& mesh_;
    std::unordered_map<uint32_t, uint32_t> known_;
};

}  // namespace scree
