#pragma once

#include "physics/herd.h"
#include "physics/rigid/bodies.h"

namespace scree::physics {

/// What is behind Physics, with the calls by which an engine moves it on.
class PhysicsWorld {
public:
    explicit PhysicsWorld(const std::shared_ptr<WorldStore>& store) : store_(store), colliders_(store) {}

    [[nodiscard]] bool idle() const { return !player_ && bodies_.empty() && herd_.idle(); }
    [[nodiscard]] Colliders& colliders() { return colliders_; }

    /// Asks for the terrain that the next `ticks` need. Never waits.
    void request(int ticks);
    /// Takes in what was asked for.
    Result<> collect(bool wait);
    void tick();
    /// Adds a body as it was saved, even if it does not fit the world.
    Result<BodyId> restore_body(const Body& body);
    /// Moves the player out of rock, with no tick. Waits for the GPU.
    Result<> free_player();

private:
    friend class scree::Physics;

    void move_player(Player& player);
    [[nodiscard]] Surroundings surroundings(const Player& player) const;

    std::shared_ptr<WorldStore> store_;
    Colliders colliders_;
    Bodies bodies_{colliders_};
    Herd herd_{*store_, colliders_};
    std::optional<Player> player_;
    std::optional<Steering> steering_;
    Depenetration depenetration_;
    std::optional<Vec3> rested_at_;  ///< Where the last tick found the player and left it.
};

}  // namespace scree::physics
