// All that ticks keep about characters and bodies. It is plain data, which checkpoints and saves
// hold. A game sees only the parts that movers.h declares.
#pragma once

#include <scree/movers.h>

#include <optional>
#include <vector>

#include "core/contact_state.h"

namespace scree {

/// What the controller keeps of the player, a character or an animal.
struct WalkProgress {
    double heading = 0;     ///< Where its figure faces, measured as `yaw` is.
    double stride = 0;      ///< The phase of its walk cycle, in radians.
    double swing = 0;       ///< How far its limbs swing: 0 at rest, 1 at a walk.
    double lag = 0;         ///< How far its eyes and figure trail above `position` after a step.
    uint32_t stalled = 0;   ///< Ticks for which it has walked or slid, and got nowhere.
    int search_radius = 0;  ///< Above 0 while it is buried, and looks for a free place.
    bool resting = false;   ///< The last tick left it where it was.
    uint32_t rested = 0;    ///< The ticks since one that rests has last felt for the ground.
};
struct PlayerState : Player, WalkProgress {};

struct PathProgress {
    std::vector<PathPoint> path;  ///< The points that are still ahead.
    double arrived_within = 0;    ///< How far it was from its goal when it arrived.
    bool awaits_path = false;     ///< The search that is under way has its present order.
    /// In a checkpoint, what that search has found for it. Empty if there is no way.
    std::vector<PathPoint> next_path;
};
struct CharacterState : Character, WalkProgress, PathProgress {};

/// The timing of the searches that serve all characters.
struct SearchProgress {
    uint32_t due_in = 0;    ///< In a checkpoint, the ticks until the search that is under way is due, or 0.
    uint32_t cooldown = 0;  ///< The ticks until paths are found anew.
};

struct BodyProgress {
    bool fresh = true;     ///< It has yet to be checked for rock.
    bool outside = false;  ///< Of an endless world's window.
    bool wet = false;      ///< Liquid bore some of its weight when it last moved.
    int search_radius = 0;
    uint32_t grace_ticks = 0;    ///< For which a new piece may still find its own cells in the terrain.
    uint32_t bailing_ticks = 0;  ///< See physics/rigid/bailing.h.
    uint32_t still_ticks = 0;    ///< For which it has stayed near the following pose.
    Vec3 still_position;
    Rotation still_rotation;
    int32_t next_in_island = kNoBody;  ///< While it sleeps: the next index in the ring that wakes with it.
    float load = 0;                    ///< The contact impulses that canceled each other in a substep.
    Vec3 force;                        ///< These two act in the next tick.
    Vec3 torque;
};
struct BodyState : Body, BodyProgress {};

/// Ticks read this and never the joint's ids, so that their values do not matter.
struct JointProgress {
    int32_t body_a = 0;  ///< Indices of MoverState::bodies.
    int32_t body_b = kNoBody;
    Vec3 on_a;  ///< The anchors, from each body's position and in its axes.
    Vec3 on_b;
    Rotation frame_a;  ///< In each body's axes. Their z is the joint's axis.
    Rotation frame_b;
    // The impulses of the last substep. The first two are in the world's axes.
    Vec3f impulse;
    Vec3f torque;
    float motor_impulse = 0;
    float low_impulse = 0;
    float high_impulse = 0;
};
struct JointState : Joint, JointProgress {};

struct AnimalProgress {
    uint64_t rng = 0;
    double goal = 0;  ///< The heading that it wants,
    double urge = 0;  ///< and the speed.
    double speed = 0;
    double stride = 0;
    double grazing = 0;     ///< From 0 to 1.
    uint32_t patience = 0;  ///< Ticks until its next choice.
    Vec3 velocity;
    Footing footing = Footing::kAloft;
    WalkProgress walk;
};
struct AnimalState : Animal, AnimalProgress {};

/// The search for places where wild animals can come.
struct WildlifeProgress {
    uint64_t searches = 0;
    int ticks_to_search = 0;
    uint64_t arrivals = 0;
};

struct MoverState {
    std::optional<PlayerState> player;
    std::optional<Steering> steering;
    std::vector<BodyState> bodies;
    std::vector<AnimalState> animals;
    int wildlife = 0;
    WildlifeProgress wildlife_progress;
    std::vector<JointState> joints;
    ContactCache contacts;
    uint64_t pieces = 0;  ///< How many have broken off, for their ids.
    std::vector<CharacterState> characters;
    SearchProgress search;
};

}  // namespace scree
