#include "physics/rigid/collision/body_contacts.h"

namespace scree::physics {
namespace {

constexpr uint32_t kMaxPointsBetweenBodies = 6;
/// With more corners, looking for a separating axis costs more than it saves.
constexpr size_t kMaxCornersToSeparate = 1000;

/// Sweeps the probes of one hull through the grid of another.
struct HullSweep {
    const Hull& from;
    const Hull& into;
    Mat3 turn;    ///< From the first's axes to the second's.
    Vec3f shift;  ///< The first's center in the second's frame, and its motion there.
    Vec3f linear;
    Vec3f angular;
    Vec3f axis;  ///< Only probes beyond this plane, in the first's frame, can touch.
    float plane = 0;

    /// Gives candidates in the second's frame, whose normals push the first.
    void run(ProbeKind last, std::vector<Candidate>& found) const {
        const Vec3f half = into.half_size() + splat(1);
        const float turning = length(angular);
        for (const ProbeCluster& cluster : from.clusters()) {
            if (dot(cluster.center, axis) + cluster.radius < plane) continue;
            const Vec3f arm = turn * cluster.center;
            const Vec3f beyond = absolute(arm + shift) - absolute(linear + cross(angular, arm)) - half;
            if (largest_of(beyond) < cluster.radius * (1 + turning)) run(from.groups(cluster, last), found);
        }
    }

    [[gnu::flatten]] void run(std::span<const ProbeGroup> groups, std::vector<Candidate>& found) const {
        const Wide3 half = wide(into.half_size() + splat(1));
        const Mat3 back = transpose(turn);
        const Wide3 wide_axis = wide(axis);
        const Wide wide_plane = wide(plane);
        const WideMat3 wide_turn = wide(turn);
        for (const ProbeGroup& group : groups) {
            unsigned left = group.lanes & lanes_below(wide_plane, dot(group.at, wide_axis));
            if (left == 0) continue;
            const Wide3 arm = wide_turn * group.at;
            const Wide3 at = arm + wide(shift);
            const Wide3 path = wide(linear) + cross(wide(angular), arm);
            const Wide3 beyond = absolute(at + path * wide(0.5F)) - absolute(path * wide(0.5F)) - half;
            left &= lanes_below(larger(beyond.x, larger(beyond.y, beyond.z)), Wide{});
            const unsigned slow = lanes_below(dot(path, path), wide(kShortPath * kShortPath));
            for (; left != 0; left &= left - 1) {
                const int lane = std::countr_zero(left);
                if ((slow >> lane & 1) != 0 && !into.is_near(at.lane(lane) + into.middle())) continue;
                sweep_probe(
                    at.lane(lane) + into.middle(), path.lane(lane),
                    [&](Vec3f point) { return into.neighbors(point); },
                    [&](Vec3f normal) { return !is_shielded(group.links[lane], back * normal); },
                    [&](Vec3f normal, float separation) {
                        found.push_back({at.lane(lane) - normal * (kTouchDistance / 2), normal, separation});
                    });
            }
        }
    }
};

}  // namespace

void collide_bodies(const BodyFrame& a, const BodyFrame& b, ContactPair& pair,
                    std::span<const ContactPoint> old, ManifoldBuilder& builder) {
    const RelativeMotion motion(a, b);
    if (motion.keeps(pair)) {
        builder.keep(pair, old);
        return;
    }
    const Mat3 turn = transpose(b.turn) * a.turn;
    const Mat3 back = transpose(turn);
    Vec3f axis;
    float plane_a = -1;
    float plane_b = -1;
    if (std::max(a.hull().corner_count(), b.hull().corner_count()) < kMaxCornersToSeparate) {
        // Fisher's discriminant is a good guess at a separating axis.
        const MassDistribution& own = a.shape->uniform;
        const MassDistribution& other = b.shape->uniform;
        axis = direction_of(inverse(turn * own.covariance * back + other.covariance) *
                            (motion.position + turn * own.center - other.center));
        const float reach_a = a.hull().support(back * -axis);
        const float reach_b = b.hull().support(axis);
        const float gap = dot(axis, motion.position) - reach_a - reach_b - kTouchDistance;
        const float closing =
            std::max(0.0F, length(cross(motion.angular, axis)) * motion.radius - dot(motion.linear, axis));
        if (gap > closing + kContactMargin) {
            builder.reduce(pair, old, motion, 0);
            pair.slack = gap;
            return;
        }
        plane_a = reach_a + gap - closing - kContactMargin;
        plane_b = reach_b + gap - closing - kContactMargin;
    }
    // The larger's corners against the smaller, then the smaller's corners and edges against the larger.
    const Vec3f reversed = back * (cross(motion.angular, motion.position) - motion.linear);
    HullSweep{b.hull(), a.hull(), back, back * -motion.position, reversed, back * -motion.angular,
              axis,     plane_b}
        .run(kCornerProbe, builder.candidates);
    for (Candidate& candidate : builder.candidates) {
        candidate.at = turn * candidate.at + motion.position;
        candidate.normal = turn * -candidate.normal;
    }
    HullSweep{a.hull(), b.hull(), turn, motion.position, motion.linear, motion.angular, back * -axis, plane_a}
        .run(kEdgeProbe, builder.candidates);
    builder.reduce(pair, old, motion, kMaxPointsBetweenBodies);
}

}  // namespace scree::physics
