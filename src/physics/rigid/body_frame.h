#pragma once

#include "physics/rigid/shape/body_shape.h"

namespace scree::physics {

inline constexpr float kTickSecondsF = static_cast<float>(kTickSeconds);
inline constexpr float kGravityF = static_cast<float>(kGravity);
/// In radians a second.
inline constexpr float kMaxSpin = 30;

/// A body's pose in the forms that a tick needs. It follows from the body and its shape alone.
struct BodyFrame {
    Box cells;  ///< Those that `bounds` reaches into.
    /// Its place in the solver, during a tick. Slot 0 is all that stands still.
    uint32_t slot = 0;
    std::shared_ptr<const BodyShape> shape;
    Vec3 position;
    Quat rotation;
    Mat3 turn;      ///< `rotation` as a matrix.
    Vec3f to_mass;  ///< From `position` to the center of mass, in the world's axes.
    Aabb bounds;
    /// During a tick, for a body that moves in it: the velocity of the point at `position`.
    Vec3f velocity;
    Vec3f spin;

    BodyFrame() = default;
    BodyFrame(const Body& body, std::shared_ptr<const BodyShape> own) : shape(std::move(own)) { place(body); }

    /// Takes the body's pose, and stands still there.
    void place(const Body& body) {
        position = body.position;
        rotation = to_quat(body.rotation);
        turn = matrix_of(rotation);
        to_mass = turn * shape->distribution_of(body).center;
        // The corners of its cells reach this far beyond its probes.
        const Vec3 half = to_vec3(min(absolute(turn) * hull().half_size(), splat(hull().radius() + 0.37F)));
        bounds = {position - half, position + half};
        cells = bounds.cells();
        velocity = spin = {};
    }

    [[nodiscard]] const Hull& hull() const { return *shape->hull; }
    [[nodiscard]] Vec3 mass_center() const { return position + to_vec3(to_mass); }
    /// A point of the world in the hull's grid coordinates.
    [[nodiscard]] Vec3f grid_from_world(Vec3 point) const {
        return transpose(turn) * to_vec3f(point - position) + hull().middle();
    }
    /// The cells of the hull's grid that a box of the world may touch.
    [[nodiscard]] Box grid_cells_in(const Aabb& box) const {
        const Aabb overlap{max(box.low, bounds.low), min(box.high, bounds.high)};
        const Vec3 center = to_vec3(grid_from_world((overlap.low + overlap.high) * 0.5));
        const Vec3 half = to_vec3(absolute(transpose(turn)) * to_vec3f((overlap.high - overlap.low) * 0.5));
        return intersect(Aabb{center - half, center + half}.grown(0.5).cells(), {{}, hull().cells().size()});
    }
    /// The inverse of its inertia in the world's axes, for a mass of 1.
    [[nodiscard]] Mat3 inverse_inertia(const Body& body) const {
        return turn * shape->distribution_of(body).inverse_inertia * transpose(turn);
    }
    /// All that the body may touch within `ticks`.
    [[nodiscard]] Aabb reach(const Body& body, int ticks) const {
        const double seconds = body.asleep ? 0 : ticks * kTickSeconds;
        const double turning = std::min(std::sqrt(dot(body.spin, body.spin)) * seconds, 1.0) *
                               (hull().radius() + length(to_mass));
        // Other bodies push it about, so a forecast is less sure the longer it is.
        const double pushed = 0.5 * std::max(ticks - 1, 0);
        return bounds.swept(body.velocity * seconds)
            .grown(2 + pushed + turning + kGravity * seconds * seconds);
    }
};

}  // namespace scree::physics
