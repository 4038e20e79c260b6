// Module: physics
#pragma once

#include <scree/movers.h>
#include <scree/view.h>
#include <scree/world.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace scree {

namespace physics {
class PhysicsFront;
}

/// Counterclockwise, seen from outside.
using Triangle = std::array<Vec3, 3>;

/// The surface of the solid cells and settled powder in one cube of 16 x 16 x 16 cells.
struct Collider {
    Box box;
    uint64_t hash = 0;  ///< Changes when the triangles do.
    std::vector<Triangle> triangles;
};

/// For a game with a physics engine of its own: the colliders that touch `box`, as Physics uses them. The
/// world's sides and floor are solid. At most kMaxColliderCells at once.
[[nodiscard]] Ticket<std::vector<Collider>> read_colliders(World& world, const Box& box);
inline constexpr uint64_t kMaxColliderCells = uint64_t{1} << 25;

/// An engine's player, rigid bodies and animals, which its ticks move. A change takes effect after the ticks
/// that have been queued before it, and shows here at once.
class Physics {
public:
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;
    ~Physics();

    /// None until it is given one: `physics.player() = Player{.position = ...}`.
    [[nodiscard]] std::optional<Player>& player();
    [[nodiscard]] const std::optional<Player>& player() const;
    /// Holds until the next call. With none, the player follows its route.
    void steer(const std::optional<Steering>& steering);
    /// The view from the player's eyes, or from behind it and clear of walls if its view is third person.
    /// There must be a player.
    [[nodiscard]] Camera camera() const;

    /// A body that starts in rock moves to the nearest free place. One that is larger than the world is
    /// refused.
    Result<BodyId> add_body(const Body& body);
    Result<> remove_body(BodyId id);
    /// In the order in which they were added.
    [[nodiscard]] std::vector<Body> bodies() const;

    /// They may be added, changed and removed between ticks.
    [[nodiscard]] std::vector<Animal>& animals();
    /// While there are fewer animals than this, wild ones come onto the world's grass.
    [[nodiscard]] int& wildlife();

    /// The bodies, the animals, and the player's figure unless its camera is inside it, for Shot::models.
    [[nodiscard]] std::vector<PosedModel> models() const;
    /// Where each of them presses down, as a point under it and a radius.
    [[nodiscard]] std::vector<Sphere> footprints() const;
    /// Whether the last tick left the player where it was, and every body sleeps.
    [[nodiscard]] bool at_rest() const;

private:
    friend struct Access;
    explicit Physics(std::unique_ptr<physics::PhysicsFront> impl);
    std::unique_ptr<physics::PhysicsFront> impl_;
};

}  // namespace scree
