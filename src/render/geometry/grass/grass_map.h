#pragma once

#include <scree/land.h>

#include <optional>
#include <span>

#include "render/geometry/grass/grass_map_args.h"
#include "voxel/store.h"

namespace scree::grass {

struct GrassMapDesc {
    Vec3 eye;
    int32_t max_cells = 512;  ///< Side length. A multiple of 64.
    double seconds = 0;
    std::span<const Footprint> footprints;
};

/// Owns the buffers that grass_map_args.h describes.
class GrassMap {
public:
    /// Call it outside a batch.
    Result<> prepare(WorldStore& store, const Blades& blades, const GrassMapDesc& desc);
    void record(gpu::Commands& commands, const WorldRef& world);

    [[nodiscard]] const GrassMapRef& ref() const { return ref_; }
    /// The address of the GrassMapRef on the GPU.
    [[nodiscard]] Address address() const { return setup_.address(); }
    /// The texels come first.
    [[nodiscard]] const gpu::Buffer& map() const { return map_; }

private:
    Result<> upload_models(gpu::Context& context, const std::vector<BladeModel>& own);

    gpu::Buffer setup_;
    gpu::Buffer map_;
    gpu::Buffer models_;
    std::vector<BladeModel> own_;
    std::vector<PackedPrint> prints_;
    GrassMapRef ref_{};

    /// What the texels were last found from. Only columns that have changed since are traced again.
    struct Survey {
        Int3 origin;
        Box cells;  ///< Those under the map.
        uint64_t revision = 0;
    };
    std::weak_ptr<WorldStore> world_;
    std::optional<Survey> survey_;
};

}  // namespace scree::grass
