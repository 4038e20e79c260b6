// The contacts that last from one tick to the next. Saves hold these structs as they lie in memory.
#pragma once

#include <scree/movers.h>

#include <cstdint>
#include <vector>

namespace scree {

using Vec3f = Vector3<float>;

struct Quat {
    Vec3f xyz;
    float w = 1;
};

/// In place of a body's index: the terrain, the world, or no body.
inline constexpr int32_t kNoBody = -1;
inline constexpr uint32_t kMaxContactPoints = 8;

/// A body's frame has its origin at Body::position and turns with it. The terrain's is at
/// ContactPair::origin.
struct ContactPoint {
    Vec3f on_a;      ///< In a's frame.
    Vec3f on_b;      ///< In b's frame.
    Vec3f normal;    ///< In b's frame. It pushes a.
    Vec3f friction;  ///< The last substep's impulse along the surface, in the world's axes.
    float separation = 0;
    float impulse = 0;  ///< The last substep's, along the normal.
};
static_assert(sizeof(ContactPoint) == 56);

/// Two bodies that are near each other, or a body and the terrain, and their manifold.
struct ContactPair {
    int32_t a = 0;  ///< The index of the one with fewer cells.
    int32_t b = kNoBody;
    uint32_t first = 0;  ///< Of its points.
    uint32_t count = 0;
    uint64_t terrain_hash = 0;  ///< Of the tiles in which the points were found.
    Int3 origin;
    Vec3f position;  ///< With `rotation`, a's pose in b's frame when the points were found.
    Quat rotation;
    float slack = -1;  ///< The points hold until a has moved this far from that pose.
    Vec3f rolling;     ///< The last substep's angular impulse of rolling resistance.
};
static_assert(sizeof(ContactPair) == 80);

struct ContactList {
    std::vector<ContactPair> pairs;
    std::vector<ContactPoint> points;

    [[nodiscard]] uint64_t size_bytes() const {
        return pairs.size() * sizeof(ContactPair) + points.size() * sizeof(ContactPoint);
    }
};

struct ContactCache {
    ContactList awake;   ///< Sorted by a, then b.
    ContactList asleep;  ///< Set aside, so that they cost no time, until one of their bodies wakes.
};

}  // namespace scree
