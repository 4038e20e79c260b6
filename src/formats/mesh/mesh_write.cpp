#include <scree/export.h>

#include "core/text.h"
#include "core/triangles.h"
#include "formats/mesh/mesh_formats.h"
#include "platform/about.h"

namespace scree {

Result<> write_mesh(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress,
                    std::span<const std::filesystem::path> inputs) {
    return io::about(path, [&]() -> Result<> {
        SCREE_TRY(check_mesh(mesh));
        if (mesh.indices.empty()) return fail("the mesh has no triangles");
        const std::string extension = lower_case_extension(path);
        if (extension == ".glb") return io::write_glb(path, mesh, progress);
        if (extension == ".obj") return io::write_obj(path, mesh, progress, inputs);
        if (extension == ".ply") return io::write_ply(path, mesh, progress);
        if (extension == ".stl") return io::write_stl(path, mesh, progress);
        return fail("the name of a mesh must end in .glb, .obj, .ply or .stl");
    });
}

Result<> write_mesh_nodes(const std::filesystem::path& path, std::span<const MeshNode> nodes,
                          const Progress& progress) {
    return io::about(path, [&]() -> Result<> {
        if (lower_case_extension(path) != ".glb") return fail("only a .glb file holds named nodes");
        std::optional<MeshSpace> space;
        for (size_t index = 0; index < nodes.size(); ++index) {
            const MeshNode& node = nodes[index];
            if (node.parent >= index) return fail("node {} does not come after its parent", index);
            if (!is_finite(node.pivot)) return fail("the pivot of node {} is not finite", index);
            if (!node.mesh || node.mesh->indices.empty()) continue;
            SCREE_TRY(check_mesh(*node.mesh));
            if (node.mesh->origin != Vec3{})
                return fail("the mesh of node {} has an origin; add that to its pivot", index);
            if (space.value_or(node.mesh->space) != node.mesh->space)
                return fail("the meshes have different units");
            space = node.mesh->space;
        }
        if (!space) return fail("the mesh has no triangles");
        return io::write_glb(path, nodes, *space, progress);
    });
}

}  // namespace scree
