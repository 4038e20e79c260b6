#include "stream/clipmap/lod_boundary.h"

#include <scree/endless.h>

#include <algorithm>

#include "core/try.h"

namespace scree::stream {
namespace {

/// A window side shorter than this has no cells to spare for the boundary.
constexpr int32_t kMinSideWithBoundary = 8 * kRegionEdge;
/// The boundary slides across the outermost regions while the followed point goes from this far on one side
/// of the window's center to as far on the other. When the window moves, the point is farther out than that
/// both before and after, so the boundary does not jump.
constexpr double kSlide = 16;

Box slid_toward(Vec3 point, Box window) {
    const Vec3 off_center = point - window.center();
    for (int axis = 0; axis < 3; ++axis) {
        if (window.size()[axis] < kMinSideWithBoundary) continue;
        const double share =
            off_center[axis] > -kSlide ? std::min(off_center[axis] / kSlide + 1, 2.0) / 2 : 0;
        const auto ahead = static_cast<int32_t>(kRegionEdge * share);
        window.min[axis] += ahead;
        window.max[axis] -= kRegionEdge - ahead;
    }
    return window;
}

}  // namespace

Result<> LodBoundary::ask(WorldStore& store) {
    const Versions& versions = store.versions();
    const uint64_t bytes = versions.region_count() * sizeof(uint32_t);
    if (!versions_) {
        SCREE_ASSIGN(versions_, store.context().allocate(bytes, gpu::Memory::kHost, "an endless world"));
    }
    SCREE_ASSIGN(gpu::Commands* const commands, store.context().begin(gpu::Scope::kWorlds));
    commands->copy(versions.buffer, versions.regions_offset(), versions_, 0, bytes);
    SCREE_ASSIGN(asked_, store.context().submit(*commands));
    return {};
}

Result<Box> LodBoundary::shown(WorldStore& store, const persist::ChunkStore& chunks, Vec3 point, bool waits) {
    if (waits) {
        SCREE_TRY(ask(store));
        SCREE_TRY(store.context().wait(*asked_));
    }
    if (asked_ && store.context().done(*asked_)) {
        asked_.reset();
        changed_ = chunks.changed_box(versions_.host<uint32_t>());
    }
    if (!waits && !asked_) SCREE_TRY(ask(store));
    const Box& window = store.desc().bounds;
    return unite(slid_toward(point, window), intersect(changed_, window));
}

}  // namespace scree::stream
