// Triangulating polygons that may be concave and may have holes.
#pragma once

#include <scree/geometry.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace scree {

using IndexTriple = std::array<uint32_t, 3>;

struct PolygonCorner {
    double x = 0;
    double y = 0;
    uint32_t next =
        0;  ///< The corner that follows it, with the inside on the left. Each follows exactly one.
};

/// Counterclockwise triangles that fill any number of loops, of which clockwise ones are holes. Every corner
/// is used and none is added. If loops cross, triangles overlap, but their border is still exactly the loops.
/// A loop of one or two corners is left out.
std::vector<IndexTriple> triangulate(std::span<const PolygonCorner> corners);

/// The same for one face of a mesh, which need not be quite flat. The triangles keep its winding.
std::vector<IndexTriple> triangulate_face(std::span<const Vec3> corners);

}  // namespace scree
