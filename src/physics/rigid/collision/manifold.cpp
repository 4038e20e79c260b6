#include "physics/rigid/collision/manifold.h"

namespace scree::physics {
namespace {

/// The square of how unlike two contacts are, in place and direction.
float unlikeness(Vec3f at, Vec3f normal, const ContactPoint& point) {
    return dot(at - point.on_b, at - point.on_b) + 9 * dot(normal - point.normal, normal - point.normal);
}

void inherit_impulses(std::span<const ContactPoint> old, std::span<ContactPoint> heirs) {
    for (const ContactPoint& point : old) {
        if (point.impulse == 0) continue;
        ContactPoint& heir = *std::ranges::min_element(heirs, {}, [&](const ContactPoint& other) {
            return unlikeness(other.on_b, other.normal, point);
        });
        if (dot(heir.normal, point.normal) < 0.7F) continue;
        heir.impulse += point.impulse;
        heir.friction += point.friction;
    }
}

Candidate* cheapest_candidate(std::span<Candidate> candidates, std::span<const ContactPoint> old) {
    constexpr float kLoadBonus = 0.05F;
    Candidate* best = candidates.data();
    for (Candidate& candidate : candidates) {
        const bool bore_load = std::ranges::any_of(old, [&](const ContactPoint& point) {
            return point.impulse > 0 && dot(candidate.at - point.on_b, candidate.at - point.on_b) < 0.25F;
        });
        candidate.cost = candidate.separation - (bore_load ? kLoadBonus : 0);
        candidate.score = 1e9F;
        if (candidate.cost < best->cost) best = &candidate;
    }
    return best;
}

}  // namespace

[[gnu::flatten]] RelativeMotion::RelativeMotion(const BodyFrame& a, const BodyFrame& b)
    : rotation(conjugate(b.rotation) * a.rotation), radius(a.hull().radius()) {
    const Mat3 into_b = transpose(b.turn);
    const Vec3f apart = to_vec3f(a.position - b.position);
    position = into_b * apart;
    linear = into_b * (a.velocity - b.velocity - cross(b.spin, apart)) * kTickSecondsF;
    angular = into_b * (a.spin - b.spin) * kTickSecondsF;
    travel = length(linear) + length(angular) * radius;
}

RelativeMotion::RelativeMotion(const BodyFrame& a, Int3 origin)
    : position(to_vec3f(a.position - to_vec3(origin))),
      rotation(a.rotation),
      linear(a.velocity * kTickSecondsF),
      angular(a.spin * kTickSecondsF),
      radius(a.hull().radius()),
      travel(length(linear) + length(angular) * radius) {}

void ManifoldBuilder::keep(ContactPair& pair, std::span<const ContactPoint> old) {
    pair.first = static_cast<uint32_t>(points.size());
    points.insert(points.end(), old.begin(), old.end());
}

void ManifoldBuilder::reduce(ContactPair& pair, std::span<const ContactPoint> old,
                             const RelativeMotion& motion, uint32_t limit) {
    pair.first = static_cast<uint32_t>(points.size());
    pair.count = 0;
    pair.position = motion.position;
    pair.rotation = motion.rotation;
    pair.slack = kContactMargin;
    if (old.empty() || candidates.empty()) pair.rolling = {};
    if (candidates.empty()) return;
    const Candidate* best = cheapest_candidate(candidates, old);
    const float deepest = best->cost;
    // The depth that one cell of distance from the points already taken is worth.
    const float slope = 0.08F + 0.3F * motion.travel;
    while (best != nullptr) {
        points.push_back({.on_a = conjugate(motion.rotation) * (best->at - motion.position),
                          .on_b = best->at,
                          .normal = best->normal,
                          .separation = best->separation});
        if (++pair.count == limit) break;
        best = nullptr;
        float most = 0.05F;
        for (Candidate& candidate : candidates) {
            if (candidate.score <= 0.05F) continue;
            const float distance = std::sqrt(unlikeness(candidate.at, candidate.normal, points.back()));
            candidate.score = std::min(candidate.score, slope * distance - (candidate.cost - deepest));
            if (candidate.score <= most) continue;
            most = candidate.score;
            best = &candidate;
        }
    }
    inherit_impulses(old, std::span(points).last(pair.count));
    candidates.clear();
}

}  // namespace scree::physics
