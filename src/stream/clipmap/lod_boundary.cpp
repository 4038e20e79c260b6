#include "stream/clipmap/lod_boundary.h"

#include <scree/limits.h>

#include <algorithm>

#include "core/try.h"

namespace scree::stream {
namespace {

/// A shorter side has no cells to spare.
constexpr int32_t kShortestWithRim = 8 * kRegionEdge;
/// The rim is crossed while the point goes from this far on one side of the window's middle to as far on the
/// other. A move of the window leaves the point farther out than that, both before and after.
constexpr double kSlide = 16;

Box slid_toward(Vec3 point, Box window) {
    const Vec3 off_center = point - window.center();
    for (int axis = 0; axis < 3; ++axis) {
        if (window.size()[axis] < kShortestWithRim) continue;
        const double share =
            off_center[axis] > -kSlide ? std::min(off_center[axis] / kSlide + 1, 2.0) / 2 : 0;
        const auto ahead = static_cast<int32_t>(kRegionEdge * share);
        window.min[axis] += ahead;
        window.max[axis] -= kRegionEdge - ahead;
    }
    return window;
}

}  // namespace

Result<> LodBoundary::ask(gpu::Context& context, const Changes& changes) {
    const gpu::Buffer& versions = changes.versions();
    if (!versions_) {
        SCREE_ASSIGN(versions_, context.allocate(versions.bytes(), gpu::Memory::kHost, "an endless world"));
    }
    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    commands->copy(versions, 0, versions_, 0, versions.bytes());
    SCREE_ASSIGN(asked_, context.submit(*commands));
    return {};
}

Result<Box> LodBoundary::shown(WorldStore& store, const Changes& changes, Vec3 point, bool waits) {
    gpu::Context& context = store.context();
    const Box& window = store.desc().bounds;
    if (waits) SCREE_TRY(ask(context, changes));
    if (asked_ && (waits || context.done(*asked_))) {
        SCREE_TRY(context.wait(*asked_));
        asked_.reset();
        changed_ = changes.around(window, versions_);
    }
    if (!waits && !asked_) SCREE_TRY(ask(context, changes));
    return unite(slid_toward(point, window), intersect(changed_, window));
}

}  // namespace scree::stream
