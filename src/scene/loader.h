#pragma once

#include <scree/scene.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "scene/source.h"

namespace scree::scene {

/// Reads one INPUT, with the models, scenes and saves that it adds.
class Loader {
public:
    Loader(Device& device, Progress progress) : device_(device), progress_(std::move(progress)) {}

    /// Call it once.
    Result<Scene> load(const SceneDesc& desc);

private:
    /// The cells of a file, and the table that their ids refer to.
    struct Part {
        std::shared_ptr<const Model> model;
        MaterialTable materials;
        bool indexed = false;  ///< Its colors are the indices that an artist sees.
        // What it was read from, and how.
        std::filesystem::path identity;
        FileKeys keys;
        bool tight = false;
    };

    // These add to a scene's materials those of the files that it adds.
    Result<Engine> make_engine(const Source& source, Plan& plan, const SceneDesc& desc);
    /// Reads the plan's textures, and the models of its bodies.
    Result<> read_extras(const Source& source, Plan& plan);
    Result<std::vector<Addition>> resolve(const Source& source, Plan& plan, const SceneDesc& desc);
    /// None for a live function.
    Result<std::optional<Stamp>> add_file(const Entry& entry, const Source& scene, Plan& plan,
                                          const SceneDesc& desc);
    Result<Stamp> stamp_of(const FileEntry& entry, const Source& source, MaterialTable& materials);

    Result<Part> part_of(const Source& source, const FileEntry& entry);
    Result<Part> read_file(const Source& source, const FileEntry& entry);
    Result<Part> read_scene(const Source& source);
    void note_file(const Source& source);
    void shrink_for_software(Plan& plan);

    Device& device_;
    Progress progress_;
    std::vector<std::filesystem::path> files_;
    std::vector<std::string> warnings_;
    std::vector<DistanceFunction> live_;
    double time_ = 0;
    std::vector<std::filesystem::path> open_scenes_;  ///< Each adds the next.
    /// Each file is read once, however often it is added.
    std::vector<Part> parts_;
    std::optional<Box> samples_;  ///< The region, if INPUT is a scan, until that is read.
};

}  // namespace scree::scene
