// Module: engine
#pragma once

#include <scree/camera_path.h>
#include <scree/command.h>
#include <scree/events.h>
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
inline constexpr double kMaxWind = 240;

struct EngineDesc {
    WorldDesc world;
    SimulationDesc simulation;
    /// Bytes for what only undo and redo still need, compressed. Past it the oldest steps are forgotten.
    uint64_t history_bytes = kDefaultHistoryBytes;
    std::optional<Land> land;  ///< Makes the world endless. Its bounds are then those of its window.
    bool collapse = true;      ///< See Engine::set_collapse.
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

struct UndoDesc {
    bool keeps_player = false;  ///< Leaves the player as it is, as an editor wants.
};

struct RecordDesc {
    /// The ticks between two state hashes. Each holds the next tick back for a round trip to the GPU.
    uint64_t hash_every = 60;
    bool room_to_play =
        false;  ///< That of the SceneDesc which the world came from, for whoever plays it back.
};

/// All that Engine::state_hash covers, at one moment. It shares what has not changed with earlier ones.
struct Checkpoint;
using SharedCheckpoint = std::shared_ptr<const Checkpoint>;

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

    /// Queues `ticks` of everything: cells, characters, bodies and animals. Never waits. The result does not
    /// depend on how the ticks are divided among calls, nor on the frame rate; a slow device holds ticks
    /// back.
    Ticket<> step(uint64_t ticks = 1);
    /// Steps, and waits.
    Result<> run(uint64_t ticks);
    /// Like run, but stops when the cells, the player and the bodies are at rest, and tells whether they are.
    Result<bool> run_until_rest(uint64_t limit);
    /// A hash of everything that a tick reads, after the work queued so far. Two engines with equal hashes
    /// and equal commands stay equal.
    [[nodiscard]] Ticket<uint64_t> state_hash();
    /// Describes the current frame for the renderer. The camera is the player's, or else that of notes(). The
    /// shot points into the engine.
    [[nodiscard]] Shot shot();
    /// The top of the first solid other than leaves, powder, liquid or smooth terrain under a point, or else
    /// the world's floor. Waits for the GPU.
    [[nodiscard]] Result<Vec3> ground_below(Vec3 point);

    /// The cheapest way for a character of this build, in the world as it is after the work queued so far.
    /// None if there is no way. Another thread searches, and no tick waits for it unless characters need
    /// paths too.
    [[nodiscard]] Ticket<std::optional<Path>> find_path(Vec3 from, Vec3 to, const CharacterDesc& desc = {});

    /// Says which events the ticks that are queued from now on report. At first they report none.
    Result<> set_events(const EventDesc& desc);
    /// Those of the ticks that have finished since the last call, the oldest first. Ticks with none are left
    /// out. Only the last kMaxEventTicks are kept.
    [[nodiscard]] std::vector<TickEvents> take_events();
    /// The boxes of the regions, 64 cells a side, in which cells or smooth terrain may have changed since the
    /// world was at `tick`. The first call starts keeping track, so for any earlier tick it gives them all.
    [[nodiscard]] Ticket<std::vector<Box>> changed_regions(uint64_t tick);

    /// Does what the call that the command stands for does, with the same checks. Only undo and redo wait.
    Result<> apply(const Command& command);
    /// Writes every command from now on into a new replay, whichever call gives it. See replay.h.
    Result<> record(const std::filesystem::path& path, const RecordDesc& desc = {});
    /// Ends the replay, and waits for it to be written. Destroying the engine does so too, but tells of no
    /// error.
    Result<> stop_recording();
    [[nodiscard]] bool recording() const;

    /// Whether a solid that an edit or a tick cuts off from its support falls. It holds for the work that is
    /// queued from now on. Switch it off while a world is built, so that what is carved in mid-air stays
    /// there.
    void set_collapse(bool collapses);
    [[nodiscard]] bool collapses() const;

    /// The wind, which carries gases, in cells a second and at most kMaxWind on each axis. It blows in the
    /// ticks that are queued from now on. Saves and undo keep it.
    Result<> set_wind(Vec3 wind);
    [[nodiscard]] Vec3 wind() const;

    /// Null for a bounded world.
    [[nodiscard]] const Land* land() const;
    /// An endless world's window follows the player. This names a point, such as a free camera, for when
    /// there is none or the view is not the player's. The window moves after the work queued so far.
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

    /// Fails if a save to `path` would be refused, so that long work need not end in that. Writes nothing.
    Result<> check_savable(const std::filesystem::path& path);

    /// Keeps other processes from saving to `path`, until another is claimed or the engine goes. Saving
    /// claims too.
    Result<> claim(const std::filesystem::path& path);

    /// Remembers all that state_hash covers but `collapses`, as it is after the work queued so far, and
    /// forgets what could be redone. Call it before each stroke. It costs what has changed since the last
    /// checkpoint or save. One that fails leaves no history.
    Ticket<> checkpoint();
    [[nodiscard]] bool can_undo() const;
    [[nodiscard]] bool can_redo() const;
    /// Returns to the last checkpoint, after the work queued so far. Bodies, animals and the player go back
    /// too.
    Ticket<> undo(const UndoDesc& desc = {});
    /// Returns to the moment of the last undo, in the same way.
    Ticket<> redo(const UndoDesc& desc = {});

    /// Takes a checkpoint that is the caller's to keep, and no part of the undo history.
    [[nodiscard]] Ticket<SharedCheckpoint> capture();
    /// Returns to one of this engine's, and waits for that. It fails while a replay is recorded.
    Result<> roll_back(const SharedCheckpoint& checkpoint);

    /// Moves the world's queue and window, saves and history on. Call it once a frame. It waits only if many
    /// ticks are behind, and then only for the GPU.
    void poll();

private:
    friend struct Access;
    struct Impl;
    explicit Engine(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace scree
