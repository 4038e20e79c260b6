// Module: core
// Each change that a game can make to an engine, as plain data. Equal worlds that are given equal commands
// stay equal. Engine::apply takes them, and replay.h turns them into bytes.
#pragma once

#include <scree/edit.h>
#include <scree/movers.h>
#include <scree/view.h>

#include <optional>
#include <variant>

namespace scree {
namespace command {

// A command that adds something keeps its id if that is free and from 1 to 2^62 - 1, or else is given the
// next.

/// Engine::step, of at most kMaxStepTicks.
struct Advance {
    uint64_t ticks = 1;
};
inline constexpr uint64_t kMaxStepTicks = 1 << 20;

/// Engine::add. With an aim, World::edit_at or World::explode_at.
struct Add {
    Addition what;
    std::optional<Aim> aim;
};
/// SmoothTerrain::add.
struct Sculpt {
    Addition what;
};
struct Soften {
    Sphere sphere;
    double strength = 1;
};
struct AddEmitter {
    Emitter emitter;
};
struct RemoveEmitter {
    EmitterId id = 0;
};
struct SetWind {
    Vec3 wind;
};
struct SetCollapse {
    bool collapses = true;
};
struct Follow {
    Vec3 point;
};
/// Sets Notes::camera. No tick reads that, but a film of a replay does.
struct SetCamera {
    Camera camera;
};
/// Engine::checkpoint, undo or redo.
struct ChangeHistory {
    enum class Action : uint8_t { kCheckpoint, kUndo, kRedo };
    Action action = Action::kCheckpoint;
    bool keeps_player = false;
};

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

struct AddCharacter {
    Character character;
};
struct SetCharacter {
    CharacterId id = 0;
    CharacterChange change;
};
struct RemoveCharacter {
    CharacterId id = 0;
};

/// Those that stand for the calls of Physics.
using ToPhysics =
    std::variant<SetPlayer, SetAnimal, Steer, SetWildlife, AddBody, RemoveBody, SetBody, PushBody, AddJoint,
                 SetMotor, RemoveJoint, AddCharacter, SetCharacter, RemoveCharacter>;

}  // namespace command

using Command =
    std::variant<command::Advance, command::Add, command::Sculpt, command::Soften, command::AddEmitter,
                 command::RemoveEmitter, command::SetWind, command::SetCollapse, command::Follow,
                 command::SetCamera, command::ChangeHistory, command::ToPhysics>;

}  // namespace scree
