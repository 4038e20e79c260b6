#pragma once

#include "stream/changes.h"

namespace scree::stream {

/// The outermost regions of a window, where pictures pass from cells to far land. The window moves by whole
/// regions, but the place where they do so slides with the eye, and stays where it is when the window moves.
class Rim {
public:
    /// The cells that every picture shows.
    [[nodiscard]] static Box inside(const Box& window);

    /// The cells that a picture from `point` shows, which include all changes that the far land lacks. Unless
    /// it `waits`, it learns of those a picture or two late. Call it outside a batch.
    [[nodiscard]] Result<Box> shown(WorldStore& store, const Changes& changes, Vec3 point, bool waits);

private:
    Result<> ask(gpu::Context& context, const Changes& changes);

    gpu::Buffer stamps_;
    std::optional<gpu::Serial> asked_;
    Box changed_;
    Box window_;  ///< In which `changed_` was found.
};

}  // namespace scree::stream
