#pragma once

#include <memory>

#include "physics/rigid/body_shape.h"
#include "physics/terrain/colliders.h"

namespace scree::physics {

/// Bullet's world, with the colliders as its ground. The only file that uses Bullet.
class Dynamics {
public:
    /// `colliders` must outlive this. Bullet has floats, so bodies should stay near `origin`.
    Dynamics(const Colliders& colliders, Vec3 origin);
    Dynamics(const Dynamics&) = delete;
    Dynamics& operator=(const Dynamics&) = delete;
    ~Dynamics();

    [[nodiscard]] Vec3 origin() const;
    [[nodiscard]] bool has(BodyId id) const;
    /// `shape` must outlive this.
    void add(const Body& body, const BodyShape& shape);
    void remove(BodyId id);
    /// Copies out its place, its speeds and whether it sleeps.
    void read(Body& body, const BodyShape& shape) const;

    void wake(BodyId id);
    /// `momentum` is in kg and cells a second.
    void push(BodyId id, Vec3 point, Vec3 momentum);
    /// For the next tick: the liquid that it displaces as a share of its own weight, and how wet it is.
    void buoy(BodyId id, double lift, double wet);
    void tick(int substeps);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace scree::physics
