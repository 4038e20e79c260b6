#pragma once

#include "physics/character/character_controller.h"
#include "physics/rigid/bodies.h"

namespace scree::physics {

/// Runs the controller for all who walk, and lets them meet the bodies. It keeps nothing that a later tick
/// reads.
class Locomotion {
public:
    /// What one of them did in the last tick.
    struct Move {
        bool made = false;  ///< It was not buried, and knew the terrain around it.
        Vec3 start;
        Vec3 own;                ///< Its velocity, without that of what carries it.
        int32_t left = kNoBody;  ///< The bodies that it stood on, before and after.
        int32_t support = kNoBody;
        ModelTransform support_pose;  ///< Before the bodies moved.
        std::vector<Push> pushes;
        double splash = 0;  ///< The speed at which it fell into a liquid, or 0.
    };

    /// All must outlive this.
    Locomotion(const Colliders& colliders, Bodies& bodies, const Box& bounds)
        : colliders_(colliders), bodies_(bodies), bounds_(bounds) {}

    /// Makes their own moves, and gives a proxy for each, for the tick of the bodies. The player must be
    /// last.
    std::span<CharacterProxy> move(std::span<const Walker> walkers, std::span<const Intent> intents,
                                   bool has_player);
    /// After that tick, moves them with the bodies that they stand on, and away from those that struck them.
    /// Gives how far each was turned.
    std::vector<double> carry(std::span<const Walker> walkers);
    /// One attempt to move one that is buried out of rock. False if there is nothing more to do.
    [[nodiscard]] bool free_from_rock(const Walker& walker) const;

    [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
    [[nodiscard]] const std::vector<CharacterProxy>& proxies() const { return proxies_; }

private:
    [[nodiscard]] bool can_move(const Walker& walker) const;
    /// free_from_rock, with surroundings that nothing has been added to.
    [[nodiscard]] bool leave_rock(const Walker& walker, const Surroundings& terrain) const;
    [[nodiscard]] Surroundings surroundings(const Walker& walker, const Aabb& reach,
                                            bool only_sleepers) const;
    /// It changes nothing but the walker.
    [[nodiscard]] Move move_one(const Walker& walker, const Intent& intent) const;
    void touch_bodies(const Walker& walker, const Move& move);
    [[nodiscard]] Vec3 velocity_of(int32_t support, const Walker& walker) const;

    const Colliders& colliders_;
    Bodies& bodies_;
    const Box& bounds_;
    std::vector<Move> moves_;
    std::vector<CharacterProxy> proxies_;
};

}  // namespace scree::physics
