#include "core/polygon.h"

#include <gtest/gtest.h>

#include <numbers>

#include "support/rng.h"

namespace scree::test {
namespace {

using Corners = std::vector<PolygonCorner>;

/// Adds a loop whose corners lie between two radii, and returns its signed area.
double add_star(Corners& corners, Rng& rng, double inner, double outer, bool hole) {
    const auto first = static_cast<uint32_t>(corners.size());
    const int count = rng.between(8, 40);
    for (int i = 0; i < count; ++i) {
        const double angle = (hole ? -2 : 2) * std::numbers::pi * i / count;
        const double radius = rng.real(inner, outer);
        // Whole numbers put many corners in line, as cutting cubes does.
        corners.push_back({std::round(radius * std::cos(angle)), std::round(radius * std::sin(angle)),
                           first + (i + 1) % count});
    }
    double area = 0;
    for (uint32_t i = first; i < corners.size(); ++i) {
        const PolygonCorner& next = corners[corners[i].next];
        area += (corners[i].x * next.y - corners[i].y * next.x) / 2;
    }
    return area;
}

TEST(Polygon, TrianglesFillConcaveLoopsWithHolesAndIslandsExactly) {
    Rng rng(1);
    for (int round = 0; round < 200; ++round) {
        Corners corners;
        double area = add_star(corners, rng, 150, 200, false);
        area += add_star(corners, rng, 70, 120, true);
        area += add_star(corners, rng, 30, 50, false);
        const std::vector<IndexTriple> triangles = triangulate(corners);
        ASSERT_EQ(triangles.size(), corners.size() - 2);
        for (const auto& [a, b, c] : triangles) {
            const double twice = (corners[b].x - corners[a].x) * (corners[c].y - corners[a].y) -
                                 (corners[b].y - corners[a].y) * (corners[c].x - corners[a].x);
            ASSERT_GE(twice, 0) << round;
            area -= twice / 2;
        }
        ASSERT_EQ(area, 0) << round;
    }
}

}  // namespace
}  // namespace scree::test
