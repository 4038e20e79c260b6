#pragma once

#include "core/mover_state.h"
#include "physics/rigid/bodies.h"

namespace scree::physics {

/// The ids of wild animals start here, and those of a game's stay below.
inline constexpr uint64_t kFirstWildId = uint64_t{1} << 62;

/// Moves the animals. They feel the ground by its solid bits alone, and pass through the player.
class Herd {
public:
    /// The first four must outlive this.
    Herd(MoverState& state, const Colliders& colliders, const Bodies& bodies, const Box& bounds,
         uint64_t seed)
        : state_(state), colliders_(colliders), bodies_(bodies), bounds_(bounds), seed_(seed) {}

    void add_needs(int ticks, std::vector<Box>& boxes) const;
    /// While there are too few wild animals: now and then, rays onto one patch of land, well away from the
    /// middle of the world.
    [[nodiscard]] std::vector<Ray> scouts();
    /// Lets wild animals come onto the grass that those rays have found.
    void welcome(std::span<const Int3> meadows);
    /// Appends a proxy for each animal, after its move.
    void tick(std::vector<CharacterProxy>& proxies);
    /// Takes what bodies have done to those proxies.
    void take_blows(std::span<const CharacterProxy> proxies);
    void blast(Vec3 center, double radius);
    void add_models(std::vector<PosedModel>& models) const;
    void add_footprints(std::vector<Sphere>& prints) const;

private:
    /// The level on which an animal could stand near `feet`: none at a wall, a drop or a liquid.
    [[nodiscard]] std::optional<double> footing(Vec3 feet) const;
    [[nodiscard]] bool is_open(const Animal& animal, double heading) const;
    void decide(AnimalState& animal) const;
    void move(AnimalState& animal) const;
    /// Moves a thrown animal until the terrain stops it, and takes the speed that goes into that.
    void slide(AnimalState& animal, Vec3 by) const;
    void fly(AnimalState& animal) const;

    MoverState& state_;
    const Colliders& colliders_;
    const Bodies& bodies_;
    const Box& bounds_;
    uint64_t seed_;
};

}  // namespace scree::physics
