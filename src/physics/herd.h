#pragma once

#include "core/mover_state.h"
#include "physics/character/character_controller.h"

namespace scree::physics {

/// The ids of wild animals start here, and those of a game's stay below.
inline constexpr uint64_t kFirstWildId = uint64_t{1} << 62;

[[nodiscard]] const CharacterDesc& animal_desc();
inline Walker walker_of(AnimalState& animal) {
    return {animal_desc(), animal.position, animal.velocity, animal.footing, animal.walk};
}

/// Decides where the animals go. They look ahead by the solid bits alone, and pass through the player.
class Herd {
public:
    /// The first three must outlive this.
    Herd(MoverState& state, const Colliders& colliders, const Box& bounds, uint64_t seed)
        : state_(state), colliders_(colliders), bounds_(bounds), seed_(seed) {}

    void add_needs(int ticks, std::vector<Box>& boxes) const;
    /// While there are too few wild animals: now and then, rays onto one patch of land, well away from the
    /// middle of the world.
    [[nodiscard]] std::vector<Ray> scouts();
    /// Lets wild animals come onto the grass that those rays have found.
    void welcome(std::span<const Int3> meadows);
    /// Lets wild ones go that are outside the world, and appends what each of the rest wants to do.
    void add_intents(std::vector<Intent>& intents);
    void add_models(std::vector<PosedModel>& models) const;
    void add_footprints(std::vector<Sphere>& prints) const;

private:
    /// The level on which an animal could stand near `feet`: none at a wall, a drop or a liquid.
    [[nodiscard]] std::optional<double> footing(Vec3 feet) const;
    [[nodiscard]] bool is_open(const Animal& animal, double heading) const;
    void decide(AnimalState& animal) const;
    Intent steer(AnimalState& animal) const;

    MoverState& state_;
    const Colliders& colliders_;
    const Box& bounds_;
    uint64_t seed_;
};

}  // namespace scree::physics
