// Making and inspecting small worlds.
#pragma once

#include <scree/world.h>

#include <ostream>

#include "support/rng.h"
#include "support/support.h"

namespace scree {

template <class T>
std::ostream& operator<<(std::ostream& out, const Vector3<T>& v) {
    return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

inline std::ostream& operator<<(std::ostream& out, const Box& box) {
    return out << box.min << " to " << box.max;
}

inline std::ostream& operator<<(std::ostream& out, const Hit& hit) {
    return out << "cell " << hit.cell << ", normal " << hit.normal << ", distance " << hit.distance
               << ", material " << int{hit.material};
}

}  // namespace scree

namespace scree::test {

/// Waits for work that must succeed.
template <class T>
T done(Ticket<T> ticket) {
    return must(std::move(ticket).wait());
}

/// The message of work that should have failed, or "no error".
template <class T>
std::string message_of(const Ticket<T>& ticket) {
    return message_of(ticket.wait());
}

inline World make_world(Device& device, const Box& bounds, uint64_t seed = 0) {
    return must(World::create(device, {.bounds = bounds, .seed = seed}));
}

constexpr Box box_at(Int3 low, Int3 size = {1, 1, 1}) { return {low, low + size}; }
inline Edit place(const Shape& shape, MaterialId material) { return {.shape = shape, .material = material}; }
inline Edit erase(const Shape& shape) { return {.shape = shape, .mode = EditMode::kErase}; }
inline uint64_t hash_of(World& world) { return done(world.count()).hash; }

/// Places `count` boxes and spheres, up to `longest` cells across, of the given materials.
inline void scatter(World& world, Rng& rng, int count, int longest,
                    std::initializer_list<MaterialId> materials) {
    for (int i = 0; i < count; ++i) {
        Shape shape = rng.box_near(world.bounds(), longest);
        if (rng.one_in(2)) shape = Sphere{rng.point_in(world.bounds()), rng.real(0.5, longest / 2.0)};
        world.edit(place(shape, rng.pick(materials)));
    }
}

}  // namespace scree::test
