// The writers behind write_mesh. Each takes a checked mesh with triangles, and leaves the path out of errors.
#pragma once

#include <scree/mesh.h>
#include <scree/mesh_nodes.h>
#include <scree/progress.h>

#include <filesystem>
#include <span>
#include <string>

#include "core/in_order.h"
#include "platform/disk.h"

namespace scree::io {

Result<> write_glb(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress);
Result<> write_glb(const std::filesystem::path& path, std::span<const MeshNode> nodes, MeshSpace space,
                   const Progress& progress);
Result<> write_obj(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress,
                   std::span<const std::filesystem::path> inputs);
Result<> write_ply(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress);
Result<> write_stl(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress);

/// What a header says of the mesh's units and axes. 3D Slicer reads a scan's frame from it.
inline std::string describe_space(const Mesh& mesh, char up) {
    if (mesh.space == MeshSpace::kPatient) return "Scree scan in millimeters, SPACE=LPS";
    return std::string(mesh.space == MeshSpace::kCells ? "Scree cells, " : "Scree millimeters, ") + up +
           " up";
}

/// Writes `count` records. `append(std::string& bytes, size_t record)` is called on several threads.
template <class Append>
Result<> write_records(OutputFile& file, size_t count, const Progress& progress, std::string_view task,
                       Append append) {
    constexpr size_t kBlock = 1 << 15;
    const size_t blocks = (count + kBlock - 1) / kBlock;
    const auto make = [&](size_t block) {
        std::string bytes;
        bytes.reserve(kBlock * 64);
        const size_t end = std::min(count, (block + 1) * kBlock);
        for (size_t record = block * kBlock; record < end; ++record) append(bytes, record);
        return bytes;
    };
    return make_in_order(blocks, make, [&](size_t block, const std::string& bytes) {
        if (progress) progress(task, static_cast<double>(block + 1) / static_cast<double>(blocks));
        return file.write(bytes);
    });
}

}  // namespace scree::io
