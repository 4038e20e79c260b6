#pragma once

#include <optional>
#include <vector>

#include "physics/terrain/colliders.h"

namespace scree::physics {

/// The triangles near a character, as its cylinder feels them. The *legs*, up to its step, meet only
/// floors, and the *trunk* above them meets walls. So a low ledge is no obstacle, and neither is an edge
/// within a floor or a wall.
class Surroundings {
public:
    struct Floor {
        double height = 0;  ///< Of feet that stand on it.
        Vec3 normal;
        Vec3 toward;  ///< Level, from the cylinder's axis to the nearest point that bears it.
        BodyId body = 0;
    };
    struct Wall {
        double depth = 0;  ///< By which the trunk overlaps it.
        Vec3 normal;       ///< Level.
        Vec3 point;
        BodyId body = 0;
    };

    /// Positions count from `origin`. It has the solids and smooth terrain of `colliders` within `reach`, and
    /// gathers them as the queries need them. `colliders` must outlive this.
    Surroundings(Vec3 origin, const CharacterDesc& desc, const Colliders& colliders, const Aabb& reach);

    /// `triangle` is in the world's coordinates.
    void add(const Triangle& triangle, BodyId body = 0);

    /// Adds the settled powder within reach, for a character whose feet are at the origin. Powder that it
    /// already overlaps is left out, so that powder never lifts or pushes it, and powder is no ceiling.
    void add_powder();

    /// The highest floor from a step above `feet` to `drop` below them.
    [[nodiscard]] std::optional<Floor> floor(Vec3 feet, double drop) const;
    /// How far the cylinder can rise, up to `limit`.
    [[nodiscard]] double headroom(Vec3 feet, double limit) const;
    /// The one that the trunk overlaps most.
    [[nodiscard]] std::optional<Wall> wall(Vec3 feet) const;
    /// Whether a ray with a unit direction meets anything within `limit`.
    [[nodiscard]] bool blocks(Vec3 origin, Vec3 direction, double limit) const;

private:
    struct Facet {
        Triangle triangle;
        Aabb extent;
        Vec3 normal;
        BodyId body = 0;
    };

    void append(std::vector<Facet>& facets, const Triangle& triangle, BodyId body) const;
    /// Calls `visit(const Facet&)` for those that touch `box`: the terrain's, and then the added ones.
    template <class Visit>
    void for_each_facet(const Aabb& box, Visit visit) const;

    const Colliders* colliders_;
    Aabb reach_;
    Vec3 origin_;
    double height_;
    double step_;
    double trunk_radius_;
    /// Half the width of the octagon that feels floors and ceilings. It is inside the trunk, and so clear of
    /// walls.
    double sole_radius_;
    std::vector<Facet> added_;
    /// Most ticks need only a small part of the reach, and gathering is most of a tick's work.
    mutable std::optional<Aabb> gathered_;
    mutable std::vector<Facet> terrain_;
};

}  // namespace scree::physics
