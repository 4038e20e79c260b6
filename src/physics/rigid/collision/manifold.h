// What the two narrow phases share: choosing a pair's few points from many, and knowing when to choose again.
#pragma once

#include <span>
#include <vector>

#include "physics/rigid/body_frame.h"
#include "physics/rigid/collision/probe_sweep.h"

namespace scree::physics {

/// A contact that a probe has found, in b's frame.
struct Candidate {
    Vec3f at;
    Vec3f normal;
    float separation = 0;
    float cost = 0;  ///< These two are the reduction's.
    float score = 0;
};

/// Body a's pose in b's frame, and its motion there in one tick.
struct RelativeMotion {
    Vec3f position;
    Quat rotation;
    Vec3f linear;
    Vec3f angular;
    float radius = 0;  ///< Of a.
    float travel = 0;  ///< No point of a moves farther.

    RelativeMotion(const BodyFrame& a, const BodyFrame& b);
    /// To the terrain's frame at `origin`.
    RelativeMotion(const BodyFrame& a, Int3 origin);

    /// Whether the pair's points will still be good at the end of the tick.
    [[nodiscard]] bool keeps(const ContactPair& pair) const {
        return travel + length(position - pair.position) +
                   2 * length((rotation * conjugate(pair.rotation)).xyz) * radius <
               pair.slack;
    }
};

/// The narrow phase's output and scratch space, for one thread.
struct ManifoldBuilder {
    std::vector<Candidate> candidates;
    std::vector<ContactPoint> points;  ///< ContactPair::first counts in these.

    /// Gives the pair its `old` points again.
    void keep(ContactPair& pair, std::span<const ContactPoint> old);
    /// Gives it up to `limit` of the candidates, and clears those. It takes the deepest, and then those least
    /// like any taken, with a bias toward points that bore load. Each old impulse passes to the most similar
    /// new point.
    void reduce(ContactPair& pair, std::span<const ContactPoint> old, const RelativeMotion& motion,
                uint32_t limit);
};

}  // namespace scree::physics
