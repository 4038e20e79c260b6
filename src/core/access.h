// How Scree's own modules reach what is behind the public classes, which name Access as a friend.
#pragma once

#include <utility>

namespace scree {

struct Access {
    /// Calls a private constructor.
    template <class T, class... Args>
    static T make(Args&&... args) {
        return T(std::forward<Args>(args)...);
    }
    static auto& context(auto& device) { return device.context_; }
    static auto& store(auto& owner) { return owner.store_; }
    static auto& land(auto& world) { return world.land_; }
    static auto& impl(auto& owner) { return owner.impl_; }
};

/// The gpu::Context of a Device.
const auto& context_of(const auto& device) { return Access::context(device); }
/// The WorldStore of a World, or the SmoothStore of a SmoothTerrain.
const auto& store_of(const auto& owner) { return Access::store(owner); }
/// The Automaton of a Simulation, the PhysicsWorld of a Physics, and so on.
auto& impl_of(const auto& owner) { return *Access::impl(owner); }

}  // namespace scree
