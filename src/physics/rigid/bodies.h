#pragma once

#include <map>

#include "physics/character/character_controller.h"
#include "physics/rigid/dynamics.h"

namespace scree::physics {

/// Moves the rigid bodies. All their state is in the list that it is given.
class Bodies {
public:
    /// All three must outlive this.
    Bodies(std::vector<BodyState>& bodies, const Colliders& colliders, const MaterialTable& materials)
        : bodies_(bodies), colliders_(colliders), materials_(materials) {}

    /// Whether the body is valid. Each must pass this before any other call sees it.
    Result<> check(const Body& body);
    void add(Body body);
    void remove(BodyId id);
    [[nodiscard]] bool at_rest() const;

    /// Adds the cells that the next `ticks` need.
    void add_needs(int ticks, const Box& world, std::vector<Box>& boxes) const;
    void wake_near(const Box& cells);
    void add_faces(const Aabb& extent, Surroundings& around) const;
    [[nodiscard]] PosedModel posed(const Body& body) const;
    void add_footprints(std::vector<Sphere>& prints) const;
    /// For the next tick.
    void push(const Push& push) { pushes_.push_back(push); }
    void tick(const Box& world, bool endless);

private:
    /// What a model is to physics.
    struct Form {
        BodyShape shape;
        std::shared_ptr<CollisionShape> collision;  ///< Made when it is first simulated.
    };

    [[nodiscard]] const BodyShape& shape_of(const Body& body) const {
        return forms_.find(body.model)->second.shape;
    }
    [[nodiscard]] Vec3 mass_center(const Body& body) const {
        return body.position + body.rotation * shape_of(body).to_mass;
    }
    [[nodiscard]] Aabb bounds_of(const Body& body) const;
    [[nodiscard]] Aabb swept_bounds(const Body& body, int ticks) const;
    [[nodiscard]] bool is_buried(const BodyState& body) const;
    /// Whether it can take part in this tick.
    bool make_ready(BodyState& body, const Box& world, bool endless) const;
    [[nodiscard]] DynamicBody dynamic_body(BodyState& body);

    std::vector<BodyState>& bodies_;
    const Colliders& colliders_;
    const MaterialTable& materials_;
    /// A form lasts as long as its model, which a checkpoint may hold after its last body has gone.
    std::map<std::weak_ptr<const Model>, Form, std::owner_less<>> forms_;
    std::vector<Push> pushes_;
    Dynamics dynamics_;
};

}  // namespace scree::physics
