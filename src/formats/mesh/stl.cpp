#include "core/triangles.h"
#include "core/try.h"
#include "formats/bytes.h"
#include "formats/mesh/mesh_formats.h"

namespace scree::io {

Result<> write_stl(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress) {
    const auto turned = [&](Vec3 v) {
        return (mesh.space == MeshSpace::kPatient ? v : Vec3{v.x, -v.z, v.y}) + Vec3{};
    };
    // A header that starts with "solid" makes readers expect text.
    std::string header = describe_space(mesh, 'z');
    if (const auto [x, y, z] = turned(mesh.origin); mesh.origin != Vec3{})
        header += fmt::format(", origin {:.10g} {:.10g} {:.10g}", x, y, z);
    header.resize(80, ' ');
    append_bytes(header, static_cast<uint32_t>(triangle_count(mesh)));
    SCREE_ASSIGN(OutputFile file, OutputFile::create(path));
    SCREE_TRY(file.write(header));

    // Readers join triangles by comparing bytes, so `turned` adds 0, which makes 0 of -0.
    const auto stored = [&](Vec3 v) { return to_float3(turned(v)); };
    const auto append = [&](std::string& bytes, size_t index) {
        const MeshTriangle triangle = triangle_of(mesh, index);
        // Checkers find the normal from edges in floats, and for a sliver that rounding decides it.
        const auto edge = [&](Vec3 to) { return to_vec3(to_float3(to - triangle.a)); };
        const Vec3 normal = unit_or_zero(cross(edge(triangle.b), edge(triangle.c)));
        append_bytes(bytes,
                     std::array{stored(normal), stored(triangle.a), stored(triangle.b), stored(triangle.c)});
        append_bytes(bytes, uint16_t{0});
    };
    SCREE_TRY(write_records(file, triangle_count(mesh), progress, "Writing", append));
    return file.commit();
}

}  // namespace scree::io
