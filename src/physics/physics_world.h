#pragma once

#include "physics/character/locomotion.h"
#include "physics/commands.h"
#include "physics/herd.h"
#include "physics/rigid/bodies.h"

namespace scree::physics {

/// The characters and bodies, as of the last tick. It never touches the GPU: its state follows from its
/// commands and from the readbacks that it is given.
class PhysicsWorld {
public:
    /// `world` must outlive this.
    explicit PhysicsWorld(const WorldDesc& world) : world_(world), bounds_(world.bounds) {}
    PhysicsWorld(const PhysicsWorld&) = delete;
    PhysicsWorld& operator=(const PhysicsWorld&) = delete;
    ~PhysicsWorld() = default;

    [[nodiscard]] const MoverState& state() const { return state_; }
    /// Fails, and changes nothing, if a character, a body, a joint or a contact is not valid.
    Result<> restore(MoverState state);
    /// A body that it adds must have passed Bodies::check.
    void apply(const Command& command);
    /// For an endless world: where its window is at the next tick.
    void set_window(const Box& window) { bounds_ = window; }

    [[nodiscard]] bool idle() const {
        return !state_.player && state_.bodies.empty() && state_.animals.empty() &&
               state_.characters.empty() && state_.wildlife == 0;
    }
    /// See Physics::at_rest.
    [[nodiscard]] bool at_rest() const;

    /// The tiles that the next `ticks` may touch.
    [[nodiscard]] std::vector<Int3> tiles_needed(int ticks) const;
    /// The rays that this tick's readback is to cast. Call it once a tick.
    [[nodiscard]] std::vector<Ray> next_rays() { return herd_.scouts(); }
    /// Replaces the colliders, wakes the bodies near what has changed, and lets wild animals come.
    void take(const SharedReadback& readback);
    [[nodiscard]] Colliders& colliders() { return colliders_; }
    [[nodiscard]] const Colliders& colliders() const { return colliders_; }

    /// Wakes the bodies near cells in which solids, powder, liquid or smooth terrain have changed.
    void wake(const Box& cells) { bodies_.wake(cells); }
    /// While this is set, as it is at first, sleepers' tiles are read too, and a change in those wakes them.
    /// Without it, dry sleepers cost no tiles, and only wake() tells them of changes.
    void watch_sleepers(bool watches) { watches_sleepers_ = watches; }
    /// See Bodies::add_piece.
    Result<BodyId> add_piece(Body body) { return bodies_.add_piece(std::move(body)); }
    /// See Bodies::replace_model.
    Result<std::vector<BodyId>> replace_model(BodyId id,
                                              const std::vector<std::shared_ptr<const Model>>& parts,
                                              const Burst& burst = {}) {
        return bodies_.replace_model(id, parts, burst);
    }
    /// Throws the bodies and characters that are within twice the radius.
    void blast(Vec3 center, double radius);

    void tick();
    /// The hardest impact of each body in the last tick, in the order of the bodies. They are not part of the
    /// state, so they must be used before it is saved.
    [[nodiscard]] const std::vector<Impact>& impacts() const { return bodies_.impacts(); }
    /// One attempt to move a buried player out of rock, with no tick. False if there is nothing more to do.
    bool free_player();

    [[nodiscard]] Bodies& bodies() { return bodies_; }
    [[nodiscard]] const Bodies& bodies() const { return bodies_; }
    [[nodiscard]] const Herd& herd() const { return herd_; }
    [[nodiscard]] const Locomotion& locomotion() const { return locomotion_; }
    /// For the navigator, which gives them their paths.
    [[nodiscard]] std::vector<CharacterState>& characters() { return state_.characters; }
    [[nodiscard]] SearchProgress& search() { return state_.search; }

private:
    /// In the order of for_each_cylinder.
    [[nodiscard]] std::vector<Walker> walkers();

    const WorldDesc& world_;
    Box bounds_;
    bool watches_sleepers_ = true;
    MoverState state_;
    Colliders colliders_;
    Bodies bodies_{state_, colliders_, world_.materials};
    Herd herd_{state_, colliders_, bounds_, world_.seed};
    Locomotion locomotion_{colliders_, bodies_, bounds_};
};

}  // namespace scree::physics
