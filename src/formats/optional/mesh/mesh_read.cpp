// Tells the formats of triangle meshes apart.
#include <map>

#include "core/text.h"
#include "core/try.h"
#include "formats/optional/mesh/mesh_readers.h"

namespace scree::io {

Result<PaintedMesh> read_painted_mesh(const std::filesystem::path& path, const MeshFileLimits& limits) {
    static const std::map<std::string, decltype(&read_obj)> readers{{".obj", read_obj},
                                                                    {".stl", read_stl},
                                                                    {".ply", read_ply},
                                                                    {".glb", read_gltf},
                                                                    {".gltf", read_gltf}};
    const auto reader = readers.find(lower_case_extension(path));
    if (reader == readers.end())
        return fail("the name of a triangle mesh must end in .obj, .stl, .ply, .glb or .gltf");
    SCREE_ASSIGN(const std::string bytes, read_under(path, limits.bytes));
    if (bytes.starts_with("version https://git-lfs"))
        return fail("it is a Git LFS pointer, not the mesh itself");
    MeshBuilder builder(path, limits);
    SCREE_TRY(reader->second(without_byte_order_mark(bytes), builder));
    if (builder.mesh().triangles.empty()) return fail("the file holds no triangles");
    return std::move(builder.mesh());
}

}  // namespace scree::io
