#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/rigid/solver/solver_body.h"

namespace scree::physics {

/// A manifold that takes part in a tick.
struct ContactConstraint {
    const BodyFrame* a = nullptr;
    const BodyFrame* b = nullptr;  ///< Null for the terrain.
    uint32_t slot_a = 0;
    uint32_t slot_b = 0;
    ContactPair* pair = nullptr;
    ContactPoint* points = nullptr;

    // The results.
    Vec3f last_impulse;        ///< On a, in the last substep.
    float impact_impulse = 0;  ///< Over the tick, at the points that were closing fast.
    float impact_speed = 0;
    uint32_t impact_point = 0;  ///< The one of those that took the most.
};

/// Solves contacts by sequential impulses with soft constraints, as Box2D v3 does. The graph is colored, so
/// that four manifolds with no moving body in common are solved at a time.
class ContactSolver {
public:
    /// Both must stay where they are until finish().
    void prepare(std::span<ContactConstraint> contacts, std::span<SolverBody> bodies, size_t threads);
    /// Applies the impulses of the last tick's last substep.
    void warm_start();
    /// One iteration, in which overlaps push back softly.
    void push();
    /// One iteration after the bodies have moved, which takes away the speed that pushing added.
    void relax();
    /// Stores the impulses for the next tick, and the results.
    void finish(size_t threads);

private:
    /// One point of each of four manifolds. Unused lanes have no mass.
    struct Row {
        Wide3 arm_a;
        Wide3 arm_b;
        Wide3 normal;
        Wide3 response;  ///< The change of the relative velocity from a unit impulse along the normal.
        Wide3 friction;
        Wide start_gap{};
        Wide gap{};
        Wide mass{};
        Wide slide_mass{};
        Wide impulse{};
        Wide total_impulse{};
        Wide approach{};
    };
    struct Batch {
        std::array<uint32_t, kLanes> contacts{};
        std::array<uint32_t, kLanes> a{};
        std::array<uint32_t, kLanes> b{};
        int lanes = 0;
        uint32_t first_row = 0;
        uint32_t row_count = 0;
        Wide inverse_mass_a{};
        Wide inverse_mass_b{};
        WideMat3 inverse_inertia_a;
        WideMat3 inverse_inertia_b;
        Wide3 rolling;
        Wide rolling_arm{};
    };
    struct Lanes;

    void make_batches();
    void fill_lane(Batch& batch, int lane);
    void fill(Batch& batch);
    void store(const Batch& batch, int lane);
    template <bool Pushes>
    void solve(Batch& batch);
    [[nodiscard]] Lanes gather(const Batch& batch, Vec3f BodyMotion::* linear,
                               Vec3f BodyMotion::* angular) const;
    void scatter(const Batch& batch, const Lanes& lanes);
    [[nodiscard]] std::span<Row> rows_of(const Batch& batch) {
        return {rows_.data() + batch.first_row, batch.row_count};
    }

    std::span<ContactConstraint> contacts_;
    std::span<SolverBody> bodies_;
    std::vector<Batch> batches_;
    std::vector<Row> rows_;
};

}  // namespace scree::physics
