#include "sandbox/exports.h"

#include <scree/export.h>
#include <scree/files.h>
#include <scree/mesh_tools.h>

#include <algorithm>

#include "output.h"
#include "vox_source.h"

namespace scree::sandbox {
namespace {

bool is_mesh(const std::filesystem::path& path) {
    return std::ranges::count(cli::kMeshExtensions, cli::extension_of(path)) > 0;
}

}  // namespace

std::string vox_extras_of(const std::string& input) {
    if (cli::extension_of(input) != ".vox") return {};
    const Result<VoxDocument> file = VoxDocument::read(input);
    return file ? cli::extras_of(*file) : "";
}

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
    if (!is_mesh(path)) {
        SCREE_TRY(cli::check_fits(engine, path, std::nullopt));
        return cli::write_cells(engine, path, std::nullopt, functions);
    }
    const std::optional<double> cell_mm = engine.notes().cell_mm;
    SCREE_ASSIGN(Mesh rough, export_mesh(device, engine, cli::mesh_desc_for(path), functions));
    SCREE_ASSIGN(Mesh mesh, refine_mesh(std::move(rough), {.seal = cli::extension_of(path) == ".stl",
                                                           .scale = cell_mm.value_or(1)}));
    if (cell_mm) mesh.space = MeshSpace::kMillimeters;
    SCREE_TRY(write_mesh(path, mesh, {}, inputs));
    return std::vector<std::string>();
}

}  // namespace scree::sandbox
