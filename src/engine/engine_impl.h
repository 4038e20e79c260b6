#pragma once

#include <scree/engine.h>
#include <scree/terrain.h>

#include "engine/editor.h"
#include "engine/recorder.h"
#include "engine/undo_stack.h"
#include "formats/save/save.h"

namespace scree {

inline constexpr io::Versions kSaveVersions{kRulesVersion, kGeneratorVersion};

struct Engine::Impl {
    Impl(World new_world, Simulation new_simulation, const EngineDesc& desc,
         const stream::StreamingConfig& config);
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    ~Impl();
    /// An endless world's window is still empty.
    [[nodiscard]] static Result<std::unique_ptr<Impl>> create(Device& device, EngineDesc desc);
    Result<> set_wind(Vec3 wind);
    Result<EmitterId> add_emitter(Emitter emitter);

    // checkpoint.cpp. These are for operations of the timeline.
    /// A checkpoint with no chunks. All earlier jobs must have finished.
    Result<Checkpoint> describe_present(std::vector<PackedFlyer> flying);
    Ticket<Checkpoint> capture(Turn& turn);
    /// `present` must have just been captured.
    Ticket<> restore(Turn& turn, const Checkpoint& present, const Checkpoint& target, UndoDesc desc);
    /// Makes a bounded world's bricks those of `target`.
    Ticket<> write_chunks(Turn& turn, const Checkpoint& target);

    // undo.cpp
    Ticket<> queue_history(UndoStack::Action action, UndoDesc desc = {});
    Ticket<> run_roll_back(Turn& turn, SharedCheckpoint target);
    Ticket<> change_history(Turn& turn, UndoStack::Action action, UndoDesc desc);

    // opening.cpp
    Result<> load(const io::SavedWorld& saved, const OpenDesc& desc);

    /// Adds flying cells whose colors are those of `palette`, and drops those outside a bounded world. Waits
    /// for the GPU.
    Result<> load_flying(std::vector<PackedFlyer> flyers, const std::vector<Look>& palette);

    // saving.cpp
    /// What a save holds that no checkpoint does.
    [[nodiscard]] io::SavedWorld saved_settings() const;
    /// Fails if a save to `path` would replace damaged regions that it cannot carry over.
    Result<> check_replaces(const std::filesystem::path& path) const;
    Ticket<> write_save(std::filesystem::path path, Progress progress, std::optional<Ticket<>> previous);
    Ticket<uint64_t> hash_state(Turn& turn, bool collapses);
    Ticket<uint64_t> queue_hash();

    // commands.cpp
    /// Adds a command to the replay, if one is being recorded.
    void note(const Command& command);
    void note_ticks(uint64_t ticks);
    /// Ticker::step, in pieces that end where a replay needs a hash.
    Ticket<> step(uint64_t ticks);
    /// Writes the blocks whose hashes are known. If that fails, the recording ends with a warning.
    void write_replay();
    Result<> stop_recording();

    World world;
    WorldStore& store = *store_of(world);
    Simulation simulation;
    SmoothTerrain smooth{world};
    Physics physics;
    Notes notes;
    std::shared_ptr<void> claim;
    io::LandDamage damage;  ///< Of the save that was opened, for every later one to keep.
    std::filesystem::path opened_from;
    persist::ChunkStore chunks{store};
    std::unique_ptr<stream::Streamer> streamer;  ///< Null for a bounded world.
    Emitters emitters;
    Ticker ticker;
    Editor editor;
    UndoStack history;
    std::optional<Recorder> recorder;
    uint64_t polls = 0;
    std::optional<Ticket<>> last_save;  ///< Each save keeps the one before it going.
    // Last, because its operations refer to all the rest.
    Timeline timeline{store.queue()};
};

}  // namespace scree
