#pragma once

#include <map>

#include "physics/character/surroundings.h"
#include "physics/commands.h"
#include "physics/rigid/dynamics.h"

namespace scree::physics {

/// How the parts of a broken body fly apart: away from an axis through its center of mass, each as fast as it
/// is far from that. So they gain no momentum in all.
struct Burst {
    Vec3 axis;         ///< Of length 1.
    double speed = 0;  ///< At the body's rim.
};

/// The ids of pieces start here, and those of a game's bodies stay below.
inline constexpr BodyId kFirstPieceId = uint64_t{1} << 62;

/// The map from a model's coordinates to the world's, and back.
struct ModelTransform {
    Vec3 position;  ///< Where `pivot` lands.
    Rotation rotation;
    Vec3 pivot;

    [[nodiscard]] Vec3 to_world(Vec3 point) const { return position + rotation * (point - pivot); }
    [[nodiscard]] Vec3 to_model(Vec3 point) const { return pivot + rotation.inverse() * (point - position); }
};

/// The rigid bodies and their joints. All that lasts is in the MoverState; this adds what follows from it.
/// A call that names an id which is gone does nothing, unless it gives a Result.
class Bodies {
public:
    /// All three must outlive this.
    Bodies(MoverState& state, const Colliders& colliders, const MaterialTable& materials)
        : state_(state), materials_(materials), dynamics_(state, frames_, colliders, materials) {}

    /// Whether the body is valid. Each must pass this before any other call sees it.
    Result<> check(const Body& body);
    /// Replaces the whole state. Fails, and changes nothing, if it is not valid.
    Result<> restore(MoverState state);

    // Changes, between ticks.

    void add(Body body);
    /// Adds a body that has broken off the world, just where it is, and gives it an id. While the colliders
    /// still show the cells that it was, it waits for them to go.
    Result<BodyId> add_piece(Body body);
    /// Replaces a body by parts in the coordinates of its model, which stay where their cells were, and go on
    /// with its motion. The first keeps the id and the place in the list, and the others are pieces. A joint
    /// goes with the part nearest to its anchor. With no parts the body is removed. One part that fills the
    /// same cells wakes nothing. Gives the parts' ids; if it fails, nothing has changed.
    Result<std::vector<BodyId>> replace_model(BodyId id,
                                              const std::vector<std::shared_ptr<const Model>>& parts,
                                              const Burst& burst = {});
    void remove(BodyId id);
    void apply(const SetBody& command);
    void apply(const PushBody& command);
    void add(const Joint& joint);
    void apply(const SetMotor& command);
    void remove_joint(JointId id);
    /// Wakes the bodies that may touch these cells.
    void wake(const Box& cells);
    /// Wakes those that have a cell in this box.
    void wake_overlapping(const Aabb& box);
    /// Pushes bodies away from an explosion, by the area that they show it.
    void blast(Vec3 center, double radius);
    /// A character has walked into a body, and lost `velocity` by that.
    void bump(BodyId id, Vec3 point, Vec3 velocity);
    /// A character stands at `point` of a body in the next tick. Only what floats or hangs feels that.
    void weigh_down(int32_t index, Vec3 point, bool character_moved);

    void tick(const Box& world, bool endless, std::span<CharacterProxy> characters) {
        dynamics_.tick(world, endless, characters);
    }
    [[nodiscard]] const std::vector<Impact>& impacts() const { return dynamics_.impacts(); }
    /// It changes the speed, never the result.
    void set_threads(size_t count) { dynamics_.set_threads(count); }

    // Queries.

    [[nodiscard]] bool at_rest() const;
    /// kNoBody if there is none.
    [[nodiscard]] int32_t index_of(BodyId id) const;
    /// Adds the cells that the next `ticks` need. A sleeper needs none, unless it is wet, a fast body is
    /// about to strike it, or `with_sleepers` is set.
    void add_needs(int ticks, const Box& world, bool with_sleepers, std::vector<Box>& boxes) const;
    void add_faces(const Aabb& extent, bool only_sleepers, Surroundings& around) const;
    void add_footprints(std::vector<Sphere>& prints) const;
    [[nodiscard]] bool is_asleep(int32_t index) const { return state_.bodies[index].asleep; }
    [[nodiscard]] const BodyFrame& frame(size_t index) const { return frames_[index]; }
    /// The box around the body with this index.
    [[nodiscard]] const Aabb& bounds(int32_t index) const { return frames_[index].bounds; }
    /// Of the point of that body which is at `point`.
    [[nodiscard]] Vec3 velocity_at(int32_t index, Vec3 point) const;
    /// Whether the box around any body touches this one.
    [[nodiscard]] bool any_near(const Aabb& box) const {
        return std::ranges::any_of(frames_,
                                   [&](const BodyFrame& frame) { return box.touches(frame.bounds); });
    }

    // These take any body that has passed check().

    [[nodiscard]] PosedModel posed(const Body& body) const;
    [[nodiscard]] ModelTransform world_from_model(const Body& body) const {
        return {body.position, body.rotation, shape_of(body)->tight.center()};
    }
    [[nodiscard]] ModelTransform world_from_model(size_t index) const {
        return {state_.bodies[index].position, state_.bodies[index].rotation,
                frames_[index].shape->tight.center()};
    }
    [[nodiscard]] BodyFrame frame_of(const Body& body) const { return {body, shape_of(body)}; }

private:
    using SharedShape = std::shared_ptr<const BodyShape>;

    [[nodiscard]] const SharedShape& shape_of(const Body& body) const {
        return shapes_.find(body.model)->second;
    }
    Result<> learn_shapes(std::span<const std::shared_ptr<const Model>> models, const BodyShape* similar);
    void append(BodyState body);
    /// Wakes a body, and whatever may touch it.
    void wake_around(int32_t index);
    void wake_joined(const JointState& joint);
    /// Shifts the anchors and contacts of a body whose parts have these indices.
    void hand_down_joints(const BodyState& old, const BodyShape& old_shape, std::span<const int32_t> parts);
    void shift_contacts(int32_t index, Vec3f by);

    MoverState& state_;
    const MaterialTable& materials_;
    /// A shape lasts as long as its model, which a checkpoint may hold after its last body has gone.
    std::map<std::weak_ptr<const Model>, SharedShape, std::owner_less<>> shapes_;
    uint64_t shapes_learned_ = 0;
    std::vector<BodyFrame> frames_;  ///< For each body.
    Dynamics dynamics_;
};

/// What these commands do to the body itself. `frame` is that of the body before.
void apply(const SetBody& command, Body& body);
void apply(const PushBody& command, const BodyFrame& frame, Body& body);

/// Whether the ball inside one of a body's cells touches the shape.
[[nodiscard]] bool overlaps(const BodyFrame& body, const Aabb& box);
[[nodiscard]] bool overlaps(const BodyFrame& body, const Sphere& sphere);

/// The change of velocity that an explosion gives a loose thing as large and heavy as a person.
[[nodiscard]] Vec3 blast_kick(Vec3 center, double radius, Vec3 point);

}  // namespace scree::physics
