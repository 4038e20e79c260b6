// What `scree render` takes from a .vox file besides its cells: a camera, and its animation.
#pragma once

#include <scree/vox_document.h>

#include "commands/commands.h"
#include "session.h"

namespace scree::cli {

/// Plays an animation in a loop, in a world of its own that has room for every frame.
class VoxPlayback {
public:
    /// The engine is at `first_tick` at --time.
    VoxPlayback(VoxDocument source, World world, const RenderOptions& options, uint64_t first_tick);

    [[nodiscard]] World& world() { return world_; }
    /// The length of one loop.
    [[nodiscard]] double seconds() const { return source_.frame_count() / fps_; }
    /// Gives the world the frame that is due at the engine's `tick`. Waits for the GPU.
    Result<> seek(uint64_t tick);

private:
    VoxDocument source_;
    World world_;
    double fps_;
    double start_seconds_;
    uint64_t first_tick_;
    std::optional<uint32_t> shown_;
};

/// If the world came from a .vox file, gives the engine the camera that `options` choose, unless it has one.
/// Returns the file's animation, if the pictures show more than its first frame. Call it before any tick.
Result<std::optional<VoxPlayback>> stage_vox_source(const RenderOptions& options, Session& session,
                                                    bool films);

}  // namespace scree::cli
