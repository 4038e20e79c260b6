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
        const std::string extension = lower_case(path.extension().string());
        if (extension == ".glb") return io::write_glb(path, mesh, progress);
        if (extension == ".obj") return io::write_obj(path, mesh, progress, inputs);
        if (extension == ".ply") return io::write_ply(path, mesh, progress);
        if (extension == ".stl") return io::write_stl(path, mesh, progress);
        return fail("the name of a mesh must end in .glb, .obj, .ply or .stl");
    });
}

}  // namespace scree
