// What the commands that take INPUT share.
#pragma once

#include <scree/replay.h>
#include <scree/scene.h>
#include <scree/vox_source.h>

#include "commands/commands.h"
#include "console.h"

namespace scree::cli {

/// What load_scene and load_scan take, with a progress bar. `aspect` is that of the picture, if there is one.
SceneDesc scene_desc(const InputOptions& options, double aspect = 16.0 / 9);

/// The replay that the options name, if any. Prints its warning.
Result<std::optional<Replay>> open_replay(const InputOptions& options);

/// INPUT, loaded on the chosen device.
struct Session {
    Device device;
    Engine engine;
    std::string name;           ///< INPUT, as it was typed.
    std::optional<Box> region;  ///< The cells to export: --region, unless that picked the samples of a scan.
    /// The distance functions that are drawn directly, not baked into cells.
    std::vector<DistanceFunction> functions;
    bool endless = false;
    std::vector<std::filesystem::path> files;  ///< Those that it was read from.
    std::optional<Replay> replay;

    /// Prints the scene's warnings. `aspect` is that of the picture, if there is to be one.
    [[nodiscard]] static Result<Session> open(const InputOptions& options, double aspect = 16.0 / 9);

    /// Call it before long work. Fails if `output` cannot hold the world, or is a file that INPUT needs, and
    /// warns of what it will leave out. With no output, that is about the report.
    Result<> check_export(const std::filesystem::path& output = {});
    /// Writes a save, a .vox, a slice strip or material ids, as the extension says. Unless `flatten` is set,
    /// the first two keep the parts, cameras and animation of the .vox file that the world came from.
    Result<> write(const std::filesystem::path& output, bool flatten = false);

    [[nodiscard]] std::optional<VoxSource> vox_source() {
        return VoxSource::find(engine, name, functions, print_warning);
    }

    /// Runs the ticks that `options` ask for, if any. With a replay and no number, those are all that it has
    /// left.
    Result<> run(const RunOptions& options, const Progress& progress = progress_bar());

    /// Returns `error` prefixed with the name of INPUT.
    [[nodiscard]] Error blame(const Error& error) const { return {name + ": " + error.message}; }
};

/// Whether the world's grid has cells of this phase. Waits for the GPU.
Result<bool> holds_phase(World& world, Phase phase);

}  // namespace scree::cli
