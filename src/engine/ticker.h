#pragma once

#include "engine/change_log.h"
#include "engine/destruction/collapse.h"
#include "engine/effects.h"
#include "engine/emitters.h"
#include "engine/event_log.h"
#include "physics/navigation/navigator.h"
#include "physics/physics_front.h"
#include "render/geometry/grass/trail.h"
#include "stream/streamer.h"

namespace scree {

/// Physics at tick t sees the cells as tick t - kReadbackLatency left them.
inline constexpr size_t kReadbackLatency = 4;

/// The one tick of an engine: commands, emitters, obstacles, cells, readback, paths, physics, collapse, and
/// then the window. Every way to advance time runs it.
///
/// A readback that is late holds the next ticks back, so the result never depends on timing.
class Ticker final : public Stepper {
public:
    /// What later ticks will read, beyond the cells and the emitters.
    struct State {
        MoverState movers;
        std::vector<physics::SharedReadback> colliders;
        std::vector<physics::SharedReadback> readbacks;  ///< Still to be taken, the oldest first.
        PendingWork pending;
    };

    /// All must outlive this. `streamer` is null for a bounded world.
    Ticker(WorldStore& world, Automaton& automaton, SmoothStore& smooth, Physics& physics,
           const Emitters& emitters, Timeline& timeline, stream::Streamer* streamer);
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;
    ~Ticker() override;

    Ticket<> step(uint64_t ticks) override;
    /// Waits for the GPU, if a game's frames have asked for more ticks than they could run.
    void catch_up();
    Ticket<bool> step_until_rest(uint64_t limit) override;
    Ticket<Activity> activity() override;

    /// Done when state() would not block. It must never do so: the ticket that it needs may be the very one
    /// whose polling has resumed the timeline.
    [[nodiscard]] Ticket<> state_ready() const;
    /// These two are for an operation of the timeline, once all its earlier jobs have finished.
    [[nodiscard]] Result<State> state() const;
    Result<> restore(State state);

    /// See Engine::follow.
    void follow(Vec3 point);
    /// Where an endless world's window should be.
    [[nodiscard]] Vec3 focus() const;
    /// Whether that would be where this player is.
    [[nodiscard]] bool follows(const std::optional<PlayerState>& player) const;
    /// Queues a move of the window to the focus, if it needs one by then.
    void steer_window();
    /// Moves a buried player out of rock, with no tick.
    Ticket<> free_player();
    /// Keeps the terrain around a third-person camera known. With `wait`, it is up to date afterward.
    Result<> update_camera(bool wait);

    [[nodiscard]] const grass::Trail& trail() const { return trail_; }

    /// See Engine::set_collapse.
    [[nodiscard]] bool collapses() const { return collapses_; }
    void set_collapse(bool collapses) { collapses_ = collapses; }

    /// See Engine::set_wind.
    [[nodiscard]] Vec3 wind() const { return latest_wind_; }
    void set_wind(Vec3 wind);
    /// These two are for an operation of the timeline.
    [[nodiscard]] Vec3 present_wind() const { return wind_; }
    void change_wind(Turn& turn, Vec3 wind);

    [[nodiscard]] const Effects& effects() const { return effects_; }
    [[nodiscard]] EventLog& events() { return events_; }
    [[nodiscard]] ChangeLog& changes() { return changes_; }
    [[nodiscard]] physics::Navigator& navigator() { return navigator_; }
    /// It is told of each call of step(), once its ticks are queued.
    [[nodiscard]] std::function<void(uint64_t)>& step_listener() { return step_listener_; }

    // These are for an operation of the timeline that changes the world between two ticks.

    [[nodiscard]] Box planned_bounds() const {
        return streamer_ != nullptr ? streamer_->planned_window() : world_.desc().bounds;
    }
    [[nodiscard]] BodyChanges& body_changes() { return body_changes_; }
    void expect(Ticket<SharedAftermath> aftermath) {
        collapse_.expect(std::move(aftermath), kReadbackLatency - 1);
    }
    /// Lets fly what has come off bodies and pieces.
    void launch_crumbs(Turn& turn);

private:
    /// The ticks of one call.
    struct Run {
        bool collapses = false;
        uint64_t done = 0;
        std::deque<Ticket<>> cells;  ///< Of the last ticks, which may still fail.
        std::shared_ptr<std::optional<Error>> failure = std::make_shared<std::optional<Error>>();
    };

    Ticket<Queued<>> run_ticks(Turn& turn, Run run, uint64_t ticks);
    Ticket<bool> run_until_rest(Turn& turn, Run run, uint64_t limit);
    /// Runs one tick, or skips up to `most` in which nothing can happen.
    Ticket<> advance(Turn& turn, Run& run, uint64_t most);
    /// Whether it is known that nothing will happen until an emitter fires. Then all jobs so far have been
    /// recorded.
    Ticket<bool> is_dormant(Turn& turn);
    Ticket<Activity> probe(Turn& turn);
    Ticket<bool> is_at_rest(Turn& turn);
    Ticket<> tick(Turn& turn, Run& run);
    /// Gives bodies their part in the emitters that are about to fire.
    Ticket<> fire_at_bodies(Turn& turn);
    /// `bodies` gets the id of each obstacle that is one.
    [[nodiscard]] TickScene next_scene(std::vector<BodyId>& bodies);
    Ticket<> tick_movers(Turn& turn);
    /// After pieces have left the grid, the readbacks that are under way would show their cells as ground.
    Ticket<> catch_up_terrain(Turn& turn);
    /// Reads at once the tiles that the next tick needs and that no readback has brought, as around a new
    /// body.
    Ticket<> read_missing_tiles(Turn& turn);
    Ticket<> run_free_player(Turn& turn);
    void steer_window(Turn& turn);
    void forget_terrain();

    WorldStore& world_;
    Automaton& automaton_;
    SmoothStore& smooth_;
    Physics& physics_;
    physics::PhysicsFront& front_;
    const Emitters& emitters_;
    Timeline& timeline_;
    stream::Streamer* streamer_;
    physics::TerrainReader reader_;
    std::deque<Ticket<physics::SharedReadback>> readbacks_;
    std::optional<Ticket<physics::SharedReadback>> camera_readback_;
    std::optional<Vec3> followed_;
    grass::Trail trail_;
    ObstacleTracker obstacles_;
    BodyChanges body_changes_{world_, front_.world()};
    Collapse collapse_{world_, body_changes_};
    bool collapses_ = false;
    Vec3 wind_;
    Vec3 latest_wind_;  ///< With the changes that are still on the timeline.
    Effects effects_;
    EventLog events_{front_.world()};
    ChangeLog changes_{world_};
    physics::Navigator navigator_{world_, front_.world()};
    std::function<void(uint64_t)> step_listener_;
    std::deque<uint64_t> waiting_runs_;  ///< The ticks of each call of step() that is still on the timeline.
};

}  // namespace scree
