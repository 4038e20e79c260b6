#include "output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <scree/export.h>
#include <scree/files.h>
#include <scree/limits.h>
#include <scree/picture_files.h>

#include <algorithm>

#include "option_values.h"

namespace scree::cli {
namespace {

Error about_output(const std::filesystem::path& path, const Error& error) {
    return {path.string() + ": " + error.message};
}

Result<> write_ids(const CellGrid& cells, const std::filesystem::path& path, const Box& box,
                   const Progress& progress) {
    const Int3 size = box.size();
    SCREE_ASSIGN(NpyWriter file, NpyWriter::create(path, size));
    const Box filled = intersect(box, cells.box());
    std::vector<uint8_t> layer(static_cast<size_t>(size.x) * size.y);
    for (Int3 at = box.min; at.z < box.max.z; ++at.z) {
        if (progress) progress("Writing", static_cast<double>(at.z - box.min.z) / size.z);
        std::ranges::fill(layer, kAir);
        for (at.y = filled.min.y; at.y < filled.max.y && at.z >= filled.min.z && at.z < filled.max.z;
             ++at.y) {
            uint8_t* row = &layer[static_cast<size_t>(at.y - box.min.y) * size.x];
            for (at.x = filled.min.x; at.x < filled.max.x; ++at.x)
                row[at.x - box.min.x] = cells.at(at).material();
        }
        SCREE_TRY(file.append(layer));
    }
    return file.finish();
}

Result<std::vector<std::string>> write_model(const Model& model, const MaterialTable& materials,
                                             const std::filesystem::path& path) {
    SCREE_ASSIGN(const VoxReport report, write_vox(path, model, materials));
    std::vector<std::string> warnings;
    if (report.kept_looks < report.looks) {
        warnings.push_back(
            fmt::format("{}: the format has room for {} colors, so the nearest stand for all {}",
                        path.string(), report.kept_looks, report.looks));
    }
    if (report.moved_looks > 0) {
        warnings.push_back(fmt::format(
            "{}: colors of several files share palette indices, so the rarer ones, {} in all, have new ones",
            path.string(), report.moved_looks));
    }
    return warnings;
}

}  // namespace

std::string extension_of(const std::filesystem::path& path) { return lowered(path.extension().string()); }

Result<> check_output(const std::filesystem::path& path, const std::vector<std::string_view>& extensions) {
    if (std::ranges::find(extensions, extension_of(path)) == extensions.end()) {
        return Error{fmt::format("{}: this kind of output is not supported; end its name in one of {}",
                                 path.string(), fmt::join(extensions, ", "))};
    }
    return check_writable(path);
}

Result<std::shared_ptr<void>> claim_world_output(const std::filesystem::path& path) {
    std::vector<std::string_view> extensions{".scree"};
    extensions.insert(extensions.end(), kCellExtensions.begin(), kCellExtensions.end());
    SCREE_TRY(check_output(path, extensions));
    return claim_path(path);
}

Result<> check_not_needed(const std::filesystem::path& path, const std::filesystem::path& replaceable,
                          std::span<const std::filesystem::path> files) {
    const auto is_output = [&](const std::filesystem::path& file) {
        std::error_code missing;
        return std::filesystem::equivalent(path, file, missing);
    };
    if (is_output(replaceable) || std::ranges::none_of(files, is_output)) return {};
    return about_output(path, {"INPUT is read from this file, so it is not replaced; name another output"});
}

Result<> check_fits(Engine& engine, const std::filesystem::path& path, const std::optional<Box>& region) {
    const std::string extension = extension_of(path);
    if (extension == ".scree") return engine.check_savable(path);
    const Box box = region.value_or(engine.notes().model_box.value_or(engine.world().bounds()));
    Result<> fits;
    if (extension == ".png") fits = check_strip_size(box);
    if (extension == ".npy") fits = check_size(box);
    if (extension == ".vox" && box.volume() > kMaxVoxExportCells) {
        SCREE_ASSIGN(const Census census, engine.world().count().wait());
        if (census.cells > kMaxVoxExportCells)
            fits = Error{fmt::format("{} cells are too many for a .vox file; the limit is {}", census.cells,
                                     kMaxVoxExportCells)};
    }
    return fits ? fits : about_output(path, fits.error());
}

WorldMeshDesc mesh_desc_for(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    return {.inner_faces = extension == ".glb" || extension == ".obj", .colors = extension != ".stl"};
}

Result<std::vector<std::string>> write_cells(Engine& engine, const std::filesystem::path& path,
                                             const std::optional<Box>& region,
                                             std::span<const DistanceFunction> functions,
                                             const Progress& progress) {
    // An array of ids counts matter, and animals and blades are none.
    const bool shows_all = extension_of(path) != ".npy";
    SCREE_ASSIGN(const ExportedCells cells, export_cells(engine, functions, {shows_all, shows_all}));
    const MaterialTable& materials = engine.world().materials();
    if (extension_of(path) == ".vox") return write_model(cells.model, materials, path);
    const Box box = region.value_or(cells.box);
    SCREE_TRY(extension_of(path) == ".png" ? write_strip(path, cells.model, box, materials)
                                           : write_ids(cells.model.cells, path, box, progress));
    std::vector<std::string> warnings;
    SCREE_ASSIGN(const bool drops_blades, shows_all ? false : has_blades(engine));
    if (drops_blades)
        warnings.push_back(path.string() +
                           ": an array holds only materials, so the blades of grass are left out");
    return warnings;
}

}  // namespace scree::cli
