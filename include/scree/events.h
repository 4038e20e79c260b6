// Module: engine
// What happened in a tick. Events follow from the world's state, so they are the same on every device, and in
// the same order. No tick reads them.
#pragma once

#include <scree/movers.h>

#include <cstdint>
#include <vector>

namespace scree {

inline constexpr size_t kMaxEvents = 2048;  ///< Of each kind, in one tick.
inline constexpr size_t kMaxEventTicks = 600;
inline constexpr size_t kMaxSensors = 1024;
inline constexpr int32_t kMaxSensorSide = 128;

/// A kind that is not asked for costs nothing.
struct EventDesc {
    bool reactions = false;
    bool contacts = false;
    bool pieces = false;
    bool splashes = false;
    bool touches = false;      ///< Those of the player, the characters and the animals.
    std::vector<Box> sensors;  ///< Each reports the materials in it.
};

/// The cells of one region, 64 cells a side, that a reaction or a decay has changed in one way.
struct ReactionEvent {
    MaterialId from = kAir;
    MaterialId to = kAir;
    uint32_t count = 0;
    Vec3 center;  ///< Their mean.
};

/// The hardest blow that a body or a character has taken. Resting on something is none.
struct ContactEvent {
    BodyId body = 0;  ///< One of these two is 0. Only bodies strike a character.
    CharacterId character = 0;
    Vec3 point;
    Vec3 normal;         ///< The way that it was pushed.
    double impulse = 0;  ///< In kg and cells a second.
    double speed = 0;    ///< At which a body closed; or that a character gained, if it could give way.
};

/// A body that has broken off the world, or off another body.
struct PieceEvent {
    BodyId body = 0;
    Vec3 position;
    double mass = 0;  ///< In kg.
};

/// A body or a character has fallen into a liquid.
struct SplashEvent {
    BodyId body = 0;
    CharacterId character = 0;
    Vec3 position;
    double speed = 0;
};

/// The materials of the grid that are within a cell of a character's box, or in a sensor. Air is left out,
/// and so is an event with nothing else.
struct TouchEvent {
    CharacterId character = 0;  ///< 0 for a sensor.
    size_t sensor = 0;          ///< Its index in EventDesc::sensors.
    MaterialSet materials;
};

/// Reactions are ordered by region and materials. The others are in the order of the bodies, the animals, the
/// characters, the player and the sensors.
struct TickEvents {
    uint64_t tick = 0;  ///< The world's, after it.
    std::vector<ReactionEvent> reactions;
    std::vector<ContactEvent> contacts;
    std::vector<PieceEvent> pieces;
    std::vector<SplashEvent> splashes;
    std::vector<TouchEvent> touches;
    /// A list was cut to kMaxEvents. If that was the list of reactions, it is empty.
    bool overflowed = false;
};

}  // namespace scree
