#pragma once

#include "physics/terrain/colliders.h"

namespace scree::physics {

/// The animals. They feel the ground by its solid bits alone, and pass through the player and bodies.
class Herd {
public:
    /// Both must outlive this.
    Herd(WorldStore& store, const Colliders& colliders) : store_(store), colliders_(colliders) {}

    [[nodiscard]] std::vector<Animal>& animals() { return animals_; }
    [[nodiscard]] int& wildlife() { return wildlife_; }
    [[nodiscard]] bool idle() const { return animals_.empty() && wildlife_ == 0; }

    void add_needs(int ticks, std::vector<Box>& boxes) const;
    /// Lets wild animals come and go.
    Result<> collect(bool wait);
    void tick(std::optional<Vec3> player);
    void add_models(std::vector<PosedModel>& models) const;
    void add_footprints(std::vector<Sphere>& prints) const;

private:
    /// The level on which an animal could stand near `feet`: none at a wall, a drop or a liquid.
    [[nodiscard]] std::optional<double> footing(Vec3 feet) const;
    [[nodiscard]] bool is_open(const Animal& animal, double heading) const;
    void decide(Animal& animal, std::optional<Vec3> player) const;
    void move(Animal& animal) const;
    [[nodiscard]] std::vector<Ray> scouts();

    WorldStore& store_;
    const Colliders& colliders_;
    std::vector<Animal> animals_;
    int wildlife_ = 0;
    uint64_t searches_ = 0;
    int ticks_to_search_ = 0;
    std::optional<Ticket<std::vector<std::optional<Hit>>>> search_;
};

}  // namespace scree::physics
