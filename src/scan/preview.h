// A mesh from the host, drawn in place of a scan's live surface.
#pragma once

#include <scree/mesh.h>
#include <scree/model.h>

#include "gpu/context.h"
#include "mesh/placed_mesh.h"

namespace scree {

/// A mesh's vertices, colors and triangles on the GPU.
class PreviewMesh {
public:
    /// A mesh without looks gets the cell value `plain`. Waits for the GPU.
    [[nodiscard]] static Result<PreviewMesh> create(gpu::Context& context, const Mesh& mesh, Cell plain);

    /// Points `placed` at this mesh.
    void place(PlacedMesh& placed) const;

private:
    gpu::Buffer vertices_;
    gpu::Buffer values_;
    gpu::Buffer triangles_;
    uint32_t triangle_count_ = 0;
};

/// Stone in the cells of `bounds` whose centers are inside a closed mesh that lies where `placed` says.
/// `bounds` starts at 0.
[[nodiscard]] Result<CellGrid> cells_inside(const Mesh& mesh, const PlacedMesh& placed, const Box& bounds);

}  // namespace scree
