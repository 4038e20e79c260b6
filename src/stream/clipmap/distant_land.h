#pragma once

#include "stream/clipmap/clipmap.h"

namespace scree {

/// What an engine tells the renderer about the land around an endless world's window.
struct DistantLand {
    std::shared_ptr<stream::Clipmap> clipmap;
    /// The part of the window that is drawn as cells; see LodBoundary. None until the window follows a point.
    std::optional<Box> cells;
    /// The world's revision, if `cells` is known to hold every change up to that.
    std::optional<uint64_t> revision;
};

}  // namespace scree
