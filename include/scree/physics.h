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

struct CharacterHit {
    CharacterId id = 0;
    double distance = 0;  ///< In cells, from the ray's origin.
    Vec3 normal;
};

/// An engine's player, characters, rigid bodies and animals, which its ticks move. A change takes effect
/// after the ticks that have been queued before it, and shows here at once.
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
    /// Its joints go with it.
    Result<> remove_body(BodyId id);
    /// In the order in which they were added.
    [[nodiscard]] std::vector<Body> bodies() const;

    // A call that fails changes nothing. Each fails for an id that is gone, or a number that is not finite.

    [[nodiscard]] Result<Body> body(BodyId id) const;
    /// In kg.
    [[nodiscard]] Result<double> mass(BodyId id) const;
    /// A new position or rotation is a jump, which pushes nothing on its way.
    Result<> set_body(BodyId id, const BodyChange& change);
    /// It acts through the next tick, at a point of the world or else the center of mass. It is in kg and
    /// cells a second, each second: 1 kg weighs 78.48. A kinematic body ignores this and the next three.
    Result<> add_force(BodyId id, Vec3 force, const std::optional<Vec3>& point = {});
    Result<> add_torque(BodyId id, Vec3 torque);
    /// It changes the velocity at once. It is in kg and cells a second.
    Result<> add_impulse(BodyId id, Vec3 impulse, const std::optional<Vec3>& point = {});
    Result<> add_angular_impulse(BodyId id, Vec3 impulse);

    /// The bodies that have a cell in the shape, in the order of bodies(). One that only rests on it has not.
    [[nodiscard]] std::vector<BodyId> overlapping(const Box& box) const;
    [[nodiscard]] std::vector<BodyId> overlapping(const Sphere& sphere) const;

    /// It is anchored to the bodies as they lie once the queued ticks have run.
    Result<JointId> add_joint(const Joint& joint);
    /// Sets Joint::motor and Joint::motor_force.
    Result<> set_motor(JointId id, const std::optional<double>& speed, double force = 0);
    Result<> remove_joint(JointId id);
    /// In the order in which they were added, without those that have broken.
    [[nodiscard]] std::vector<Joint> joints() const;

    Result<CharacterId> add_character(const Character& character);
    Result<> set_character(CharacterId id, const CharacterChange& change);
    Result<> remove_character(CharacterId id);
    /// In the order in which they were added.
    [[nodiscard]] std::vector<Character> characters() const;
    [[nodiscard]] Result<Character> character(CharacterId id) const;
    /// The nearest cylinder of a character, an animal or the player, but for one that the ray starts in.
    /// Cells do not stop it.
    [[nodiscard]] std::optional<CharacterHit> cast(const Ray& ray) const;

    /// They may be added, changed and removed between ticks.
    [[nodiscard]] std::vector<Animal>& animals();
    /// While there are fewer animals than this, wild ones come onto the world's grass.
    [[nodiscard]] int& wildlife();

    /// The bodies, the characters, the animals, and the player's figure unless its camera is inside it, for
    /// Shot::models.
    [[nodiscard]] std::vector<PosedModel> models() const;
    /// Where each of them presses down, as a point under it and a radius.
    [[nodiscard]] std::vector<Sphere> footprints() const;
    /// Whether the last tick left the player and the characters where they were, none has a way to go, and
    /// every body sleeps.
    [[nodiscard]] bool at_rest() const;

private:
    friend struct Access;
    explicit Physics(std::unique_ptr<physics::PhysicsFront> impl);
    std::unique_ptr<physics::PhysicsFront> impl_;
};

}  // namespace scree
