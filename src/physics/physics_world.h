#pragma once

#include "physics/commands.h"
#include "physics/herd.h"
#include "physics/rigid/bodies.h"

namespace scree::physics {

/// The player, bodies and animals, as of the last tick. It never touches the GPU: its state follows from its
/// commands and from the readbacks that it is given.
class PhysicsWorld {
public:
    /// `world` must outlive this.
    explicit PhysicsWorld(const WorldDesc& world) : world_(world), bounds_(world.bounds) {}
    PhysicsWorld(const PhysicsWorld&) = delete;
    PhysicsWorld& operator=(const PhysicsWorld&) = delete;
    ~PhysicsWorld() = default;

    [[nodiscard]] const MoverState& state() const { return state_; }
    /// Fails, and changes nothing, if a body is not valid.
    Result<> restore(MoverState state);
    /// A body that it adds must have passed Bodies::check.
    void apply(const Command& command);
    /// For an endless world: where its window is at the next tick.
    void set_window(const Box& window) { bounds_ = window; }

    [[nodiscard]] bool idle() const {
        return !state_.player && state_.bodies.empty() && state_.animals.empty() && state_.wildlife == 0;
    }
    /// Whether the last tick left the player where it was, and every body sleeps.
    [[nodiscard]] bool at_rest() const;

    /// The tiles that the next `ticks` may touch.
    [[nodiscard]] std::vector<Int3> tiles_needed(int ticks) const;
    /// The rays that this tick's readback is to cast. Call it once a tick.
    [[nodiscard]] std::vector<Ray> next_rays() { return herd_.scouts(); }
    /// Replaces the colliders, wakes the bodies near what has changed, and lets wild animals come.
    void take(const SharedReadback& readback);
    [[nodiscard]] Colliders& colliders() { return colliders_; }
    [[nodiscard]] const Colliders& colliders() const { return colliders_; }

    void tick();
    /// One attempt to move a buried player out of rock, with no tick. False if there is nothing more to do.
    bool free_player();

    [[nodiscard]] Bodies& bodies() { return bodies_; }
    [[nodiscard]] const Herd& herd() const { return herd_; }

private:
    void move_player(PlayerState& player);
    [[nodiscard]] bool can_move(const Player& player) const;
    [[nodiscard]] Surroundings surroundings(const Player& player) const;

    const WorldDesc& world_;
    Box bounds_;
    MoverState state_;
    Colliders colliders_;
    Bodies bodies_{state_.bodies, colliders_, world_.materials};
    Herd herd_{state_, colliders_, bounds_, world_.seed};
};

}  // namespace scree::physics
