#pragma once

#include "persist/chunk_store.h"

namespace scree::stream {

/// The level-of-detail boundary, where rendering switches from cells to the clipmap. It lies in the window's
/// outermost regions. The window moves by whole regions, but the boundary slides with the followed point, and
/// stays where it is when the window moves.
class LodBoundary {
public:
    /// The box that is drawn as cells. It includes every changed region, since the clipmap loses thin edits.
    /// Without `waits`, it learns of a change a frame or two late. Call it outside a batch.
    [[nodiscard]] Result<Box> shown(WorldStore& store, const persist::ChunkStore& chunks, Vec3 point,
                                    bool waits);

private:
    Result<> ask(WorldStore& store);

    gpu::Buffer versions_;
    std::optional<gpu::Serial> asked_;
    Box changed_;
};

}  // namespace scree::stream
