// What a game can tell physics. Each is plain data, and takes effect between two ticks.
#pragma once

#include <variant>

#include "core/mover_state.h"

namespace scree::physics {

/// Sets the fields in which `after` differs from `before`, which is what the game last saw. So turning the
/// player's head does not undo the steps that it has taken since.
struct SetPlayer {
    std::optional<Player> before;
    std::optional<Player> after;
};
/// The same for the animal with that id. It is added if there is no `before`, and removed if there is no
/// `after`.
struct SetAnimal {
    std::optional<Animal> before;
    std::optional<Animal> after;
};
struct Steer {
    std::optional<Steering> steering;
};
struct SetWildlife {
    int count = 0;
};
struct AddBody {
    Body body;
};
struct RemoveBody {
    BodyId id = 0;
};
struct SetBody {
    BodyId id = 0;
    BodyChange change;

    /// Whether it changes more than the body's look.
    [[nodiscard]] bool moves() const {
        return change.position || change.rotation || change.velocity || change.spin || change.density ||
               change.kinematic.has_value();
    }
};
/// A force and a torque for the next tick, or else impulses.
struct PushBody {
    BodyId id = 0;
    Vec3 linear;
    Vec3 angular;
    std::optional<Vec3> point;  ///< Where `linear` acts, if not at the center of mass.
    bool is_impulse = false;
};
struct AddJoint {
    Joint joint;
};
struct SetMotor {
    JointId id = 0;
    std::optional<double> speed;
    double force = 0;
};
struct RemoveJoint {
    JointId id = 0;
};

using Command = std::variant<SetPlayer, SetAnimal, Steer, SetWildlife, AddBody, RemoveBody, SetBody, PushBody,
                             AddJoint, SetMotor, RemoveJoint>;

void apply(const SetPlayer& command, std::optional<PlayerState>& player);
void apply(const SetAnimal& command, std::vector<AnimalState>& animals);

}  // namespace scree::physics
