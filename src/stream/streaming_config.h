#pragma once

#include <scree/endless.h>

#include "core/try.h"
#include "gpu/context.h"

namespace scree::stream {

/// How much of an endless world a device holds. The window is the same on all devices, because it decides
/// what moves.
struct StreamingConfig {
    Int3 window;
    int ring_edge = 0;
    double view_distance = 0;
    std::string warning;  ///< If the memory budget has shortened the view.

    [[nodiscard]] static Result<StreamingConfig> of(const Land& land, const gpu::Context& context);
    [[nodiscard]] Box window_around(Vec3 point) const;

    /// Adds a remedy to an out-of-memory error, unless this is the empty config of a bounded world.
    template <class T>
    [[nodiscard]] Result<T> blame_window(Result<T> result) const {
        if (result || result.error().code != ErrorCode::kOutOfMemory || window == Int3{}) return result;
        return fail(ErrorCode::kOutOfMemory,
                    "a window of {} x {} x {} cells does not fit; give the land a smaller one, as with --set "
                    "window=[256,256,256]: {}",
                    window.x, window.y, window.z, result.error().message);
    }
};

}  // namespace scree::stream
