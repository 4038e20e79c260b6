#pragma once

#include <deque>

#include "physics/rigid/collision/manifold.h"
#include "physics/rigid/solver/contact_solver.h"
#include "physics/terrain/colliders.h"

namespace scree::physics {

/// A character that has made its own move of this tick, as bodies meet it.
struct CharacterProxy {
    Vec3 feet;      ///< After its move.
    Vec3 velocity;  ///< Of that move.
    double radius = kPlayerRadius;
    double height = kPlayerHeight;
    double step = kStepHeight;
    bool grounded = false;
    int32_t support = kNoBody;  ///< The body that it stands on, which does not hit it.

    // The results.
    Vec3 shove;  ///< How much farther bodies have moved it.
    Vec3 kick;   ///< What they have added to its velocity.
    /// The hardest blow that it could not give way to, as the body's velocity toward it, and its impulse.
    Vec3 crush;
    double crush_impulse = 0;
};

inline constexpr double kPlayerKilograms = 70;
/// That of the player, in proportion to its volume.
[[nodiscard]] double mass_of(const CharacterProxy& character);

/// Lets characters take part in a tick as bodies that cannot turn. Nothing of this lasts to the next tick.
class CharacterContacts {
public:
    /// Gives each a slot of the solver. Both must outlive this.
    CharacterContacts(std::span<CharacterProxy> characters, std::vector<SolverBody>& slots);

    /// Finds where characters touch a moving body, which stays within `reach`.
    void collide(int32_t index, const BodyFrame& body, const Aabb& reach, const Colliders& colliders);
    /// Appends what has been found. This must outlive the solver's use of them.
    void add_constraints(std::vector<ContactConstraint>& constraints);
    /// Sets the characters' results. `constraints` are those of add_constraints, once solved.
    void finish(std::span<const ContactConstraint> constraints);

private:
    /// A contact in which the terrain holds the character.
    struct Pin {
        size_t constraint;
        uint32_t character;
        Vec3 push;  ///< A unit vector.
    };

    std::span<CharacterProxy> characters_;
    std::vector<SolverBody>& slots_;
    uint32_t first_slot_;
    std::vector<Aabb> reaches_;
    std::deque<BodyFrame> frames_;
    std::deque<ContactPair> pairs_;
    std::vector<ContactConstraint> constraints_;
    std::vector<Pin> pins_;
    ManifoldBuilder builder_;
};

/// The box that a character fills.
[[nodiscard]] Aabb extent_of(const CharacterProxy& character);

}  // namespace scree::physics
