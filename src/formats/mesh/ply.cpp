// Binary PLY. Colors go on vertices, which more programs read than colors on faces.
#include "core/triangles.h"
#include "core/try.h"
#include "formats/bytes.h"
#include "formats/mesh/mesh_formats.h"

namespace scree::io {
namespace {

std::string header_of(const Mesh& mesh, size_t vertex_count) {
    std::string header = fmt::format(
        "ply\nformat binary_little_endian 1.0\ncomment {0}\nelement vertex {1}\n"
        "property {2} x\nproperty {2} y\nproperty {2} z\n",
        describe_space(mesh, 'y'), vertex_count, mesh.origin == Vec3{} ? "float" : "double");
    if (!mesh.normals.empty()) header += "property float nx\nproperty float ny\nproperty float nz\n";
    if (!mesh.looks.empty()) header += "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    return header + fmt::format("element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
                                triangle_count(mesh));
}

}  // namespace

Result<> write_ply(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress) {
    const bool colored = !mesh.looks.empty();
    const LookVertices split = colored ? split_by_look(mesh) : LookVertices();
    const size_t vertex_count = colored ? split.sources.size() : mesh.positions.size();
    const std::vector<uint32_t>& indices = colored ? split.indices : mesh.indices;

    const auto append_vertex = [&](std::string& bytes, size_t vertex) {
        const size_t source = colored ? split.sources[vertex] : vertex;
        if (mesh.origin == Vec3{}) {
            append_bytes(bytes, mesh.positions[source]);
        } else {
            append_bytes(bytes, mesh.origin + to_vec3(mesh.positions[source]));
        }
        if (!mesh.normals.empty()) append_bytes(bytes, mesh.normals[source]);
        if (colored) append_bytes(bytes, mesh.palette[split.looks[vertex]].look.color);
    };
    const auto append_face = [&](std::string& bytes, size_t face) {
        bytes.push_back(3);
        append_bytes(bytes, std::array{indices[3 * face], indices[3 * face + 1], indices[3 * face + 2]});
    };
    SCREE_ASSIGN(OutputFile file, OutputFile::create(path));
    SCREE_TRY(file.write(header_of(mesh, vertex_count)));
    SCREE_TRY(write_records(file, vertex_count, progress, "Writing vertices", append_vertex));
    SCREE_TRY(write_records(file, triangle_count(mesh), progress, "Writing triangles", append_face));
    return file.commit();
}

}  // namespace scree::io
