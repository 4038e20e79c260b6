#include "physics/rigid/collision/terrain_contacts.h"

namespace scree::physics {
namespace {

/// Finds a body's candidates, in the view's frame.
class TerrainSweep {
public:
    TerrainSweep(const BodyFrame& body, const TerrainView& terrain, const RelativeMotion& motion,
                 std::vector<Candidate>& found)
        : body_(body), terrain_(terrain), motion_(motion), back_(transpose(body.turn)), found_(found) {}

    void run() {
        const Hull& hull = body_.hull();
        const float turning = length(motion_.angular);
        bool any = false;
        for (const ProbeCluster& cluster : hull.clusters()) {
            const Vec3f arm = body_.turn * cluster.center;
            const Vec3f half_path = path_of(arm) * 0.5F;
            if (!terrain_.may_touch(motion_.position + arm + half_path,
                                    absolute(half_path) + splat(cluster.radius * (1 + turning) + 0.5F)))
                continue;
            any = true;
            if (terrain_.has_solids()) sweep(hull.groups(cluster, kEdgeProbe), &TerrainSweep::meet_solids);
            if (terrain_.has_powder()) sweep(hull.groups(cluster, kFaceProbe), &TerrainSweep::meet_powder);
            if (terrain_.has_smooth()) sweep(hull.groups(cluster, kFaceProbe), &TerrainSweep::meet_smooth);
        }
        // A cluster has no probe in the middle of a narrow face, where a corner of the terrain may be.
        if (!any && !terrain_.may_touch(motion_.position, splat(motion_.radius + motion_.travel))) return;
        terrain_.for_each_tile([&](Vec3f origin, const TerrainTile& tile) {
            for (const auto& [x, y, z, links] : tile.corners)
                meet_corner(origin + middle_of({x, y, z}), links);
        });
    }

private:
    using Meet = void (TerrainSweep::*)(Vec3f start, Vec3f path, unsigned links);

    [[nodiscard]] Vec3f path_of(Vec3f arm) const { return motion_.linear + cross(motion_.angular, arm); }
    void add(Vec3f start, Vec3f normal, float separation) {
        found_.push_back({start - normal * (kTouchDistance / 2), normal, separation});
    }

    void sweep(std::span<const ProbeGroup> groups, Meet meet) {
        for (const ProbeGroup& group : groups) {
            const Wide3 arm = wide(body_.turn) * group.at;
            const Wide3 at = arm + wide(motion_.position);
            const Wide3 path = wide(motion_.linear) + cross(wide(motion_.angular), arm);
            for (int lane = 0; (group.lanes >> lane & 1) != 0; ++lane)
                (this->*meet)(at.lane(lane), path.lane(lane), group.links[lane]);
        }
    }

    [[gnu::flatten]] void meet_solids(Vec3f start, Vec3f path, unsigned links) {
        sweep_probe(
            start, path, [&](Vec3f point) { return terrain_.solids_around(point); },
            [&](Vec3f normal) { return !is_shielded(links, back_ * normal); },
            [&](Vec3f normal, float separation) { add(start, normal, separation); });
    }

    /// Powder never overlaps, so it never pushes a body out. Nor does it hold one down.
    void meet_powder(Vec3f start, Vec3f path, unsigned links) {
        const auto accepts = [&](Vec3f normal) {
            return normal.y > -0.3F && dot(normal, path) > -kPloughSpeed * kTickSecondsF &&
                   !is_shielded(links, back_ * normal);
        };
        if (terrain_.is_powder(start)) {
            if (accepts({0, 1, 0})) add(start, {0, 1, 0}, 0);
            return;
        }
        sweep_probe(
            start, path, [&](Vec3f point) { return terrain_.powder_around(point); }, accepts,
            [&](Vec3f normal, float separation) { add(start, normal, std::max(separation, 0.0F)); });
    }

    void meet_smooth(Vec3f start, Vec3f path, unsigned links) {
        const int steps = steps_along(path);
        const Vec3f step = steps > 0 ? path * (1 / static_cast<float>(steps)) : path;
        for (int k = 0; k <= steps; ++k) {
            const Vec3f gone = step * static_cast<float>(k);
            const std::optional<TerrainView::Surface> surface = terrain_.smooth_surface(start + gone);
            if (!surface) continue;
            const float gap = surface->distance - kTouchDistance / 2;
            const float closing = k < std::max(steps, 1) ? std::max(-dot(surface->normal, step), 0.0F) : 0;
            if (gap - closing > (k == 0 ? kContactMargin : 0)) continue;
            if (!is_shielded(links, back_ * surface->normal))
                add(start, surface->normal, gap - dot(surface->normal, gone));
            if (k > 0 || surface->distance < 0) return;
        }
    }

    void meet_corner(Vec3f at, unsigned links) {
        const Hull& hull = body_.hull();
        const Vec3f arm = at - motion_.position;
        const float reach = motion_.radius + motion_.travel + 1;
        if (dot(arm, arm) > reach * reach) return;
        const Vec3f start = back_ * arm;
        const Vec3f path = back_ * -path_of(arm);
        if (largest_of(absolute(start) - absolute(path) - hull.half_size()) > 1) return;
        sweep_probe(
            start + hull.middle(), path, [&](Vec3f point) { return hull.neighbors(point); },
            [&](Vec3f normal) { return !is_shielded(links, body_.turn * normal); },
            [&](Vec3f normal, float separation) {
                const Vec3f push = body_.turn * -normal;
                found_.push_back({at + push * (kTouchDistance / 2), push, separation});
            });
    }

    const BodyFrame& body_;
    const TerrainView& terrain_;
    const RelativeMotion& motion_;
    Mat3 back_;
    std::vector<Candidate>& found_;
};

/// Of a hull's corners and edges at this pose in the view.
[[gnu::flatten]] int count_buried_probes(const Hull& hull, const Mat3& turn, Vec3f position,
                                         const TerrainView& terrain) {
    int count = 0;
    for (const ProbeCluster& cluster : hull.clusters()) {
        if (!terrain.may_touch(position + turn * cluster.center, splat(cluster.radius))) continue;
        for (const ProbeGroup& group : hull.groups(cluster, kEdgeProbe)) {
            const Wide3 at = wide(turn) * group.at + wide(position);
            for (int lane = 0; (group.lanes >> lane & 1) != 0; ++lane)
                count += terrain.is_solid(at.lane(lane)) ? 1 : 0;
        }
    }
    return count;
}

}  // namespace

void collide_with_terrain(const BodyFrame& body, const TerrainView& terrain, ContactPair& pair,
                          std::span<const ContactPoint> old, ManifoldBuilder& builder) {
    if (pair.terrain_hash == terrain.hash() && RelativeMotion(body, pair.origin).keeps(pair)) {
        builder.keep(pair, old);
        return;
    }
    std::array<ContactPoint, kMaxContactPoints> shifted;
    std::ranges::transform(old, shifted.begin(), [&](ContactPoint point) {
        point.on_b += to_vec3f(to_vec3(pair.origin) - to_vec3(terrain.origin()));
        return point;
    });
    pair.origin = terrain.origin();
    pair.terrain_hash = terrain.hash();
    const RelativeMotion motion(body, pair.origin);
    TerrainSweep(body, terrain, motion, builder.candidates).run();
    const bool is_large = body.hull().clusters().size() > 1;
    builder.reduce(pair, std::span(shifted).first(old.size()), motion, is_large ? kMaxContactPoints : 6);
}

float buried_share(const BodyFrame& body, const TerrainView& terrain, float least) {
    if (!terrain.has_solids() && !terrain.has_smooth()) return 0;
    const Hull& hull = body.hull();
    const Vec3f position = to_vec3f(body.position - to_vec3(terrain.origin()));
    // Rock that has so much of it has its center too, which is quicker to test.
    if (least > 0.75F && !terrain.is_solid(position)) return 0;
    const auto all = static_cast<float>(hull.probe_count());
    float buried = all;
    for (const ProbeCluster& cluster : hull.clusters()) {
        for (const ProbeGroup& group : hull.groups(cluster, kFaceProbe)) {
            const Wide3 at = wide(body.turn) * group.at + wide(position);
            for (int lane = 0; (group.lanes >> lane & 1) != 0; ++lane)
                buried -= terrain.is_solid(at.lane(lane)) ? 0.0F : 1.0F;
            if (buried < least * all) return 0;
        }
    }
    return buried / all;
}

float free_share(const BodyFrame& body, Vec3f moved, Vec3f turned, const Colliders& colliders,
                 TerrainView& view) {
    constexpr float kLongestStep = 0.7F;
    const float swing = length(turned) * (body.hull().radius() + length(body.to_mass));
    const float travel = length(moved) + swing;
    if (travel <= kContactMargin) return 1;
    // A body that has been struck may head for tiles that nobody expected it to need.
    float known = 1;
    while (!view.look_at(colliders, body.bounds.swept(to_vec3(moved * known)).grown(swing * known).cells())) {
        if (travel * known < kTouchDistance / 2) return known;
        known /= 2;
    }
    if (!view.has_solids() && !view.has_smooth()) return known;
    const Vec3f center = to_vec3f(body.mass_center() - to_vec3(view.origin()));
    const Vec3f own_center = conjugate(body.rotation) * body.to_mass;
    const auto buried_at = [&](float share) {
        const Mat3 turn = matrix_of(turned_by(body.rotation, turned * share));
        return count_buried_probes(body.hull(), turn, center + moved * share - turn * own_center, view);
    };
    const int steps = static_cast<int>(travel * known / kLongestStep) + 1;
    const float step = known / static_cast<float>(steps);
    std::optional<int> at_start;
    for (int k = 1; k <= steps; ++k) {
        const int count = buried_at(step * static_cast<float>(k));
        if (count == 0) continue;
        if (!at_start) at_start = buried_at(0);
        if (count > *at_start) return step * static_cast<float>(k - 1);
    }
    return known;
}

}  // namespace scree::physics
