#pragma once

#include <map>

#include "physics/character/character_controller.h"
#include "physics/depenetration.h"
#include "physics/rigid/dynamics.h"

namespace scree::physics {

/// The rigid bodies. One whose surroundings are not known yet waits for them.
class Bodies {
public:
    /// `colliders` must outlive this.
    explicit Bodies(const Colliders& colliders) : colliders_(colliders) {}

    /// Keeps the body's id, if it has one.
    Result<BodyId> add(Body body, const MaterialTable& materials);
    Result<> remove(BodyId id);
    [[nodiscard]] std::vector<Body> list() const;
    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] bool at_rest() const;

    /// Adds the cells that the next `ticks` need.
    void add_needs(int ticks, const Box& world, std::vector<Box>& boxes) const;
    void wake_near(const Box& cells);
    void add_faces(const Aabb& extent, Surroundings& around) const;
    void add_models(std::vector<PosedModel>& models) const;
    void add_footprints(std::vector<Sphere>& prints) const;
    void push(const Push& push);
    void tick(const Box& world, bool endless);

private:
    struct Item {
        Body body;
        const BodyShape* shape = nullptr;
        Depenetration depenetration;
        bool fresh = true;     ///< It has yet to be checked for rock.
        bool outside = false;  ///< Of an endless world's window.

        [[nodiscard]] Vec3 mass_center() const { return body.position + body.rotation * shape->to_mass; }
        [[nodiscard]] Aabb extent() const;
        [[nodiscard]] Aabb reach(int ticks) const;
    };

    [[nodiscard]] bool is_buried(const Item& item) const;
    /// Whether it can take part in this tick.
    bool make_ready(Item& item, const Box& world, bool endless);
    void buoy(const Item& item);

    const Colliders& colliders_;
    std::map<std::shared_ptr<const Model>, BodyShape> shapes_;
    std::vector<Item> items_;
    std::unique_ptr<Dynamics> dynamics_;
    BodyId last_id_ = 0;
};

}  // namespace scree::physics
