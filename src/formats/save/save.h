// The .scree file. See docs/save-format.md.
#pragma once

#include <scree/camera_path.h>
#include <scree/edit.h>
#include <scree/material.h>
#include <scree/progress.h>
#include <scree/smooth_material.h>
#include <scree/view.h>

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>
#include "core/mover_state.h"
#include "formats/save/save_chunk.h"

namespace scree::io {

inline constexpr uint32_t kSaveFormatVersion = 1;

/// What decides how a saved run goes on.
struct Versions {
    uint32_t rules = 0;
    uint32_t generator = 0;
};

/// The last firing of an emitter that reached beyond an endless world's window.
struct LateFiring {
    Emitter emitter;
    Box window;                  ///< At that moment. Its regions got it then,
    std::vector<Int3> received;  ///< and these since.
};

/// Regions of a save that could not be read.
struct LandDamage {
    std::vector<PackedChunk> regions;  ///< Kept as they are, in case someone can repair them.
    uint64_t missing = 0;              ///< Those whose rows could not even be found.
    bool rows_hidden = false;          ///< Some of those may still be in the file that was read.
};

/// What an endless world has in place of its cells.
struct SavedLand {
    std::vector<Addition> additions;
    bool has_generator = false;
    std::optional<Int3> window;
    double view_distance = 0;
    std::vector<PackedChunk> regions;  ///< Those that were changed. One that is all air has no bytes.
    std::vector<LateFiring> backlog;
    LandDamage damage;
};

/// A grid whose chunks are read one at a time, so that it need not fit into memory.
struct PackedGrid {
    Box box;
    uint64_t chunk_count = 0;
    std::function<Result<>(const TakeChunk&)> for_each_chunk;
};

struct SavedWorld {
    Versions versions;
    uint64_t seed = 0;
    uint64_t tick = 0;
    MaterialTable materials;
    Model model;  ///< Its box is the world's bounds.
    std::vector<Emitter> emitters;
    std::optional<Camera> camera;
    Sky sky;
    std::map<std::string, std::vector<std::byte>> data;
    CameraPath camera_path;
    std::vector<Lamp> lamps;
    MoverState movers;
    std::vector<SmoothMaterial> smooth_materials;
    std::array<CellGrid, 2> smooth;  ///< The samples of its two layers, or grids with no cells.
    Blades blades;
    std::optional<SavedLand> land;
    std::vector<std::string> warnings;  ///< Of reading: the regions that are damaged, and left out.
    std::optional<double> cell_mm;
    std::optional<Box> model_box;
    bool collapse = false;
    Vec3 wind;
    /// The bytes of the flying cells, and of the work that ticks have yet to follow up. Each is empty if
    /// there is none.
    std::string flying;
    std::string flow;  ///< The nodes of the flow field, likewise.
    std::string pending;
    /// The bytes of physics' readbacks: those that it has taken, and those that later ticks will.
    std::vector<std::string> colliders;
    std::vector<std::string> readbacks;
    /// For writing a world that is packed already. If there are any, the first stands in for the cells of
    /// `model`, and the others for `smooth`.
    std::vector<PackedGrid> packed;
};

Result<> write_save(const std::filesystem::path& path, const SavedWorld& world,
                    const Progress& progress = {});

/// Fails if the world has more emitters and bodies than a save can describe. It needs no cells.
Result<> check_description(const SavedWorld& world);

/// A hash of all that a save holds and that ticks read, but for the world's own cells and its smooth terrain.
/// Ids are left out, because an undo changes those that are given later.
Result<uint64_t> hash_description(SavedWorld world);

/// Refuses a save with versions above `newest`. With a `region`, the world is cut down to its part
/// inside that box, and only those chunks are unpacked.
Result<SavedWorld> read_save(const std::filesystem::path& path, const Versions& newest,
                             const std::optional<Box>& region = {}, const Progress& progress = {});
/// The same, but with no cells and no smooth terrain, and so quickly.
Result<SavedWorld> read_save_without_cells(const std::filesystem::path& path, const Versions& newest);

}  // namespace scree::io
