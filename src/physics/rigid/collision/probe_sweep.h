// A probe against a grid of cells, whose surface is that of its cubes with edges rounded by half a cell.
#pragma once

#include <array>
#include <bit>

#include "physics/rigid/float_math.h"

namespace scree::physics {

/// Between the centers of cells that touch. The rest of a cell is play, which lets a peg into its hole.
inline constexpr float kTouchDistance = 0.96F;
/// Contacts are speculative up to this distance, and a manifold holds until its bodies have moved so far.
inline constexpr float kContactMargin = 0.2F;
/// A probe whose path is shorter is tested at its start alone.
inline constexpr float kShortPath = 0.5F;
/// The middle one of 27 neighbors.
inline constexpr int kOwnCellBit = 13;

/// Whether a normal, in the probe's own axes, would press one of its solid neighbors in first.
inline bool is_shielded(unsigned links, Vec3f normal) {
    constexpr float kCone = 0.6F;
    const auto sides = [](float part) { return (part > kCone ? 1U : 0U) | (part < -kCone ? 2U : 0U); };
    return (links & (sides(normal.x) | sides(normal.y) << 2 | sides(normal.z) << 4)) != 0;
}

/// Calls `visit(offset, mask)` for each face, edge or corner that a point can see among the 27 cells around
/// it. The point is `within` from the center of the middle one, and `offset` from that of the feature's cell.
/// `mask` is 0 on the axes along which the feature runs on into the next cell, so that a flat floor has no
/// inner edges.
template <class Visit>
void for_each_feature(uint32_t cells, Vec3f within, Visit visit) {
    // The cells of the middle plane across each axis.
    constexpr uint32_t kMiddleX = 0x2492492;
    constexpr uint32_t kMiddleY = 0x0e07038;
    constexpr uint32_t kMiddleZ = 0x003fe00;
    // A cell hides those that are one step farther from the middle.
    const auto behind = [](uint32_t bits) {
        return (bits & kMiddleX) << 1 | (bits & kMiddleX) >> 1 | (bits & kMiddleY) << 3 |
               (bits & kMiddleY) >> 3 | (bits & kMiddleZ) << 9 | (bits & kMiddleZ) >> 9;
    };
    const uint32_t ends_x = ~(kMiddleX & (within.x > 0 ? cells >> 1 : cells << 1));
    const uint32_t ends_y = ~(kMiddleY & (within.y > 0 ? cells >> 3 : cells << 3));
    const uint32_t ends_z = ~(kMiddleZ & (within.z > 0 ? cells >> 9 : cells << 9));
    for (uint32_t left = cells & ~behind(cells | behind(cells)); left != 0; left &= left - 1) {
        const int i = std::countr_zero(left);
        const auto bit = [i](uint32_t bits) { return static_cast<float>(bits >> i & 1); };
        visit(within - to_vec3f(Int3{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}),
              Vec3f{bit(ends_x), bit(ends_y), bit(ends_z)});
    }
}

/// For a point inside a cell: the nearest open side that `accepts`, or 0.
template <class Accepts>
Vec3f nearest_exit(uint32_t cells, Vec3f within, Accepts accepts) {
    constexpr std::array<Int3, 6> kSides{
        {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
    Vec3f best;
    for (const Int3 side : kSides) {
        const Vec3f normal = to_vec3f(side);
        if ((cells >> (kOwnCellBit + side.x + 3 * side.y + 9 * side.z) & 1) != 0 || !accepts(normal))
            continue;
        if (best == Vec3f{} || dot(normal, within) > dot(best, within)) best = normal;
    }
    return best;
}

/// How many steps of at most one cell a probe takes along `path`.
inline int steps_along(Vec3f path) {
    return dot(path, path) < kShortPath * kShortPath ? 0 : static_cast<int>(length(path) + 1);
}

/// The offset from a feature at first touch, or else at closest approach, so that a near miss is not
/// deflected.
inline Vec3f offset_at_touch(Vec3f offset, Vec3f step) {
    const float closing = dot(offset, step);
    const float outside = dot(offset, offset) - kTouchDistance * kTouchDistance;
    if (closing >= -1e-3F || outside <= 0) return offset;
    const float square = dot(step, step);
    const float root = std::sqrt(std::max(0.0F, closing * closing - square * outside));
    return offset + step * std::min(1.0F, (-closing - root) / square);
}

/// Moves a probe from `start` along `path`, and calls `found(normal, separation)` for what it touches at the
/// start and what it hits first. `neighbors(point)` gives the 27 cells around a point, and `accepts(normal)`
/// can veto a contact. Separations are those at the start.
template <class Neighbors, class Accepts, class Found>
void sweep_probe(Vec3f start, Vec3f path, Neighbors neighbors, Accepts accepts, Found found) {
    const int steps = steps_along(path);
    const Vec3f step = steps > 0 ? path * (1 / static_cast<float>(steps)) : path;
    bool hit = false;
    for (int k = 0; k <= steps && !hit; ++k) {
        const Vec3f gone = step * static_cast<float>(k);
        const uint32_t cells = neighbors(start + gone);
        if (cells == 0) continue;
        const Vec3f within = start + gone - middle_of(truncated(start + gone));
        if ((cells >> kOwnCellBit & 1) != 0) {
            const Vec3f exit = k == 0 ? nearest_exit(cells, within, accepts) : Vec3f{};
            if (exit != Vec3f{}) found(exit, dot(exit, within) - kTouchDistance);
            return;
        }
        for_each_feature(cells, within, [&](Vec3f from_cell, Vec3f mask) {
            const Vec3f offset = times_each(from_cell, mask);
            const Vec3f closest = offset_at_touch(offset, times_each(step, mask));
            const float distance = length(closest);
            const bool strikes = dot(offset, step) <= -0.05F && distance <= kTouchDistance + 0.02F;
            if (k > 0 ? !strikes : distance > kTouchDistance + kContactMargin) return;
            const Vec3f normal = closest * (1 / (distance + 1e-20F));
            if (!accepts(normal)) return;
            found(normal, dot(normal, offset - gone) - kTouchDistance);
            hit = k > 0;
        });
    }
}

}  // namespace scree::physics
