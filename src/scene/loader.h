#pragma once

#include <scree/scene.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "scene/nested.h"
#include "scene/plan/source.h"

namespace scree::scene {

/// Reads one INPUT, with the models, scenes and saves that it adds. loader_parts.cpp has what reads those.
class Loader {
public:
    Loader(Device& device, Progress progress) : device_(device), progress_(std::move(progress)) {}

    /// Call it once.
    Result<Scene> load(const SceneDesc& desc);

private:
    /// What of an added scene or save becomes cells, because it cannot come along as it is.
    enum class Flatten : uint8_t { kNothing, kSmoothTerrain, kAll };

    /// The cells of a file, and the table that their ids refer to.
    struct Part {
        std::shared_ptr<const Model> model;
        MaterialTable materials;
        bool indexed = false;  ///< Its colors are the indices that an artist sees.
        std::optional<double> cell_mm;
        std::shared_ptr<const NestedContents> contents;  ///< Null for a plain file.
        // What it was read from, and how.
        std::filesystem::path identity;
        FileKeys keys;
        bool tight = false;
        Flatten flatten = Flatten::kNothing;
    };
    struct PlacedPart {
        Part part;
        Stamp stamp;
        MaterialMap ids;  ///< From the part's materials to the scene's.
    };

    /// The same for all names of one file.
    static std::filesystem::path identity_of(const Source& source);

    // These add to a scene's plan what the files that it adds bring.
    Result<Engine> make_engine(const Source& source, Plan& plan, const SceneDesc& desc);
    /// Reads the plan's textures, and the models of its bodies.
    Result<> read_extras(const Source& source, Plan& plan);
    Result<> read_body(BodyEntry& entry, const std::filesystem::path& folder, Plan& plan);
    Result<std::vector<Addition>> resolve(const Source& source, Plan& plan, const SceneDesc& desc,
                                          bool streams);
    /// Returns the size of the file's cells, if it has one.
    Result<std::optional<double>> add_file(const Entry& entry, const Source& scene, const SceneDesc& desc,
                                           bool streams, const NestingScene& into);
    Result<PlacedPart> place_part(const FileEntry& entry, const Source& source, Flatten flatten, Plan& plan);

    Result<Part> part_of(const Source& source, const FileEntry& entry, Flatten flatten);
    Result<Part> read_file(const Source& source, const FileEntry& entry);
    Result<Part> read_scene(const Source& source, Flatten flatten);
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
