#pragma once

#include "render/visibility/rays.h"
#include "voxel/store.h"

namespace scree {

/// The SurfaceBricks of a picture, which its rays need to meet the free surface of moving liquid.
class FreeSurface {
public:
    /// Makes room for them, and writes where to `frame`. Call it outside a batch.
    Result<> prepare(WorldStore& store, FrameSetup& frame);
    /// Fills them in, once the frame has been uploaded.
    void gather(gpu::Commands& commands, LayerArgs args) const;

private:
    gpu::Buffer bricks_;
    gpu::Buffer numbers_;
    uint32_t capacity_ = 0;
};

}  // namespace scree
