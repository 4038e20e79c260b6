#pragma once

#include <scree/renderer.h>

#include <memory>
#include <optional>

#include "gpu/raster.h"
#include "mesh/chunks/chunk_mesh.h"
#include "render/geometry/mesh/mesh_draw.h"
#include "render/visibility/visibility.h"

namespace scree {

/// Fills the G-buffer by rasterising a mesh: the shot's own, or a mesh of the world's cells that this class
/// maintains.
class MeshView {
public:
    /// Prepares to draw the shot, and adds its clipping plane to `frame`. Returns false if rays must be
    /// traced instead: when the shot asks for them or, unless `waits` is set, during the few frames that the
    /// world's first mesh takes to build.
    [[nodiscard]] Result<bool> prepare(const World& world, const Shot& shot, FrameSetup& frame, bool waits);
    /// Takes the place of Visibility::trace_view.
    void draw(gpu::Commands& commands, const WorldRef& world, const Visibility& visibility,
              bool with_sun) const;
    /// The MeshDraw of the last draw, with the number of vertices that were left after culling.
    [[nodiscard]] const gpu::Buffer& last_draw() const { return draw_buffer_; }

private:
    Result<> follow(const World& world, DrawMethod method, bool waits);
    Result<> allocate(gpu::Context& context, const FrameSetup& frame, uint32_t faces);

    std::weak_ptr<WorldStore> world_;
    DrawMethod method_ = DrawMethod::kRays;
    std::optional<ChunkMesh> cells_;
    std::unique_ptr<gpu::Raster> raster_;
    std::pair<int, int> size_;
    gpu::Buffer draw_buffer_;
    gpu::Buffer shown_;
    MeshDraw draw_{};
};

}  // namespace scree
