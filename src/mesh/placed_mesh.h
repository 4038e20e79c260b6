#pragma once

#include <scree/cell.h>
#include <scree/geometry.h>

#include <array>
#include <optional>

#include "mesh/formats.h"

namespace scree {

/// What Shot::mesh points to. It owns nothing, and is read only while the call that draws it lasts.
struct PlacedMesh {
    Address vertices = 0;   ///< MeshVertex.
    Address triangles = 0;  ///< Three words each.
    Address values = 0;     ///< A cell value for each vertex, or 0 to give all of them `value`.
    /// A word that holds the number of triangles when the GPU comes to draw, or 0 if it is `max_triangles`.
    Address triangle_count = 0;
    uint32_t max_triangles = 0;  ///< No more are drawn, whatever the count says.
    Cell value = Cell::of(kStone);

    /// Position p is at origin + p.x * axes[0] + p.y * axes[1] + p.z * axes[2] in the world. The axes may
    /// stretch, shear and mirror; normals and winding follow. The mesh should lie about within the world.
    Vec3 origin;
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    /// In the world's coordinates; what its normal points to is cut away. Where it opens a closed surface,
    /// the cut is drawn as a solid face.
    std::optional<Plane> clip;
};

}  // namespace scree
