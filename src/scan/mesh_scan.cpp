// mesh_scan. A *slab* is as many layers as the device holds the samples of, and a *piece* as many of those as
// it holds the mesh of. Neither changes the result, because vertices are numbered layer by layer.
#include <scree/mesher.h>

#include <span>

#include "core/access.h"
#include "core/parallel.h"
#include "core/try.h"
#include "mesh/marching_cubes/readback.h"
#include "scan/head_up.h"
#include "scan/marcher.h"

namespace scree {
namespace {

// Larger slabs and pieces save nothing, and take longer to allocate.
constexpr uint64_t kSlabBytes = uint64_t{256} << 20;
constexpr uint64_t kPieceBytes = uint64_t{4} << 20;
/// The slices that a slab needs besides those of its own layers.
constexpr int kExtraSlices = 3;

template <class T>
void make_room(std::vector<T>& items, uint64_t more) {
    if (items.size() + more > items.capacity()) items.reserve(items.size() + std::max(more, items.size()));
}

/// Touching fresh memory takes longer than all the kernels do, so each array has a thread.
void append_piece(std::span<const MeshVertex> vertices, std::span<const uint32_t> indices, Mesh& mesh) {
    // Each vector is moved out while it grows, because the three share a cache line.
    const auto extend = [vertices](std::vector<Float3>& items, auto item_of) {
        std::vector<Float3> grown = std::move(items);
        for (const MeshVertex& vertex : vertices) grown.push_back(item_of(vertex));
        items = std::move(grown);
    };
    in_parallel(3, [&](size_t array) {
        if (array == 0) extend(mesh.normals, [](const MeshVertex& one) { return unpack_normal(one.normal); });
        if (array == 1) extend(mesh.positions, [](const MeshVertex& one) { return position_of(one); });
        if (array == 2) mesh.indices.insert(mesh.indices.end(), indices.begin(), indices.end());
    });
}

class ScanMesher {
public:
    ScanMesher(gpu::Context& context, const Scan& scan, const ScanMeshDesc& desc)
        : context_(context),
          scan_(scan),
          progress_(desc.progress),
          surface_{{{}, scan.dims}, desc.iso, desc.open} {}

    Result<> add_to(Mesh& mesh) {
        const Box grid = surface_.grid();
        // Half of the memory is left for pieces. Dropped buffers count until the device is idle.
        SCREE_TRY(context_.wait_idle());
        const uint64_t room = std::min(context_.free_bytes() / 2, kSlabBytes);
        const auto fitting = static_cast<int>(room / (slice_bytes(scan_) + Marcher::layer_bytes(scan_.dims)));
        const int layers = std::clamp(fitting - kExtraSlices, 1, grid.size().z);
        SCREE_ASSIGN(volume_, Volume::create(context_, scan_, std::min(layers + kExtraSlices, scan_.dims.z)));
        SCREE_ASSIGN(marcher_, Marcher::create(context_, scan_.dims, layers));
        piece_bytes_ = std::min(context_.free_bytes() / 16 * 16, kPieceBytes);
        for (int first = grid.min.z; first < grid.max.z; first += layers) {
            SCREE_TRY(add_slab({first, std::min(first + layers, grid.max.z)}, mesh));
        }
        return {};
    }

private:
    Result<> add_slab(Layers slab, Mesh& mesh) {
        SCREE_TRY(
            volume_.load(context_, scan_, std::max(slab.first - 1, 0), std::min(slab.end + 2, scan_.dims.z)));
        SCREE_ASSIGN(gpu::Commands* const commands, context_.begin());
        marcher_.count(*commands, volume_, surface_, slab);
        SCREE_TRY(context_.submit(*commands));
        SCREE_TRY(context_.wait_idle());

        const MeshCounts counts = marcher_.counts(slab);
        SCREE_TRY(check_triangles(mesh.indices.size() / 3 + counts.triangles));
        make_room(mesh.positions, counts.vertices);
        make_room(mesh.normals, counts.vertices);
        make_room(mesh.indices, 3 * counts.triangles);
        const auto first_vertex = static_cast<uint32_t>(mesh.positions.size());
        for (Layers piece{slab.first, slab.first}; piece.end < slab.end; piece.first = piece.end) {
            uint64_t bytes = 0;
            for (; piece.end < slab.end; ++piece.end) {
                bytes += marcher_.counts({piece.end, piece.end + 1}).bytes();
                if (bytes > piece_bytes_ && piece.end > piece.first) break;
            }
            SCREE_TRY(add_piece(piece, first_vertex, mesh));
            const Box grid = surface_.grid();
            if (progress_) progress_("Meshing", static_cast<double>(piece.end - grid.min.z) / grid.size().z);
        }
        return {};
    }

    Result<> add_piece(Layers piece, uint32_t first_vertex, Mesh& mesh) {
        const MeshCounts counts = marcher_.counts(piece);
        if (counts.bytes() == 0) return {};
        if (counts.bytes() > piece_.bytes()) {
            piece_bytes_ = std::max(piece_bytes_, counts.bytes());
            piece_ = {};
            SCREE_ASSIGN(piece_, context_.allocate(piece_bytes_, gpu::Memory::kDevice, "a scan's mesh"));
            SCREE_ASSIGN(host_piece_, context_.allocate(piece_.bytes(), gpu::Memory::kHost, "a scan's mesh"));
        }
        SCREE_ASSIGN(gpu::Commands* const commands, context_.begin());
        marcher_.write(*commands, piece, piece_, first_vertex);
        commands->copy(piece_, 0, host_piece_, 0, counts.bytes());
        SCREE_TRY(context_.submit(*commands));
        SCREE_TRY(context_.wait_idle());
        const std::span<const MeshVertex> vertices(host_piece_.host<MeshVertex>(), counts.vertices);
        const uint32_t* const indices = host_piece_.host<uint32_t>(counts.vertices * sizeof(MeshVertex));
        append_piece(vertices, {indices, 3 * counts.triangles}, mesh);
        return {};
    }

    gpu::Context& context_;
    const Scan& scan_;
    const Progress& progress_;
    SurfaceDesc surface_;
    Volume volume_;
    Marcher marcher_;
    uint64_t piece_bytes_ = 0;
    gpu::Buffer piece_;
    gpu::Buffer host_piece_;
};

/// The six sides of the box of samples, each a little inside it, so that rounding leaves no cap behind its
/// plane.
std::vector<Plane> borders_of(const Scan& scan) {
    const std::array steps{scan.x_step, scan.y_step, scan.z_step};
    const Vec3 first = scan.slice_origins.front();
    const Vec3 last =
        scan.slice_origins.back() + scan.x_step * (scan.dims.x - 1) + scan.y_step * (scan.dims.y - 1);
    std::vector<Plane> borders;
    for (size_t axis = 0; axis < 3; ++axis) {
        Vec3 normal = normalize(cross(steps[(axis + 1) % 3], steps[(axis + 2) % 3]));
        if (dot(normal, steps[axis]) < 0) normal = -normal;
        const double slack = dot(normal, steps[axis]) / 512;
        borders.push_back({normal, dot(normal, last) - slack});
        borders.push_back({-normal, -dot(normal, first) - slack});
    }
    return borders;
}

}  // namespace

Plane scan_cut(const Scan& scan, Vec3 outward, double share) {
    const ScanExtent extent(scan);
    const auto [lowest, highest] = std::minmax({dot(outward, extent.low), dot(outward, extent.high)});
    return {to_lps(outward), std::lerp(highest, lowest, share)};
}

Result<Mesh> mesh_scan(Device& device, const Scan& scan, const ScanMeshDesc& desc) {
    SCREE_TRY(check_scan(scan));
    SCREE_TRY(check_level(desc.iso));
    Mesh mesh{.space = MeshSpace::kPatient, .borders = borders_of(scan)};
    // With no cubes, there would be vertices and no triangles.
    if (desc.open && std::min({scan.dims.x, scan.dims.y, scan.dims.z}) == 1) return mesh;
    SCREE_TRY(ScanMesher(*context_of(device), scan, desc).add_to(mesh));
    return mesh;
}

}  // namespace scree
