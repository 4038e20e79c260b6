#pragma once

#include "gpu/context.h"
#include "mesh/formats.h"
#include "mesh/marching_cubes/march_args.h"
#include "scan/volume.h"

namespace scree {

inline constexpr uint64_t kTriangleBytes = 3 * sizeof(uint32_t);

struct MeshCounts {
    uint64_t vertices = 0;
    uint64_t triangles = 0;

    [[nodiscard]] uint64_t bytes() const {
        return vertices * sizeof(MeshVertex) + triangles * kTriangleBytes;
    }
};

/// The surface of some of a volume's samples. Its grid has a point at each of them and, unless it is open, a
/// border of points that are outside.
struct SurfaceDesc {
    Box samples;
    double iso = 0;
    bool open = false;

    friend bool operator==(const SurfaceDesc&, const SurfaceDesc&) = default;
    [[nodiscard]] Box grid() const {
        const Int3 border = open ? Int3{} : Int3{1, 1, 1};
        return {samples.min - border, samples.max + border};
    }
};

/// Layers of a grid from `first` up to `end`, by the slice that each lies in.
struct Layers {
    int first = 0;
    int end = 0;
};

/// Marching cubes on a volume, in two passes: one counts, and the other writes once the output has been
/// allocated.
class Marcher {
public:
    /// The device memory that it takes for each layer.
    [[nodiscard]] static uint64_t layer_bytes(Int3 dims);
    /// For up to `layers` at a time of a scan with these `dims`.
    [[nodiscard]] static Result<Marcher> create(gpu::Context& context, Int3 dims, int layers);

    /// `volume` must hold the slices from one before `layers` to two after, as far as the scan has them, and
    /// no more than that.
    void count(gpu::Commands& commands, const Volume& volume, const SurfaceDesc& surface, Layers layers);
    /// Of some of the counted layers, once counting has finished.
    [[nodiscard]] MeshCounts counts(Layers layers) const;
    /// Writes some of the counted layers' vertices and then their triangles to the start of `mesh`. Triangles
    /// number the vertices of all counted layers from `first_vertex` on, and then those of the next layer.
    void write(gpu::Commands& commands, Layers layers, const gpu::Buffer& mesh, uint32_t first_vertex) const;

private:
    gpu::Buffer signs_;
    gpu::Buffer strips_;
    gpu::Buffer offsets_;
    gpu::Buffer totals_;
    gpu::Buffer host_totals_;
    gpu::Buffer cases_;
    gpu::Buffer cut_;

    // What was counted.
    VolumeRef volume_{};
    MarchGrid grid_{};
    int first_layer_ = 0;
    bool mirrored_ = false;
};

/// Fails if a surface has more triangles than a mesh may.
Result<> check_triangles(uint64_t triangles);

}  // namespace scree
