#pragma once

#include "sim/automaton.h"
#include "stream/backlog.h"
#include "stream/changes.h"
#include "stream/clipmap/clipmap.h"
#include "stream/clipmap/lod_boundary.h"

namespace scree::stream {

/// How much of an endless world a device holds.
struct StreamingConfig {
    Int3 window;
    int ring_edge = 0;
    double view_distance = 0;
    std::string warning;  ///< If the memory budget has cut it down.

    [[nodiscard]] static Result<StreamingConfig> of(const Land& land, const gpu::Context& context);
    [[nodiscard]] Box window_around(Vec3 point) const;
};

/// An endless world's changes at one point of its queue.
struct Moment {
    Regions regions;
    uint64_t tick = 0;
    Box window;
    std::shared_future<void> filled;  ///< Ready when all its regions are.
    Backlog backlog;
};

/// Moves an endless world's window after a point, one move at a time.
class Streamer {
public:
    Streamer() = default;
    Streamer(const Streamer&) = delete;
    Streamer& operator=(const Streamer&) = delete;
    ~Streamer();

    /// The window is empty until fill() is called.
    [[nodiscard]] static Result<std::unique_ptr<Streamer>> create(World& world,
                                                                  std::shared_ptr<Automaton> automaton,
                                                                  Land land, const StreamingConfig& span);

    [[nodiscard]] const Land& land() const { return land_; }
    [[nodiscard]] Changes& changes() { return *changes_; }
    [[nodiscard]] const std::shared_ptr<Backlog>& backlog() const { return backlog_; }
    /// Waits for the GPU.
    Result<> fill(uint64_t tick);

    /// Goes on toward `point`, without waiting. What goes wrong is a warning, and is tried again later.
    void approach(Vec3 point);
    /// Waits until the window is there.
    Result<> move_to(Vec3 point);
    /// Waits until the window and the far land are there.
    Result<> arrive(Vec3 point);

    /// Fills `moment`, as it is after the work queued so far.
    Ticket<> capture(const std::shared_ptr<Moment>& moment);
    /// Returns to a moment. Call it just after a capture.
    Ticket<> restore(Moment moment);

private:
    struct Loaded {
        std::vector<Model> generated;
        std::vector<Model> changed;
    };
    /// Cells that are to come into the window, or to be made again.
    struct Move {
        Box window;
        std::vector<Box> boxes;
        std::optional<uint64_t> tick;  ///< Given if they are made again.
        std::future<Result<Loaded>> loaded;
        std::optional<Ticket<>> job;
        std::shared_ptr<Ticket<>::State> restored;
        bool catching_up = false;  ///< The cells have come, and `job` applies the backlog.
    };

    [[nodiscard]] Box target_for(Vec3 point) const;
    void follow(Vec3 point);
    void start(const Box& window, std::vector<Box> boxes, std::optional<uint64_t> tick);
    void start_toward(Vec3 point);
    /// Gives the outcome of the move under way, when it ends.
    std::optional<Result<>> advance(bool wait);
    Result<> finish_move();
    Result<std::vector<Stage>> stages_for(const Move& move, const Loaded& loaded);
    /// Stages that give the window what the backlog holds for it.
    [[nodiscard]] std::vector<Stage> backlog_stages() const;
    Result<bool> update_far(Vec3 point, int64_t budget);

    std::shared_ptr<WorldStore> store_;
    std::shared_ptr<Automaton> automaton_;
    Land land_;
    StreamingConfig config_;
    std::vector<EditPlan> plans_;
    size_t wide_plans_ = 0;  ///< What those after these write counts as a change, and so is seen from afar.
    std::shared_ptr<Clipmap> clipmap_;
    LodBoundary lod_boundary_;
    std::shared_ptr<Backlog> backlog_ = std::make_shared<Backlog>();
    std::optional<Move> move_;
    int rest_ = 0;  ///< Calls of approach until a move that failed is tried again.
    std::unique_ptr<Changes> changes_;
};

}  // namespace scree::stream
