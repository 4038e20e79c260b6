#include "physics/character/surroundings.h"

#include <algorithm>
#include <numbers>

namespace scree::physics {
namespace {

/// Lets a character through an opening of just its size, and onto a ledge of just a step.
constexpr double kPlay = 0.01;
/// On a slope the sole's rim touches first. The feet sink toward the ground under the axis, by at most this.
constexpr double kDeepestSinking = 2;
/// A triangle whose normal is closer to level than this is a wall and nothing else.
constexpr double kSheer = 0.02;

Aabb column_around(Vec3 feet, double radius, double bottom, double top) {
    return {feet + Vec3{-radius, bottom, -radius}, feet + Vec3{radius, top, radius}};
}

Polygon between_heights(const Triangle& triangle, const Aabb& column) {
    Polygon part(triangle);
    part.cut(kUpward, column.high.y);
    part.cut(-kUpward, -column.low.y);
    return part;
}

Polygon within_sole(const Triangle& triangle, const Aabb& column, Vec3 feet, double radius) {
    constexpr double kSlant = std::numbers::sqrt2 / 2;
    Polygon part = between_heights(triangle, column);
    for (const Vec3 side :
         {Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{kSlant, 0, kSlant}, Vec3{kSlant, 0, -kSlant}}) {
        part.cut(side, dot(side, feet) + radius);
        part.cut(-side, radius - dot(side, feet));
    }
    return part;
}

/// The point of a polygon's outline that is nearest to the upright line through `feet`.
Vec3 nearest_on_outline(const Polygon& polygon, Vec3 feet) {
    Vec3 from = polygon.corners().back();
    Vec3 nearest = from;
    for (const Vec3 to : polygon.corners()) {
        const Vec3 edge = level_part(to - from);
        const double share = std::clamp(dot(feet - from, edge) / std::max(dot(edge, edge), 1e-12), 0.0, 1.0);
        const Vec3 point = from + (to - from) * share;
        const Vec3 gap = level_part(point - feet);
        if (dot(gap, gap) < dot(level_part(nearest - feet), nearest - feet)) nearest = point;
        from = to;
    }
    return nearest;
}

}  // namespace

Surroundings::Surroundings(Vec3 origin, const CharacterDesc& desc, const Colliders& colliders,
                           const Aabb& reach)
    : colliders_(&colliders),
      reach_(reach),
      origin_(origin),
      height_(desc.height),
      step_(desc.step),
      trunk_radius_(desc.radius - 5 * kPlay),
      sole_radius_(desc.radius * 0.875) {}

void Surroundings::append(std::vector<Facet>& facets, const Triangle& triangle, BodyId body) const {
    const Triangle local{triangle[0] - origin_, triangle[1] - origin_, triangle[2] - origin_};
    const Vec3 area = cross(local[1] - local[0], local[2] - local[0]);
    if (dot(area, area) > 1e-12) facets.push_back({local, Aabb::of(local), normalize(area), body});
}

void Surroundings::add(const Triangle& triangle, BodyId body) { append(added_, triangle, body); }

template <class Visit>
void Surroundings::for_each_facet(const Aabb& box, Visit visit) const {
    // A walk goes less far in a tick, so the first query mostly gathers for them all.
    constexpr double kSlack = 1;
    constexpr size_t kUsualFacets = 192;
    if (!gathered_ || !gathered_->contains(box)) {
        const Aabb known = gathered_.value_or(column_around({}, trunk_radius_, -step_, height_ + step_));
        gathered_ = Aabb{min(known.low, box.low), max(known.high, box.high)}.grown(kSlack);
        terrain_.clear();
        terrain_.reserve(kUsualFacets);
        colliders_->for_each_triangle(
            {max(gathered_->low + origin_, reach_.low), min(gathered_->high + origin_, reach_.high)},
            [&](const Triangle& triangle) { append(terrain_, triangle, 0); });
    }
    for (const std::span<const Facet> facets : {std::span<const Facet>(terrain_), std::span(added_)}) {
        for (const Facet& facet : facets) {
            if (box.touches(facet.extent)) visit(facet);
        }
    }
}

void Surroundings::add_powder() {
    const auto is_overlapped = [&](Int3 cell) {
        constexpr double kSlack = 1e-6;
        const Vec3 center = to_vec3(cell) + Vec3{0.5, 0.5, 0.5} - origin_;
        if (center.y + 0.5 < kSlack || center.y - 0.5 > height_) return false;
        const Vec3 gap{std::abs(center.x) - 0.5, 0, std::abs(center.z) - 0.5};
        const bool in_sole = std::max(gap.x, gap.z) < sole_radius_ + kSlack &&
                             gap.x + gap.z < sole_radius_ * std::numbers::sqrt2 + kSlack;
        const bool meets_trunk = center.y + 0.5 > step_ + kPlay;
        return in_sole || (meets_trunk && length(max(gap, Vec3{})) < trunk_radius_ - kPlay);
    };
    colliders_->for_each_powder_triangle(reach_, is_overlapped, [&](const Triangle& face) {
        if (cross(face[1] - face[0], face[2] - face[0]).y >= 0) add(face);
    });
}

std::optional<Surroundings::Floor> Surroundings::floor(Vec3 feet, double drop) const {
    const Aabb column = column_around(feet, sole_radius_, -drop, step_ + kPlay);
    std::optional<Floor> best;
    for_each_facet(column, [&](const Facet& facet) {
        if (facet.normal.y < kSheer || (best && facet.extent.high.y < best->height - kPlay)) return;
        const Polygon part = within_sole(facet.triangle, column, feet, sole_radius_);
        if (part.corners().empty()) return;
        const double rise = length(level_part(facet.normal)) / facet.normal.y;
        const double height =
            std::ranges::max(part.corners(), {}, &Vec3::y).y - std::min(sole_radius_ * rise, kDeepestSinking);
        const bool below =
            meet(facet.triangle, {feet.x, facet.extent.high.y + 1, feet.z}, -kUpward).has_value();
        const Vec3 toward = below ? Vec3{} : level_part(nearest_on_outline(part, feet) - feet);
        const bool ties = best && std::abs(height - best->height) < 1e-6;
        const bool better = ties ? length(toward) < length(best->toward) : !best || height > best->height;
        if (better && height >= column.low.y) best = Floor{height, facet.normal, toward, facet.body};
    });
    return best;
}

double Surroundings::headroom(Vec3 feet, double limit) const {
    const Aabb column = column_around(feet, sole_radius_, step_ + kPlay, height_ + limit);
    for_each_facet(column, [&](const Facet& facet) {
        if (facet.normal.y > -kSheer) return;
        const Polygon part = within_sole(facet.triangle, column, feet, sole_radius_);
        for (const Vec3 corner : part.corners()) limit = std::min(limit, corner.y - feet.y - height_);
    });
    return limit;
}

std::optional<Surroundings::Wall> Surroundings::wall(Vec3 feet) const {
    const Aabb column = column_around(feet, trunk_radius_, step_ + kPlay, height_ - kPlay);
    std::optional<Wall> deepest;
    for_each_facet(column, [&](const Facet& facet) {
        const Polygon part = between_heights(facet.triangle, column);
        if (part.corners().empty()) return;
        const Vec3 point = nearest_on_outline(part, feet);
        const Vec3 away = level_part(feet - point);
        // Only a front pushes, which leaves out level triangles too.
        if (dot(away, facet.normal) <= 1e-9) return;
        const double depth = trunk_radius_ - length(away);
        if (depth > (deepest ? deepest->depth : 1e-6))
            deepest = Wall{depth, normalize(away), point, facet.body};
    });
    return deepest;
}

bool Surroundings::blocks(Vec3 origin, Vec3 direction, double limit) const {
    bool blocked = false;
    for_each_facet(Aabb{origin, origin}.swept(direction * limit), [&](const Facet& facet) {
        blocked = blocked || meet(facet.triangle, origin, direction).value_or(limit) < limit;
    });
    return blocked;
}

}  // namespace scree::physics
