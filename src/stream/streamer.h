#pragma once

#include "persist/chunk_store.h"
#include "sim/automaton.h"
#include "stream/backlog.h"
#include "stream/clipmap/distant_land.h"
#include "stream/clipmap/lod_boundary.h"
#include "stream/generator_cache.h"
#include "stream/streaming_config.h"
#include "voxel/timeline.h"

namespace scree::stream {

/// Moves an endless world's window. A move has a fixed place in the world's queue, so what a tick finds in
/// the window never depends on how long the move took.
class Streamer {
public:
    /// The first three must outlive this.
    Streamer(WorldStore& store, Automaton& automaton, persist::ChunkStore& chunks, Land land,
             StreamingConfig config);
    /// Call it once, before anything else.
    Result<> initialize();
    /// Gives the window its first cells. Waits for the GPU.
    Result<> fill(uint64_t tick);

    [[nodiscard]] const Land& land() const { return land_; }
    [[nodiscard]] const std::shared_ptr<Backlog>& backlog() const { return backlog_; }
    /// Null if nothing is drawn beyond the window.
    [[nodiscard]] const DistantLand* distant_land() const { return distant_.clipmap ? &distant_ : nullptr; }
    /// Where the window is after the moves that have been queued.
    [[nodiscard]] const Box& planned_window() const { return planned_; }

    /// Where the window should be: as planned, unless `point` is too far from its middle.
    [[nodiscard]] Box window_for(Vec3 point) const;
    /// Queues a move at this point of `turn`, unless the window is there. A move that fails is a warning.
    void move(Turn& turn, const Box& window);
    /// Moves to window_for(point), and has the land made that the next move may need.
    void follow(Turn& turn, Vec3 point);
    /// Whether a move has failed, and is to be tried again now.
    [[nodiscard]] bool retry_is_due() const { return failure_ && polls_to_retry_ <= 0 && moves_.empty(); }

    /// Brings the window and the distant land up to date with the chunks, after those of `regions` have been
    /// replaced, and puts the window at `window`. Call it just after a capture. `captured_in` is the window
    /// that the new chunks were last in.
    Ticket<> reload(Turn& turn, std::vector<Int3> regions, uint64_t tick, Box window, Box captured_in);

    /// Moves all on, for a picture from near `point`. `filled` is what ChunkStore::poll gave. Never waits.
    void poll(Vec3 point, std::span<const Int3> filled);
    /// Waits for the moves that have been queued. Fails if the last one has.
    Result<> finish_moves();
    /// Completes the distant land around `point`. Waits for the GPU.
    Result<> arrive(Vec3 point);

private:
    /// Cells that are to come into the window, or to be made again.
    struct Load {
        Box window;
        std::vector<Box> boxes;  ///< Made from the land, and then from their chunks.
        persist::Chunks chunks;  ///< More chunks, outside those boxes.
        std::optional<uint64_t> tick;
        bool thaws = false;  ///< Cells that waited at the window's side may no longer be there.
    };

    Ticket<> run_move(Turn& turn, Box window);
    Ticket<Queued<>> queue_load(Turn& turn, Load load);
    /// Adds the steps that make the land in `boxes`.
    Result<> add_land_steps(std::span<const Box> boxes, std::span<const Model> generated,
                            std::vector<RecordStep>& steps);
    void note_outcome(const Result<>& outcome);
    void forget_distant(std::span<const Int3> regions);
    Result<bool> update_distant(Vec3 point, int64_t budget, bool waits);

    WorldStore& store_;
    Automaton& automaton_;
    persist::ChunkStore& chunks_;
    Land land_;
    StreamingConfig config_;
    GeneratorCache generator_{land_.generator};
    std::vector<std::shared_ptr<const EditPlan>> plans_;  ///< Of the land's additions.
    size_t wide_plans_ = 0;  ///< What those after these write counts as a change, and so is seen from afar.
    DistantLand distant_;
    LodBoundary lod_boundary_;
    std::shared_ptr<Backlog> backlog_ = std::make_shared<Backlog>();
    Box planned_ = store_.desc().bounds;
    std::optional<Error> failure_;  ///< Of the last move.
    int polls_to_retry_ = 0;
    Timeline moves_{store_.queue()};
};

}  // namespace scree::stream
