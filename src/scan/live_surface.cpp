#include "scan/live_surface.h"

#include <utility>

#include "core/try.h"

namespace scree {
namespace {

Layers layers_of(const SurfaceDesc& surface) { return {surface.grid().min.z, surface.grid().max.z}; }

int max_layers(const Scan& scan) { return SurfaceDesc{.samples = {{}, scan.dims}}.grid().size().z; }

}  // namespace

uint64_t LiveSurface::scan_bytes(const Scan& scan) {
    return slice_bytes(scan) * scan.dims.z + Marcher::layer_bytes(scan.dims) * (max_layers(scan) + 1);
}

Result<LiveSurface> LiveSurface::create(gpu::Context& context, const Scan& scan) {
    LiveSurface surface;
    surface.context_ = context.shared_from_this();
    SCREE_ASSIGN(surface.volume_, Volume::create(context, scan, scan.dims.z));
    SCREE_ASSIGN(surface.marcher_, Marcher::create(context, scan.dims, max_layers(scan)));
    SCREE_TRY(surface.volume_.load(context, scan, 0, scan.dims.z));
    return surface;
}

Result<> LiveSurface::count(const SurfaceDesc& wanted) {
    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
    marcher_.count(*commands, volume_, wanted, layers_of(wanted));
    SCREE_ASSIGN(counting_, context_->submit(*commands));
    counted_ = wanted;
    return {};
}

Result<> LiveSurface::write() {
    SCREE_TRY(context_->wait(std::exchange(counting_, 0)));
    const Layers layers = layers_of(*counted_);
    const MeshCounts counts = marcher_.counts(layers);
    SCREE_TRY(check_triangles(counts.triangles));
    if (counts.bytes() > mesh_.bytes()) {
        // A level that is being dragged should not allocate on every frame.
        const uint64_t roomy = mesh_ ? counts.bytes() / 2 * 3 : 0;
        const uint64_t most = std::min(context_->free_bytes(), context_->max_buffer_bytes()) / 16 * 16;
        SCREE_ASSIGN(mesh_, context_->allocate(std::max(counts.bytes(), std::min(roomy, most)),
                                               gpu::Memory::kDevice, "the scan's surface at this level"));
    }
    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
    marcher_.write(*commands, layers, mesh_, 0);
    SCREE_TRY(context_->submit(*commands));
    counts_ = counts;
    meshed_ = counted_;
    return {};
}

Result<> LiveSurface::follow(const SurfaceDesc& wanted) {
    if (counting_ != 0 && context_->done(counting_)) SCREE_TRY(write());
    if (counting_ == 0 && counted_ != wanted) return count(wanted);
    return {};
}

Result<> LiveSurface::remesh(const SurfaceDesc& wanted) {
    SCREE_TRY(count(wanted));
    return write();
}

}  // namespace scree
