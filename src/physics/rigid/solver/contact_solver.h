#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/rigid/solver/solver_body.h"

namespace scree::physics {

/// Like Wide, with eight lanes.
using Octet = float __attribute__((vector_size(32)));
using Octet3 = WideVector<Octet>;
inline constexpr int kOctetLanes = 8;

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
/// that eight manifolds with no moving body in common are solved at a time.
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
    /// One point of each of eight manifolds. Unused lanes have no mass.
    struct alignas(32) Row {
        Octet3 arm_a;
        Octet3 arm_b;
        Octet3 normal;
        Octet3 response;  ///< The change of the relative velocity from a unit impulse along the normal.
        Octet3 friction;
        Octet start_gap{};
        Octet gap{};
        Octet mass{};
        Octet slide_mass{};
        Octet impulse{};
        Octet total_impulse{};
        Octet approach{};
    };
    struct alignas(32) Batch {
        std::array<uint32_t, kOctetLanes> contacts{};
        std::array<uint32_t, kOctetLanes> a{};
        std::array<uint32_t, kOctetLanes> b{};
        int lanes = 0;
        uint32_t first_row = 0;
        uint32_t row_count = 0;
        Octet inverse_mass_a{};
        Octet inverse_mass_b{};
        WideMatrix<Octet> inverse_inertia_a;
        WideMatrix<Octet> inverse_inertia_b;
        Octet3 rolling;
        Octet rolling_arm{};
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
