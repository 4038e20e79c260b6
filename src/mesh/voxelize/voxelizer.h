// The parts of voxelize_mesh.
#pragma once

#include <scree/model.h>
#include <scree/progress.h>

#include <vector>

#include "core/triangles.h"
#include "formats/mesh/painted_mesh.h"

namespace scree::voxelizer {

/// A mesh measured in cells from its low corner, with its colors as cells have them.
class Surface {
public:
    /// `mesh` must outlive it, and have finite positions that are not all the same.
    Surface(const io::PaintedMesh& mesh, int cells);

    [[nodiscard]] Vec3 size() const { return size_; }
    [[nodiscard]] size_t triangle_count() const { return mesh_.triangles.size(); }
    [[nodiscard]] MeshTriangle triangle(size_t index) const;
    /// The color of the point with these weights for the triangle's corners.
    [[nodiscard]] uint16_t color_at(size_t triangle, Vec3 weights) const;
    /// Whether the texture has a hole at that point.
    [[nodiscard]] bool is_cut_out(size_t triangle, Vec3 weights) const;
    [[nodiscard]] const std::vector<Look>& palette() const { return palette_; }

private:
    /// The RGBA of the triangle's texture there; white if it has none.
    [[nodiscard]] std::array<uint8_t, 4> texel_of(size_t triangle, Vec3 weights) const;
    [[nodiscard]] Rgb rgb_at(size_t triangle, Vec3 weights) const;

    const io::PaintedMesh& mesh_;
    Vec3 low_;
    double scale_ = 1;
    Vec3 size_;
    std::vector<uint16_t> flat_colors_;  ///< For each triangle; kDirectColor where its color varies.
    std::vector<Look> palette_;
};

/// The cells whose centers are inside.
Result<CellGrid> fill_solid(const Surface& surface, const Progress& progress);

/// The cells that the triangles touch.
Result<CellGrid> fill_shell(const Surface& surface, const Progress& progress);

}  // namespace scree::voxelizer
