// Module: scene
#pragma once

#include <scree/engine.h>
#include <scree/function.h>
#include <scree/progress.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace scree {

inline constexpr uint64_t kMaxSceneBytes = uint64_t{32} << 20;  ///< Of a scene file.
inline constexpr size_t kMaxSceneDepth = 16;                    ///< Scenes that add one another.

struct SceneDesc {
    /// A built-in scene's name, or the path of a scene file, a save, a model, a scan or a function.
    std::string input = "island";
    std::vector<std::string> overrides;  ///< Each "KEY=VALUE", as given to --set.
    std::optional<Box> region;           ///< Cuts the world, or a scan's samples, down to this box.
    bool room_to_play = false;           ///< A bare model gets a margin and a floor, unless overridden.
    Progress progress;
    double aspect = 16.0 / 9;  ///< Of the picture, for a camera that is given in part and so must be framed.
    // The following match the scene-file keys of the same names, and apply when the input is a plain file.
    std::optional<int> series;     ///< Which series of a DICOM folder.
    std::string iso;               ///< A scan's level: a number, "bone" or "skin".
    std::optional<int> cells;      ///< Along the longest side of a scan or a triangle mesh.
    bool shell = false;            ///< Keeps only the cells on its surface.
    double time = 0;               ///< Of its distance functions, in seconds.
    std::optional<int64_t> label;  ///< The key of that name: the part of a label map to keep.
};

struct Scene {
    Engine engine;  ///< Its notes hold the scene's sky, and its camera if it gave one.
    std::vector<std::filesystem::path> files;  ///< Those it was read from, INPUT first; none if built in.
    std::vector<std::string> warnings;         ///< For the user, a line each.
    std::vector<DistanceFunction> functions;   ///< The live ones, for Shot::functions. They are not cells.
    /// True if the scene has live functions and no size, so that its world is just large enough for its other
    /// entries.
    bool land_is_live = false;
};

/// Reads INPUT and builds its world. Waits for the disk and the GPU.
[[nodiscard]] Result<Scene> load_scene(Device& device, const SceneDesc& desc = {});
/// If the scene's `input` is a .vox file, makes its world carry that into saves; see VoxSource. Call it
/// before the world changes. Waits for the disk and the GPU.
Result<> keep_vox_source(Scene& scene, const std::string& input);

struct SeededValley {
    Valley valley;
    uint64_t seed = 0;
};
/// The first valley of a scene or of an endless save, for read_map. No world is built.
[[nodiscard]] Result<SeededValley> load_valley(const SceneDesc& desc);

[[nodiscard]] std::vector<std::string> built_in_scenes();

/// The engine's camera, or else one with this `fov` that frames its cells in a picture of this aspect.
/// Waits for the GPU.
[[nodiscard]] Result<Camera> scene_camera(Engine& engine, double aspect, double fov = Camera{}.fov);

}  // namespace scree
