#pragma once

#include "persist/chunk_store.h"

namespace scree::stream {

/// The outermost regions of a window, where pictures pass from cells to far land. The window moves by whole
/// regions, but that line slides with the followed point, and stays where it is when the window moves.
class LodBoundary {
public:
    /// The cells that a picture shows. They include every changed region, since the far land loses thin
    /// edits. Unless it `waits`, it learns of a change a picture or two late. Call it outside a batch.
    [[nodiscard]] Result<Box> shown(WorldStore& store, const persist::ChunkStore& chunks, Vec3 point,
                                    bool waits);

private:
    Result<> ask(WorldStore& store);

    gpu::Buffer versions_;
    std::optional<gpu::Serial> asked_;
    Box changed_;
};

}  // namespace scree::stream
