#pragma once

#include <deque>

#include "physics/physics_world.h"

namespace scree::physics {

/// What is behind Physics: a game's view of the movers. Ticks may be held back, so the view is the last
/// tick's state with the commands that still wait applied to it. What a game writes into the view becomes
/// commands.
class PhysicsFront {
public:
    /// Runs an action after all the ticks that have been asked for so far.
    using InOrder = std::function<void(std::function<void()>)>;

    /// `world` must outlive this.
    PhysicsFront(const WorldDesc& world, InOrder in_order)
        : desc_(world), world_(world), in_order_(std::move(in_order)) {}

    [[nodiscard]] PhysicsWorld& world() { return world_; }
    /// The terrain around the third-person camera. No tick depends on it.
    [[nodiscard]] Colliders& camera_colliders() { return camera_colliders_; }
    /// The tiles that those should hold. None unless the view is third person.
    [[nodiscard]] std::vector<Int3> camera_tiles() const;

    /// Turns what the game has written since the last call into commands.
    void flush();
    /// Shows the game the state of world(), after a tick or a restore.
    void publish();
    /// Adds a body even if it does not fit the world, and keeps its id if that is free.
    Result<BodyId> restore_body(Body body);
    /// Adds a joint, and keeps its id if that is free.
    Result<JointId> restore_joint(Joint joint);
    /// Adds a character, and keeps its id if that is free.
    Result<CharacterId> restore_character(Character character);
    /// Checks a command from outside as the call that it stands for would, and submits it.
    Result<> obey(const Command& command, Physics& physics);
    /// It is told of each command as that is submitted.
    [[nodiscard]] std::function<void(const Command&)>& listener() { return listener_; }
    /// Replaces the state of world(), and gives an id to each body, joint, character and animal that lacks
    /// one.
    Result<> restore(MoverState state);

private:
    friend class scree::Physics;
    struct View {
        std::optional<Player> player;
        std::vector<Animal> animals;
        int wildlife = 0;
    };

    void submit(Command command);
    void flush_animals(std::vector<Command>& commands);
    Result<> push(const PushBody& command);
    /// For the commands that writing into the view would give.
    Result<> obey_view_change(Command command);
    /// Applies a command that waits to a copy of a body, if it changes that one.
    void preview(const Command& command, Body& body) const;
    [[nodiscard]] std::vector<Body> bodies() const;
    [[nodiscard]] Result<Body> body(BodyId id) const;
    [[nodiscard]] std::vector<Joint> joints() const;
    [[nodiscard]] std::vector<Character> characters() const;
    [[nodiscard]] Result<Character> character(CharacterId id) const;
    template <class Shape>
    [[nodiscard]] std::vector<BodyId> overlapping(const Shape& shape) const;
    /// The player as it is drawn: as the game has set it, in the pose of the last tick.
    [[nodiscard]] PlayerState drawn_player() const;

    const WorldDesc& desc_;
    PhysicsWorld world_;
    InOrder in_order_;
    std::function<void(const Command&)> listener_;
    Colliders camera_colliders_;
    std::deque<Command> waiting_;
    View view_;
    View flushed_;  ///< `view_` without what the game has written since.
    std::optional<Steering> steering_;
    // These never go back, so that an id which an undo took away is not given again.
    uint64_t last_body_id_ = 0;
    uint64_t last_joint_id_ = 0;
    uint64_t last_character_id_ = 0;  ///< Animals share these.
};

}  // namespace scree::physics
