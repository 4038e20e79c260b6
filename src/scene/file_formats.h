// The kinds of file that become cells, other than scenes and saves.
#pragma once

#include <scree/device.h>
#include <scree/model.h>
#include <scree/progress.h>

#include <filesystem>

#include "scene/plan/plan.h"

namespace scree::scene {

/// A file to turn into cells.
struct FileRequest {
    Device& device;
    const std::filesystem::path& path;
    const FileKeys& keys;
    std::optional<Box> samples;  ///< The part of a scan to keep.
    const Progress& progress;
};

struct FileModel {
    Model model;  ///< Its box is the world that the file makes as INPUT.
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> files;  ///< The others that were read with it, such as textures.
    std::optional<double> cell_mm;             ///< Of a scan: the edge of a cell, in millimeters.
};

struct FileFormat {
    std::string_view name;  ///< What the key `as` calls it.
    std::string_view noun;  ///< What messages call it.
    Names extensions;
    Names keys;  ///< Those of FileKeys that it takes.
    /// Errors start with the path.
    /// Null for a distance function, whose cells depend on the scene; see functions.h.
    Result<FileModel> (*read)(const FileRequest& request);
};

/// The format of a file or folder. Fails if it has none, or if one of `keys` does not apply to it.
Result<const FileFormat*> format_of(const std::filesystem::path& path, const FileKeys& keys);

/// Whether a file is a distance function, going by its name and the key `as`.
bool is_function(const std::filesystem::path& path, const FileKeys& keys);

}  // namespace scree::scene
