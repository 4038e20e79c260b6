#pragma once

#include <scree/land.h>

#include <functional>

#include "voxel/store.h"

namespace scree::grass {

inline constexpr int32_t kVoxelsInCell = 4;

/// Voxels of one color, one above the other.
struct BladeRun {
    Int3 root;  ///< The cell above its turf.
    Int3 low;   ///< In voxels from that cell's corner.
    int32_t height = 0;
    Rgb color;
};

/// The blades of a whole world in host memory, upright and not trampled.
class PlantedGrass {
public:
    /// Waits for the GPU.
    static Result<PlantedGrass> read(WorldStore& store, const Blades& blades);

    /// Visits the runs in every `stride`th column of voxels along x and z. `stride` is a power of 2.
    void for_each_run(int32_t stride, const std::function<void(const BladeRun&)>& visit) const;

private:
    void visit_column(Int3 voxel, const std::function<void(const BladeRun&)>& visit) const;

    Int3 origin_;
    int32_t edge_ = 0;
    std::vector<uint32_t> texels_;
    std::vector<uint32_t> models_;
};

}  // namespace scree::grass
