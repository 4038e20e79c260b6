#include <scree/scan_view.h>

#include "core/access.h"
#include "core/try.h"
#include "mesh/placed_mesh.h"
#include "scan/head_up.h"
#include "scan/live_surface.h"
#include "scan/preview.h"
#include "scan/shaders.h"
#include "scan/thinning.h"
#include "voxel/edit/edit_plan.h"

namespace scree {
namespace {

/// Ivory, in five bits a channel.
constexpr uint16_t kScanColor = kDirectColor | 27U << 10 | 25U << 5 | 21U;

/// A third of the memory goes to the samples, which leaves room for most surfaces and for the picture.
uint64_t fitting_samples(const gpu::Context& context, const Scan& scan) {
    // Kernels address the samples' bytes with 32 bits.
    const uint64_t room = std::min({context.free_bytes() / 3, context.max_buffer_bytes(), uint64_t{1} << 31});
    const double share = static_cast<double>(room) / static_cast<double>(LiveSurface::scan_bytes(scan));
    return static_cast<uint64_t>(share * static_cast<double>(Box{{}, scan.dims}.volume()));
}

Result<LiveSurface> meshed_surface(gpu::Context& context, const Scan& scan, double iso) {
    SCREE_ASSIGN(LiveSurface surface, LiveSurface::create(context, scan));
    SCREE_TRY(surface.remesh({{{}, scan.dims}, iso}));
    return surface;
}

/// A surface's size is known only after counting its faces, so the scan is downsampled until its surface fits
/// too.
Result<LiveSurface> fitting_surface(gpu::Context& context, const Scan& scan, const ScanViewDesc& desc) {
    constexpr uint64_t kMinSamples = uint64_t{16} * 16 * 16;
    // For the shadows' cells and the picture. Drawing also takes a word for each triangle.
    const uint64_t spare = std::min(context.free_bytes() / 2, uint64_t{256} << 20);
    uint64_t samples =
        std::min({desc.max_samples, fitting_samples(context, scan), Box{{}, scan.dims}.volume()});
    for (;; samples /= 3) {
        const Int3 strides = strides_to_fit(scan, samples);
        Result<LiveSurface> surface = strides == Int3(1, 1, 1)
                                          ? meshed_surface(context, scan, desc.iso)
                                          : meshed_surface(context, thinned(scan, strides), desc.iso);
        const bool fits =
            surface && surface->counts().triangles * sizeof(uint32_t) + spare <= context.free_bytes();
        if (fits || samples <= kMinSamples) return surface;
        surface = Error{};
        SCREE_TRY(context.wait_idle());
    }
}

}  // namespace

struct ScanView::Impl {
    LiveSurface surface;
    World world;
    PlacedMesh mesh;
    VolumeSource source;
    Vec3 size;
    std::optional<Ticket<EditReport>> shadows;
    std::optional<PreviewMesh> preview;  ///< If there is one, `mesh` points to it and not to `surface`.

    [[nodiscard]] SurfaceDesc surface_at(double iso) const { return {{{}, source.volume.dims}, iso}; }

    void take_surface() {
        mesh.values = 0;
        mesh.vertices = surface.mesh().address();
        mesh.triangles = mesh.vertices + surface.counts().vertices * sizeof(MeshVertex);
        mesh.max_triangles = static_cast<uint32_t>(surface.counts().triangles);
        source.threshold = surface.volume().level(surface.meshed()->iso).threshold;
        WorldStore& store = *store_of(world);
        shadows = queue_edit(store, EditPlan::over(store, world.bounds(), MaterialSet::all(),
                                                   scan_shaders::kVolumeCells, source));
    }
};

ScanView::ScanView(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
ScanView::ScanView(ScanView&&) noexcept = default;
ScanView& ScanView::operator=(ScanView&&) noexcept = default;
ScanView::~ScanView() = default;

Result<ScanView> ScanView::create(Device& device, const Scan& scan, const ScanViewDesc& desc) {
    SCREE_TRY(check_scan(scan));
    SCREE_TRY(check_level(desc.iso));
    gpu::Context& context = *context_of(device);

    const ScanExtent extent(scan);
    const double edge = extent.longest() / kSide;
    Box bounds;
    for (int axis = 0; axis < 3; ++axis) {
        const double side = std::ceil((extent.high - extent.low)[axis] / edge);
        bounds.max[axis] = std::clamp(static_cast<int32_t>(side), 1, kSide);
    }
    SCREE_ASSIGN(World world, World::create(device, {.bounds = bounds}));
    SCREE_ASSIGN(LiveSurface surface, fitting_surface(context, scan, desc));
    const PlacedMesh mesh{
        .value = Cell::of(kStone, kScanColor),
        .origin = extent.low * (-1 / edge),
        .axes = {head_up({1 / edge, 0, 0}), head_up({0, 1 / edge, 0}), head_up({0, 0, 1 / edge})}};
    const VolumeSource source{.volume = surface.volume().ref(),
                              .first_center = to_floats(to_lps(extent.low + Vec3{0.5, 0.5, 0.5} * edge)),
                              .cell_edge = static_cast<float>(edge)};

    auto impl = std::make_unique<Impl>(
        Impl{std::move(surface), std::move(world), mesh, source, (extent.high - extent.low) * (1 / edge)});
    impl->take_surface();
    SCREE_TRY(impl->shadows->wait());
    return ScanView(std::move(impl));
}

Result<> ScanView::follow(double iso) {
    SCREE_TRY(check_level(iso));
    Impl& impl = *impl_;
    impl.world.poll();
    const double before = this->iso();
    SCREE_TRY(impl.surface.follow(impl.surface_at(iso)));
    if (this->iso() != before && !impl.preview) impl.take_surface();
    if (impl.shadows && impl.shadows->ready()) {
        const Ticket<EditReport> shadows = *std::exchange(impl.shadows, std::nullopt);
        SCREE_TRY(shadows.wait());
    }
    return {};
}

Result<> ScanView::show_mesh(const Mesh& mesh) {
    Impl& impl = *impl_;
    SCREE_ASSIGN(PreviewMesh preview,
                 PreviewMesh::create(store_of(impl.world)->context(), mesh, impl.mesh.value));
    SCREE_ASSIGN(CellGrid cells, cells_inside(mesh, impl.mesh, impl.world.bounds()));
    SCREE_TRY(impl.world.restore({std::move(cells)}, 0).wait());
    impl.preview = std::move(preview);
    impl.preview->place(impl.mesh);
    return {};
}

void ScanView::show_level() {
    if (std::exchange(impl_->preview, std::nullopt)) impl_->take_surface();
}

Vec3 ScanView::world_from_patient(Vec3 point) const {
    return impl_->mesh.origin + head_up(point) * impl_->mesh.axes[0].x;
}

Vec3 ScanView::patient_from_world(Vec3 point) const {
    return to_lps(point - impl_->mesh.origin) * (1 / impl_->mesh.axes[0].x);
}

void ScanView::clip(Vec3 point, Vec3 direction) {
    impl_->mesh.clip.reset();
    if (direction != Vec3{}) impl_->mesh.clip = Plane{normalize(direction), dot(normalize(direction), point)};
}

Vec3 ScanView::size() const { return impl_->size; }
World& ScanView::world() { return impl_->world; }
const PlacedMesh* ScanView::mesh() const { return &impl_->mesh; }
double ScanView::iso() const { return impl_->surface.meshed()->iso; }
uint64_t ScanView::triangles() const { return impl_->surface.counts().triangles; }
Int3 ScanView::dims() const { return impl_->source.volume.dims; }

}  // namespace scree
