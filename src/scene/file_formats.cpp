#include "scene/file_formats.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <scree/files.h>
#include <scree/picture_files.h>
#include <scree/scan_files.h>
#include <scree/voxelize.h>

#include "core/text.h"
#include "core/try.h"
#include "scene/built_in.h"
#include "scene/scan/phantom.h"
#include "scene/scan/scans.h"

namespace scree::scene {
namespace {

Result<FileModel> read_vox_model(const FileRequest& request) {
    SCREE_ASSIGN(Model model, read_vox(request.path));
    return FileModel{std::move(model)};
}

Result<FileModel> read_mesh_model(const FileRequest& request) {
    const VoxelizeDesc desc{request.keys.cells.value_or(VoxelizeDesc().cells), request.keys.shell,
                            request.keys.z_up, request.progress};
    SCREE_ASSIGN(VoxelizedMesh mesh, voxelize_mesh(request.path, desc));
    return FileModel{std::move(mesh.model), std::move(mesh.warnings), std::move(mesh.files)};
}

Result<FileModel> read_picture_model(const FileRequest& request) {
    const FileKeys& keys = request.keys;
    PictureDesc desc{.height = keys.height, .range = keys.range};
    if (keys.as == "strip") desc.kind = PictureKind::kStrip;
    if (keys.as == "heightmap") desc.kind = PictureKind::kHeightmap;
    if (keys.dims) desc.pixels = {keys.dims->x, std::max(keys.dims->y, keys.dims->z)};
    SCREE_ASSIGN(PictureFile file, read_picture(request.path, desc));
    return FileModel{std::move(file.model), std::move(file.warnings)};
}

const std::vector<FileFormat> kFormats{
    {"vox", "a .vox file", {".vox"}, {}, read_vox_model},
    {"mesh",
     "a triangle mesh",
     {".obj", ".stl", ".ply", ".glb", ".gltf"},
     {"cells", "shell", "up"},
     read_mesh_model},
    {"png",
     "a picture",
     {".png", ".jpg", ".jpeg", ".bmp", ".exr", ".r16", ".r32"},
     {"height", "range", "dims"},
     read_picture_model},
    {"strip", "a slice strip", {}, {}, read_picture_model},
    {"heightmap", "a heightmap", {}, {"height", "range", "dims"}, read_picture_model},
    {"scan",
     "a scan",
     {},
     {"iso", "cells", "shell", "series", "dims", "spacing", "type", "label", "invert"},
     read_scan_model},
    {"function", "a distance function", {".glsl"}, {"cell_size", "step_scale", "live", "region"}, nullptr},
};

bool holds(const Names& names, std::string_view name) { return std::ranges::count(names, name) > 0; }

/// The name of the format that a file has if `as` does not say.
Result<std::string_view> guess(const std::filesystem::path& path, const FileKeys& keys) {
    if (is_function(path, keys)) return std::string_view("function");
    if (std::error_code error; std::filesystem::is_directory(path, error)) return std::string_view("scan");
    const std::string extension = lower_case_extension(path);
    for (const FileFormat& format : kFormats) {
        if (holds(format.extensions, extension)) return format.name;
    }
    // A TIFF or a .raw file may be either, so the keys have the first word.
    const bool only_picture_keys = std::ranges::all_of(
        keys.given, [](const std::string& key) { return key == "height" || key == "range"; });
    if (only_picture_keys && is_picture_file(path)) return std::string_view("png");
    if (path == kPhantom || keys.dims || is_scan_file(path)) return std::string_view("scan");
    Names known{".toml", ".scree"};
    for (const FileFormat& format : kFormats) {
        std::ranges::copy(format.extensions, std::back_inserter(known));
    }
    return fail(
        "{}: this kind of file is not supported; Scree reads {}, and scans as DICOM, NIfTI, NRRD, "
        "MetaImage, TIFF, .npy, .raw or .zip",
        path.string(), fmt::join(known, ", "));
}

}  // namespace

bool is_function(const std::filesystem::path& path, const FileKeys& keys) {
    if (!keys.as.empty()) return keys.as == "function";
    const BuiltIn* built_in = find_built_in(path.string());
    return built_in != nullptr ? built_in->function : lower_case_extension(path) == ".glsl";
}

Result<const FileFormat*> format_of(const std::filesystem::path& path, const FileKeys& keys) {
    SCREE_ASSIGN(const std::string_view name,
                 keys.as.empty() ? guess(path, keys) : std::string_view(keys.as));
    const auto format = std::ranges::find(kFormats, name, &FileFormat::name);
    if (format == kFormats.end()) {
        Names names;
        std::ranges::transform(kFormats, std::back_inserter(names), &FileFormat::name);
        return fail("{}: 'as' takes one of {}, not '{:.60}'", path.string(), fmt::join(names, ", "), name);
    }
    for (const std::string& key : keys.given) {
        if (key == "as" || holds(format->keys, key)) continue;
        return fail("{}: '{}' does not apply to {}", path.string(), key, format->noun);
    }
    return &*format;
}

}  // namespace scree::scene
