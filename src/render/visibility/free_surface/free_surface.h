#pragma once

#include "render/visibility/rays.h"
#include "voxel/store.h"

namespace scree {

/// The SurfaceBricks of a picture, which its rays need to meet the free surface of moving liquid.
class FreeSurface {
public:
    /// Makes room for them, and writes where to `frame`. Call it outside a batch. `waits` is true for a
    /// still.
    Result<> prepare(const std::shared_ptr<WorldStore>& store, FrameSetup& frame, bool waits);
    /// Fills them in, once the frame has been uploaded.
    void gather(gpu::Commands& commands, LayerArgs args) const;
    /// Whether only clear liquid has a free surface in this picture. That goes by the last frame that the GPU
    /// has come to, so an opaque liquid that begins to move beside a clear one stays cubes until then.
    [[nodiscard]] bool is_clear() const { return is_clear_; }
    /// Makes earlier frames count for nothing. Call it for a picture with no free surface.
    void forget() { world_.reset(); }

private:
    gpu::Buffer bricks_;
    gpu::Buffer numbers_;
    std::weak_ptr<WorldStore> world_;  ///< Of the frames that write has_opaque_.
    gpu::Buffer has_opaque_;           ///< On the host.
    bool is_clear_ = false;
    uint32_t capacity_ = 0;
};

}  // namespace scree
