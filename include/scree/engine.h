// Module: engine
#pragma once

#include <scree/camera_path.h>
#include <scree/physics.h>
#include <scree/progress.h>
#include <scree/renderer.h>
#include <scree/simulation.h>
#include <scree/view.h>
#include <scree/world.h>

#include <scree/endless.h>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace scree {

inline constexpr uint64_t kDefaultHistoryBytes = uint64_t{512} << 20;

struct EngineDesc {
    WorldDesc world;
    SimulationDesc simulation;
    /// Host memory for undo and redo. Past it the oldest steps are forgotten. An endless world keeps 100
    /// steps instead.
    uint64_t history_bytes = kDefaultHistoryBytes;
    std::optional<Land> land;  ///< Makes the world endless. Its bounds are then those of its window.
};

struct OpenDesc {
    std::optional<Box> region;     ///< Cuts the world down to this box, with its coordinates kept.
    std::optional<uint64_t> seed;  ///< Replaces the saved seed.
    Progress progress;
    SimulationDesc simulation;
    uint64_t history_bytes = kDefaultHistoryBytes;
    Generator generator;         ///< The one that the saved land had, if any.
    std::optional<Int3> window;  ///< These two replace those of the saved Land.
    std::optional<double> view_distance;
};

/// What a save holds beside the world and its emitters.
struct Notes {
    std::optional<Camera> camera;
    Sky sky;
    std::map<std::string, std::vector<std::byte>> data;  ///< A game's own, by name.
    CameraPath camera_path;                              ///< For video. It may have no keys.
    std::vector<Lamp> lamps;
    Blades blades;
    /// The edge of a cell in millimeters, if the world was made from a scan or has been given one.
    std::optional<double> cell_mm;
    /// The box of a model that has room to play around it. Plain stone below that is a floor, and is not
    /// exported.
    std::optional<Box> model_box;
};

/// A world with its simulation, smooth terrain, physics, emitters, undo history and saving.
class Engine {
public:
    [[nodiscard]] static Result<Engine> create(Device& device, const EngineDesc& desc = {});
    /// Resumes a saved run exactly. Waits for the disk and the GPU.
    [[nodiscard]] static Result<Engine> open(Device& device, const std::filesystem::path& path,
                                             const OpenDesc& desc = {});

    Engine(Engine&&) noexcept;
    Engine& operator=(Engine&&) noexcept;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    /// Waits for saves that are under way.
    ~Engine();

    [[nodiscard]] World& world();
    [[nodiscard]] Simulation& simulation();
    [[nodiscard]] Notes& notes();
    [[nodiscard]] SmoothTerrain& smooth();
    [[nodiscard]] Physics& physics();

    /// For a game's frame: queues `ticks` of the cells, and moves the player, bodies and animals against the
    /// terrain as it was a frame or two ago. Never waits. Call it with 0 too, so that colliders keep coming.
    /// They move for at most 60 ticks in one call.
    Ticket<> step(uint64_t ticks = 1);
    /// The same, but each tick sees the one before, so a run repeats exactly. Waits for the GPU.
    Result<> run(uint64_t ticks);
    /// Like run, but stops when the cells, the player and the bodies are at rest, and tells whether they are.
    Result<bool> run_until_rest(uint64_t limit);
    /// All that there is to see now, from the player's view or else the noted camera. It points into the
    /// engine.
    [[nodiscard]] Shot shot();
    /// The top of the first solid other than leaves, powder, liquid or smooth terrain under a point, or else
    /// the world's floor. Waits for the GPU.
    [[nodiscard]] Result<Vec3> ground_below(Vec3 point);

    /// Null for a bounded world.
    [[nodiscard]] const Land* land() const;
    /// An endless world's window follows the player. This names a point, such as a free camera, for when
    /// there is none or the view is not the player's. Each poll goes on toward it.
    void follow(Vec3 point);
    /// Waits until the window and the distant land have caught up, as a still picture needs.
    Result<> arrive();
    /// Counts the regions beyond an endless world's window that edits or emitters have changed, without air
    /// or a hash. Waits for the GPU, and may take the window there and back.
    [[nodiscard]] Result<Census> count_beyond_window();
    /// What went wrong in the background since the last call, and did not stop the world: a line each for the
    /// user.
    [[nodiscard]] std::vector<std::string> take_warnings();

    /// Queues an edit, a stamp, terrain or an explosion.
    Ticket<EditReport> add(const Addition& addition);
    /// The emitter fires in the ticks that are queued from now on, in the order of these calls. Its `stop`
    /// must be after its `start`. In an endless world it also acts beyond the window.
    Result<EmitterId> add_emitter(const Emitter& emitter);
    /// It still fires in the ticks that are queued already.
    Result<> remove_emitter(EmitterId id);
    /// With their ids, which saves keep.
    [[nodiscard]] const std::vector<Emitter>& emitters() const;

    /// Saves the world as it is after the work queued so far. Another thread writes the file, which
    /// appears whole or not at all, and calls `progress`.
    Ticket<> save(const std::filesystem::path& path, const Progress& progress = {});

    /// Fails if the world is too large to save as it is now, so that long work need not end in that. Writes
    /// nothing. It may wait as long as a save does.
    Result<> check_savable(const std::filesystem::path& path);

    /// Keeps other processes from saving to `path`, until another is claimed or the engine goes. Saving
    /// claims too.
    Result<> claim(const std::filesystem::path& path);

    /// Remembers the cells, smooth terrain, tick and emitters, as they are after the work queued so far, and
    /// forgets what could be redone. Call it before each stroke. Fails, and leaves no history, if the world
    /// alone is over the history's limit. Checkpoints, undos, redos and saves take effect in the order of the
    /// calls.
    Ticket<> checkpoint();
    [[nodiscard]] bool can_undo() const;
    [[nodiscard]] bool can_redo() const;
    /// Returns to the last checkpoint. Another thread unpacks it, so it takes effect a little later:
    /// queue no edit or tick until the ticket is ready.
    Ticket<> undo();
    /// Returns to the moment of the last undo, in the same way.
    Ticket<> redo();

    /// Moves the world's queue and window, saves and history on, without waiting. Call it once a frame.
    void poll();

private:
    struct Impl;
    explicit Engine(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace scree
