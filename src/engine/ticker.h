#pragma once

#include "physics/physics_front.h"
#include "render/geometry/grass/trail.h"
#include "stream/streamer.h"

namespace scree {

/// Physics at tick t sees the cells as tick t - kReadbackLatency left them.
inline constexpr size_t kReadbackLatency = 4;

/// The one tick of an engine: commands, cells, readback, physics, and then the window. Every way to advance
/// time runs it.
///
/// A readback that is late holds the next ticks back, so the result never depends on timing.
class Ticker final : public Stepper {
public:
    /// What later ticks will read, beyond the cells and the emitters.
    struct State {
        MoverState movers;
        std::vector<physics::SharedReadback> colliders;
        std::vector<physics::SharedReadback> readbacks;  ///< Still to be taken, the oldest first.
    };

    /// All must outlive this. `streamer` is null for a bounded world.
    Ticker(WorldStore& world, Automaton& automaton, SmoothStore& smooth, Physics& physics, Timeline& timeline,
           stream::Streamer* streamer);
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;
    ~Ticker() override;

    Ticket<> step(uint64_t ticks) override;
    Ticket<bool> step_until_rest(uint64_t limit) override;
    Ticket<Activity> activity() override;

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

private:
    Ticket<Queued<>> run(Turn& turn, uint64_t ticks);
    Ticket<Queued<bool>> run_until_rest(Turn& turn, uint64_t limit);
    Ticket<bool> is_at_rest(Turn& turn);
    /// One tick in which there is something for physics to do. Gives the ticket of its cells.
    Ticket<Queued<>> tick(Turn& turn);
    /// Reads at once the tiles that the next tick needs and that no readback has brought, as around a new
    /// body.
    Ticket<> read_missing_tiles(Turn& turn);
    Ticket<> run_free_player(Turn& turn);
    void steer_window(Turn& turn);
    void forget_terrain();

    WorldStore& world_;
    Automaton& automaton_;
    Physics& physics_;
    physics::PhysicsFront& front_;
    Timeline& timeline_;
    stream::Streamer* streamer_;
    physics::TerrainReader reader_;
    std::deque<Ticket<physics::SharedReadback>> readbacks_;
    std::optional<Ticket<physics::SharedReadback>> camera_readback_;
    std::optional<Vec3> followed_;
    grass::Trail trail_;
};

}  // namespace scree
