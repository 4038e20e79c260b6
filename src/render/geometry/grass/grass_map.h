#pragma once

#include <scree/land.h>

#include <span>

#include "render/geometry/grass/grass_map_args.h"
#include "voxel/store.h"

namespace scree::grass {

struct LawnDesc {
    Vec3 eye;
    int32_t most_cells = 512;  ///< On a side. A multiple of 64.
    double seconds = 0;
    std::span<const Footprint> footprints;
};

/// Keeps the buffers of grass_map_args.h.
class Gardener {
public:
    /// Call it outside a batch.
    Result<> prepare(WorldStore& store, const Blades& blades, const LawnDesc& desc);
    void record(gpu::Commands& commands, const WorldRef& world);

    [[nodiscard]] const Lawn& lawn() const { return lawn_; }
    /// Of that on the GPU.
    [[nodiscard]] Address address() const { return setup_.address(); }
    /// The sods come first.
    [[nodiscard]] const gpu::Buffer& map() const { return map_; }

private:
    Result<> upload_models(gpu::Context& context, const std::vector<BladeModel>& own);

    gpu::Buffer setup_;
    gpu::Buffer map_;
    gpu::Buffer models_;
    std::vector<BladeModel> own_;
    std::vector<PackedPrint> prints_;
    Lawn lawn_{};
};

}  // namespace scree::grass
