#include "scan/marcher.h"

#include "core/try.h"
#include "mesh/marching_cubes/cases.h"
#include "scan/shaders.h"

namespace scree {
namespace {

constexpr uint64_t kStripBytes = 4 * sizeof(uint32_t);
constexpr uint64_t kCountBytes = 2 * sizeof(uint32_t);

uint32_t groups_in_layer(Int3 points) {
    return gpu::divide_up(uint64_t{gpu::divide_up(points.x, kStripPoints)} * points.y, kMarchGroup);
}

uint64_t max_groups(Int3 dims) { return groups_in_layer(SurfaceDesc{.samples = {{}, dims}}.grid().size()); }

uint64_t sign_bytes(Int3 dims, int slices) {
    // Rows are read two words at a time.
    return Box{{}, {dims.x, dims.y, slices}}.volume() / 8 + 2 * sizeof(uint32_t);
}

}  // namespace

uint64_t Marcher::layer_bytes(Int3 dims) {
    return sign_bytes(dims, 1) + max_groups(dims) * (kMarchGroup * kStripBytes + kCountBytes) + kCountBytes;
}

Result<Marcher> Marcher::create(gpu::Context& context, Int3 dims, int layers) {
    const auto allocate = [&](uint64_t bytes, gpu::Memory memory = gpu::Memory::kDevice) {
        return context.allocate(bytes, memory, "meshing a scan");
    };
    // The layer after the last is counted too, because the last one's triangles use its vertices.
    const uint64_t counted = layers + 1;
    Marcher marcher;
    SCREE_ASSIGN(marcher.signs_, allocate(sign_bytes(dims, std::min(layers + 3, dims.z))));
    SCREE_ASSIGN(marcher.strips_, allocate(counted * max_groups(dims) * kMarchGroup * kStripBytes));
    SCREE_ASSIGN(marcher.offsets_, allocate((counted * max_groups(dims) + 1) * kCountBytes));
    SCREE_ASSIGN(marcher.totals_, allocate(counted * kCountBytes));
    SCREE_ASSIGN(marcher.host_totals_, allocate(counted * kCountBytes, gpu::Memory::kHost));
    SCREE_ASSIGN(marcher.cases_, allocate(sizeof(CaseTable)));
    SCREE_ASSIGN(marcher.cut_, allocate(sizeof(MarchCut)));
    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    commands->write_value(marcher.cases_, 0, make_case_table(Diagonals::kApart));
    SCREE_TRY(context.submit(*commands));
    return marcher;
}

void Marcher::count(gpu::Commands& commands, const Volume& volume, const SurfaceDesc& surface,
                    Layers layers) {
    Box points = surface.grid();
    points.min.z = layers.first;
    volume_ = volume.ref();
    grid_ = {.strips = strips_.address(), .offsets = offsets_.address(), .size = points.size()};
    first_layer_ = layers.first;
    mirrored_ = volume.left_handed();
    const SampleLevel level = volume.level(surface.iso);
    const auto counted = static_cast<uint32_t>(std::min(layers.end + 1, points.max.z) - layers.first);
    const uint32_t groups = groups_in_layer(grid_.size);
    const Int3 skipped{0, 0, volume_.first_slice};

    commands.pass("meshing");
    commands.write_value(cut_, 0,
                         MarchCut{points.min, surface.samples.min, surface.samples.max, level.threshold,
                                  level.missing, volume.hair()});
    commands.fill(totals_, 0);
    const uint32_t quads = gpu::divide_up(volume.sample_count() * volume_.sample_bits, 128);
    commands.dispatch(
        volume_.sample_bits == 32 ? scan_shaders::kMarchFloatSigns : scan_shaders::kMarchIntegerSigns,
        SignArgs{volume_, signs_.address(), quads - 1, level.threshold},
        gpu::linear_groups(gpu::divide_up(volume.sample_count(), 32 * kMarchGroup)));
    commands.dispatch(scan_shaders::kMarchCount,
                      CountArgs{.grid = grid_,
                                .signs = signs_.address(),
                                .cases = cases_.address(),
                                .totals = totals_.address(),
                                .origin = points.min - skipped,
                                .low = surface.samples.min - skipped,
                                .high = surface.samples.max - skipped,
                                .width = volume_.dims.x,
                                .height = volume_.dims.y},
                      {groups, counted, 1});
    commands.dispatch(scan_shaders::kMarchOffsets, OffsetArgs{offsets_.address(), totals_.address(), groups},
                      {counted, 1, 1});
    commands.copy(totals_, 0, host_totals_, 0, counted * kCountBytes);
}

MeshCounts Marcher::counts(Layers layers) const {
    MeshCounts counts;
    for (int layer = layers.first; layer < layers.end; ++layer) {
        const uint32_t* const total = host_totals_.host<uint32_t>((layer - first_layer_) * kCountBytes);
        counts.vertices += total[0];
        counts.triangles += total[1];
    }
    return counts;
}

void Marcher::write(gpu::Commands& commands, Layers layers, const gpu::Buffer& mesh,
                    uint32_t first_vertex) const {
    MarchGrid grid = grid_;
    grid.first_layer = layers.first - first_layer_;
    const gpu::Groups groups{groups_in_layer(grid.size), static_cast<uint32_t>(layers.end - layers.first), 1};
    const Address triangles = mesh.address() + counts(layers).vertices * sizeof(MeshVertex);
    commands.pass("meshing");
    commands.dispatch(
        volume_.sample_bits == 32 ? scan_shaders::kMarchFloatVertices : scan_shaders::kMarchIntegerVertices,
        VertexArgs{grid, volume_, cut_.address(), mesh.address()}, groups);
    commands.dispatch(scan_shaders::kMarchTriangles,
                      TriangleArgs{grid, cases_.address(), triangles, first_vertex, mirrored_ ? 1U : 0U},
                      groups);
}

Result<> check_triangles(uint64_t triangles) {
    // Three times as many vertices still have 32-bit numbers.
    constexpr uint64_t kMaxTriangles = 1'000'000'000;
    if (triangles <= kMaxTriangles) return {};
    return fail("the surface has more than {} triangles; choose another level or a smaller region",
                kMaxTriangles);
}

}  // namespace scree
