// Module: core
// What moves among the cells: characters, rigid bodies and posed models. Plain data, so saves can hold it.
#pragma once

#include <scree/figure.h>
#include <scree/geometry.h>
#include <scree/model.h>

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace scree {

/// A quaternion of length 1.
struct Rotation {
    Vec3 xyz;
    double w = 1;

    /// Counterclockwise, seen from the tip of `axis`, which has length 1.
    [[nodiscard]] static Rotation about(Vec3 axis, double radians);
    [[nodiscard]] constexpr Rotation inverse() const { return {-xyz, w}; }
    /// `b` first, then `a`.
    friend constexpr Rotation operator*(const Rotation& a, const Rotation& b) {
        return {b.xyz * a.w + a.xyz * b.w + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz)};
    }
    friend constexpr Vec3 operator*(const Rotation& a, Vec3 v) {
        return v + cross(a.xyz, cross(a.xyz, v) + v * a.w) * 2.0;
    }
    friend constexpr bool operator==(const Rotation&, const Rotation&) = default;
};

inline constexpr int kMaxPosedSide = 256;  ///< Cells along one side of a posed model or a body.

/// A model that is drawn among a world's cells, at any place, rotation and size.
struct PosedModel {
    /// Its materials are the world's. A renderer keeps its copy for as long as the model lives.
    std::shared_ptr<const Model> model;
    Vec3 position;  ///< Where `pivot` lands in the world.
    Rotation rotation;
    Vec3 pivot;        ///< In the model's own coordinates.
    double scale = 1;  ///< The width of one of its cells, in the world's.
    bool outlined = false;
};

inline constexpr size_t kMaxBodies = 16384;

/// Names a body of an engine, which gives none out twice. 0 names none.
using BodyId = uint64_t;

/// A rigid body in the shape of a model's cells. Speeds are in cells, or radians, a second.
struct Body {
    std::shared_ptr<const Model> model;  ///< Its materials are the world's.
    Vec3 position;                       ///< Of the center of the model's tight box.
    Rotation rotation;
    Vec3 velocity;       ///< Of its center of mass.
    Vec3 spin;           ///< About the world's axes.
    double density = 0;  ///< In kg/m³. 0 takes it from the materials: wood floats and stone sinks.
    bool asleep = false;
    BodyId id = 0;  ///< Set by the engine.
    bool outlined = false;
    /// It keeps its velocity and spin. It pushes other bodies and characters, and nothing pushes or stops it.
    bool kinematic = false;
};

/// The fields of a Body that are to be set.
struct BodyChange {
    std::optional<Vec3> position;
    std::optional<Rotation> rotation;
    std::optional<Vec3> velocity;
    std::optional<Vec3> spin;
    std::optional<double> density;
    std::optional<bool> kinematic;
    std::optional<bool> outlined;
};

inline constexpr size_t kMaxJoints = 8192;

/// Names a joint of an engine, which gives none out twice. 0 names none.
using JointId = uint64_t;

enum class JointKind : uint8_t {
    kFixed,
    kHinge,   ///< Turns about the axis.
    kBall,    ///< Turns in any way.
    kSlider,  ///< Moves along the axis, and does not turn.
    kRope,    ///< Keeps its two ends within its length.
};

/// The range of Joint::position. A ball has only `high`.
struct JointLimits {
    double low = 0;
    double high = 0;
};

/// Holds a body to another, or to the world. Places and the axis are in the world's coordinates, as the
/// bodies lie at present. Forces are in kg and cells a second, each second: 1 kg weighs 78.48. Two joined
/// bodies do not collide with each other, unless the joint is a rope.
struct Joint {
    JointKind kind = JointKind::kFixed;
    BodyId a = 0;
    BodyId b = 0;  ///< 0 is the world.
    Vec3 at;       ///< The anchor.
    Vec3 axis{0, 1, 0};
    /// A rope runs from `at`, on `a`, to this point, on `b`. With none, it runs from a's position to `at`.
    std::optional<Vec3> to;
    double length = 0;  ///< A rope's. 0 is the distance between its ends.
    /// How far `a` has gone against `b`: a hinge's angle, counterclockwise about the axis, and a slider's
    /// travel. A new joint counts its present pose as this. Ticks also set it to a ball's angle from the
    /// axis, and to the distance between a rope's ends.
    double position = 0;
    std::optional<JointLimits> limits;  ///< In radians or cells.
    std::optional<double> motor;        ///< The speed of a hinge's or slider's position. 0 is a brake.
    double motor_force = 0;  ///< Its greatest force, or torque. 0 is 20 times the weight of what it moves.
    double break_force = 0;  ///< The joint is removed when it bears more. 0 is never.
    JointId id = 0;          ///< Set by the engine.
};

// In cells, and cells a second.
inline constexpr double kPlayerHeight = 14;
inline constexpr double kPlayerRadius = 2;
inline constexpr double kEyeHeight = 12.75;
inline constexpr double kStepHeight = 3;
inline constexpr double kWalkSpeed = 32;
inline constexpr double kMaxSpeed = 480;  ///< Of the player and of bodies.

/// A cost that no path pays.
inline constexpr double kImpassable = 100;

/// What a cell of a path costs where it is on or in this material: from 1/8 to kImpassable.
struct MaterialCost {
    MaterialId material = kAir;
    double cost = 1;

    friend bool operator==(const MaterialCost&, const MaterialCost&) = default;
};

/// The build of an upright cylinder that walks. Lengths are in cells.
struct CharacterDesc {
    double height = kPlayerHeight;  ///< From 2 to 64.
    double radius = kPlayerRadius;  ///< From 0.5 to 16.
    double speed = kWalkSpeed;      ///< Of its walk, up to 120 cells a second. It runs 1.75 times as fast.
    double step = kStepHeight;      ///< The highest ledge that it walks onto. At most half its height counts.
    double jump = 8;                ///< How high it jumps, up to 64.
    double drop = 24;               ///< The deepest drop that its paths take.
    /// They replace the defaults: 1 for ground, 3 for a liquid, 20 for ground that burns, and kImpassable for
    /// acid and for a liquid that glows.
    std::vector<MaterialCost> costs;
    /// It is scaled to `height`, and faces +z. With none, the character looks like the player.
    std::shared_ptr<const Figure> figure;

    friend bool operator==(const CharacterDesc&, const CharacterDesc&) = default;
};

enum class Footing : uint8_t { kAloft, kGround, kSliding, kSwimming };

/// Whose view Engine::shot takes: the scene's own camera, or the player's.
enum class PlayerView : uint8_t { kScene, kFirstPerson, kThirdPerson };

struct Waypoint {
    double x = 0;
    double z = 0;

    friend constexpr bool operator==(const Waypoint&, const Waypoint&) = default;
};

/// An upright cylinder that walks. Any field may be changed between ticks.
struct Player {
    Vec3 position;  ///< The point between its feet. If that is in rock, it moves to the nearest free place.
    Vec3 velocity;
    double yaw = 0;    ///< Where it looks, in radians: 0 is toward -z, and a quarter turn toward +x.
    double pitch = 0;  ///< In radians above the horizon.
    PlayerView view = PlayerView::kScene;
    std::vector<Waypoint> route;        ///< The places still to walk to, in order, while nobody steers.
    bool lamp = false;                  ///< Whether it carries a light.
    Footing footing = Footing::kAloft;  ///< Set by ticks.
    CharacterDesc desc;  ///< A number that is out of its range counts as the nearest that is not.

    /// The unit vector along which it looks.
    [[nodiscard]] Vec3 sight() const {
        return {std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
    }
    [[nodiscard]] Vec3 eye() const { return position + Vec3{0, desc.height * kEyeHeight / kPlayerHeight, 0}; }

    friend bool operator==(const Player&, const Player&) = default;
};

/// What the player or a character is told to do.
struct Steering {
    double forward = 0;  ///< From -1 to 1, along its yaw.
    double right = 0;
    bool run = false;
    bool jump = false;  ///< In a liquid, swims up.
    bool dive = false;

    friend bool operator==(const Steering&, const Steering&) = default;
};

inline constexpr size_t kMaxCharacters = 4096;

/// Names a character or an animal of an engine, which gives none out twice. 0 names none.
using CharacterId = uint64_t;
inline constexpr CharacterId kPlayerId = UINT64_MAX;

/// What a character is to do. The first of these that is set counts, and with none it stands.
struct Order {
    std::optional<Steering> steering;
    CharacterId chase = 0;  ///< It goes to the player, an animal or another character, and stays with that.
    std::optional<Vec3> goal;  ///< The point between its feet goes there.

    friend bool operator==(const Order&, const Order&) = default;
};

enum class PathStatus : uint8_t {
    kIdle,       ///< It has nowhere to go.
    kSearching,  ///< It waits for a path.
    kWalking,
    kArrived,  ///< It is there, or as near as others leave room for.
    kNoWay,    ///< It waits, and goes on when the world opens one.
};

/// It finds its own way, and keeps clear of the others.
struct Character {
    Vec3 position;  ///< The point between its feet. If that is in rock, it moves to the nearest free place.
    Order order;
    CharacterDesc desc;
    Vec3 velocity;
    double yaw = 0;                     ///< Measured as a player's is. On a path it turns with the way.
    Footing footing = Footing::kAloft;  ///< These two are set by ticks.
    PathStatus status = PathStatus::kIdle;
    CharacterId id = 0;  ///< Set by the engine.
};

/// The fields of a Character that are to be set.
struct CharacterChange {
    std::optional<Order> order;
    std::optional<Vec3> position;
    std::optional<Vec3> velocity;
    std::optional<double> yaw;
    std::optional<CharacterDesc> desc;
};

struct PathPoint {
    Vec3 position;      ///< Between the feet.
    bool jump = false;  ///< It takes a jump to get here from the point before.
};

struct Path {
    std::vector<PathPoint> points;  ///< From the start to the goal, in straight lines.
    double cost = 0;                ///< About its length, where all costs are 1.
};

enum class AnimalKind : uint8_t { kSheep, kDeer, kFox };

/// It roams and grazes, keeps away from liquids and drops, and flees the player.
struct Animal {
    AnimalKind kind = AnimalKind::kSheep;
    Vec3 position;       ///< The point between its feet.
    double heading = 0;  ///< Measured as a player's yaw is.
    bool wild = false;   ///< It came by itself, and goes when it is outside the world.
    uint64_t seed = 0;   ///< Of its choices.
    CharacterId id = 0;  ///< Set by the engine, which knows it by that when it is changed.

    friend bool operator==(const Animal&, const Animal&) = default;
};

}  // namespace scree
