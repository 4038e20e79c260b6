#include "sandbox/exports.h"

#include <scree/export.h>
#include <scree/files.h>
#include <scree/mesh_tools.h>

#include <algorithm>

#include "commands/mesh_parts.h"
#include "output.h"

namespace scree::sandbox {
namespace {

bool is_mesh(const std::filesystem::path& path) {
    return std::ranges::count(cli::kMeshExtensions, cli::extension_of(path)) > 0;
}

/// Whether it wrote `path`, which only a .vox file or a .glb can be.
Result<bool> write_with_parts(Device& device, Engine& engine, const std::filesystem::path& path,
                              VoxSource& source) {
    std::error_code unknown;
    if (cli::extension_of(path) == ".vox") return source.write(path, !exists(path, unknown));
    const cli::MeshOptions options{.input = {.input = path.string()}, .output = path};
    SCREE_ASSIGN(const std::vector<MeshNode> parts,
                 cli::write_mesh_parts(options, device, engine, source, cli::mesh_desc_for(path)));
    return !parts.empty();
}

}  // namespace

bool is_export(const std::filesystem::path& path) {
    return is_mesh(path) || std::ranges::count(cli::kCellExtensions, cli::extension_of(path)) > 0;
}

Result<std::vector<std::string>> export_world(Device& device, Engine& engine,
                                              const std::filesystem::path& path,
                                              std::span<const DistanceFunction> functions,
                                              std::span<const std::filesystem::path> inputs) {
    if (engine.land() != nullptr)
        return Error{path.string() + ": an endless world can only be saved as .scree"};
    SCREE_TRY(check_writable(path));
    if (!is_mesh(path)) SCREE_TRY(cli::check_fits(engine, path, std::nullopt));
    std::vector<std::string> warnings;
    if (auto source = VoxSource::find(engine, {}, functions,
                                      [&](const std::string& text) { warnings.push_back(text); })) {
        SCREE_ASSIGN(const bool written, write_with_parts(device, engine, path, *source));
        if (written) return warnings;
    }
    if (!is_mesh(path)) {
        SCREE_ASSIGN(const std::vector<std::string> more,
                     cli::write_cells(engine, path, std::nullopt, functions));
        warnings.insert(warnings.end(), more.begin(), more.end());
        return warnings;
    }
    SCREE_ASSIGN(Mesh rough, export_mesh(device, engine, cli::mesh_desc_for(path), functions));
    SCREE_ASSIGN(const Mesh mesh, refine_mesh(std::move(rough), {.seal = cli::extension_of(path) == ".stl",
                                                                 .cell_mm = engine.notes().cell_mm}));
    SCREE_TRY(write_mesh(path, mesh, {}, inputs));
    return warnings;
}

}  // namespace scree::sandbox
