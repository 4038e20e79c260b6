#pragma once

#include <optional>

#include "scan/marcher.h"

namespace scree {

/// A whole scan on the GPU, and a surface of it that stays there.
class LiveSurface {
public:
    /// The device memory that it takes before it has a surface.
    [[nodiscard]] static uint64_t scan_bytes(const Scan& scan);
    /// `scan` must have passed its check. Waits for the GPU.
    [[nodiscard]] static Result<LiveSurface> create(gpu::Context& context, const Scan& scan);

    /// Moves the mesh on toward that of `wanted`, without waiting. If that does not fit, one call fails and
    /// the mesh stays as it is.
    Result<> follow(const SurfaceDesc& wanted);
    /// Meshes `wanted` anew. Waits for its counts, but not for the mesh.
    Result<> remesh(const SurfaceDesc& wanted);

    [[nodiscard]] const Volume& volume() const { return volume_; }
    /// What the work that has been submitted leaves in the mesh. None before the first.
    [[nodiscard]] const std::optional<SurfaceDesc>& meshed() const { return meshed_; }
    [[nodiscard]] MeshCounts counts() const { return counts_; }
    /// The vertices, then the triangles.
    [[nodiscard]] const gpu::Buffer& mesh() const { return mesh_; }

private:
    Result<> count(const SurfaceDesc& wanted);
    Result<> write();

    std::shared_ptr<gpu::Context> context_;
    Volume volume_;
    Marcher marcher_;
    gpu::Buffer mesh_;
    MeshCounts counts_;
    std::optional<SurfaceDesc> counted_;
    std::optional<SurfaceDesc> meshed_;
    gpu::Serial counting_ = 0;  ///< The batch whose counts have not been used yet, or 0.
};

}  // namespace scree
