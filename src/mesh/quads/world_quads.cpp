// mesh_world: brings a world's quads to the host, and makes triangles of them.
#include "mesh/quads/world_quads.h"

#include "core/try.h"
#include "mesh/chunks/chunk_readback.h"
#include "mesh/marching_cubes/march_world.h"
#include "mesh/quads/quad_args.h"

namespace scree {
namespace {

/// Floats hold every whole number up to here.
constexpr int32_t kMaxExact = 1 << 24;

}  // namespace

Result<std::vector<MeshQuad>> world_quads(World& world, const WorldMeshDesc& desc) {
    std::vector<MeshQuad> quads;
    SCREE_TRY(read_chunks(world, desc, kMaxQuads, [&](const MeshPart& part) {
        const std::span<const MeshQuad> faces = part.faces<MeshQuad>();
        quads.reserve(part.whole.faces);
        quads.insert(quads.end(), faces.begin(), faces.end());
    }));
    return quads;
}

Result<Mesh> mesh_world(World& world, const WorldMeshDesc& desc) {
    SCREE_TRY(world.finish());
    if (desc.method == MeshMethod::kSmooth) return mesh_world_smooth(world, desc);
    SCREE_ASSIGN(const std::vector<MeshQuad> quads, world_quads(world, desc));

    const Int3 origin = origin_of(world.bounds(), kMaxExact);
    Mesh mesh{.origin = to_vec3(world.bounds().min - origin)};
    mesh.positions.reserve(quads.size() * 4);
    mesh.indices.reserve(quads.size() * 6);
    for (const MeshQuad& quad : quads) {
        const auto first = static_cast<uint32_t>(mesh.positions.size());
        for (uint32_t number = 0; number < 4; ++number) {
            const uvec3 corner = quad_corner(quad, number);
            Float3& position = mesh.positions.emplace_back();
            for (int axis = 0; axis < 3; ++axis) {
                position[axis] = static_cast<float>(origin[axis] + static_cast<int32_t>(corner[axis]));
            }
        }
        for (const uint32_t number : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + number);
    }
    if (!desc.colors) return mesh;
    LookTable looks(world, mesh);
    mesh.looks.reserve(quads.size() * 2);
    for (const MeshQuad& quad : quads) mesh.looks.insert(mesh.looks.end(), 2, looks.index_of(quad.value));
    return mesh;
}

}  // namespace scree
