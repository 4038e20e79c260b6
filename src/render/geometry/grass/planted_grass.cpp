#include "render/geometry/grass/planted_grass.h"

#include <scree/limits.h>

#include <bit>

#include "core/try.h"
#include "render/geometry/grass/blade_voxels.h"
#include "render/geometry/grass/blades.h"
#include "render/geometry/grass/grass_map.h"

namespace scree::grass {

Result<PlantedGrass> PlantedGrass::read(WorldStore& store, const Blades& blades) {
    PlantedGrass grass;
    if (!store.has_turf()) return grass;
    GrassMap map;
    SCREE_TRY(map.prepare(store, blades, {.eye = store.desc().bounds.center(), .max_cells = kMaxSide + 64}));
    grass.origin_ = map.ref().origin;
    grass.edge_ = map.ref().edge;
    const uint64_t words = uint64_t{2} * grass.edge_ * grass.edge_;
    gpu::Context& context = store.context();
    SCREE_ASSIGN(const gpu::Buffer copy,
                 context.allocate(words * sizeof(uint32_t), gpu::Memory::kHost, "the blades of an export"));
    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    map.record(*commands, store.ref());
    commands->copy(map.map(), 0, copy, 0, words * sizeof(uint32_t));
    SCREE_ASSIGN(const auto submitted, context.submit(*commands));
    SCREE_TRY(context.wait(submitted));
    grass.texels_.assign(copy.host<uint32_t>(), copy.host<uint32_t>() + words);
    SCREE_ASSIGN(grass.models_, blade_models(blades.models));
    return grass;
}

void PlantedGrass::for_each_run(int32_t stride, const std::function<void(const BladeRun&)>& visit) const {
    for (int32_t z = stride / 2; z < edge_ * kVoxelsInCell; z += stride) {
        for (int32_t x = stride / 2; x < edge_ * kVoxelsInCell; x += stride) visit_column({x, 0, z}, visit);
    }
}

/// `voxel` counts from the map's origin.
void PlantedGrass::visit_column(Int3 voxel, const std::function<void(const BladeRun&)>& visit) const {
    const size_t index = 2 * (voxel.x / kVoxelsInCell + size_t{1} * edge_ * (voxel.z / kVoxelsInCell));
    const uint32_t texel = texels_[index + 1];
    const uint32_t code = texel & kTexelCodeBits;
    if (code == 0) return;
    const Int3 root = origin_ + Int3{voxel.x / kVoxelsInCell, static_cast<int32_t>(texels_[index]),
                                     voxel.z / kVoxelsInCell};
    // Far out, these wrap around as they do on the GPU.
    const auto x = static_cast<int32_t>(int64_t{origin_.x} * kVoxelsInCell + voxel.x);
    const auto z = static_cast<int32_t>(int64_t{origin_.z} * kVoxelsInCell + voxel.z);
    const uint32_t random = tile_random(texel, root.x, root.z);
    const uint32_t column =
        code >= kReedCode ? plant_column(code, x, z, random)
                          : models_[planted_model(texel, random) * kBladeColumns + (x & 31) + (z & 31) * 32];
    const int top = static_cast<int>(std::bit_width(column)) - 1;
    const auto has = [&](int y) { return y <= top && (column >> y & 1) != 0; };
    for (int y = 0, end = 1; y <= top; y = end++) {
        if (!has(y)) continue;
        const uint32_t rgb = blade_color(texel, column, top, {x, y, z});
        while (has(end) && blade_color(texel, column, top, {x, end, z}) == rgb) ++end;
        visit({root,
               {x & 3, y, z & 3},
               end - y,
               {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8), static_cast<uint8_t>(rgb)}});
    }
}

}  // namespace scree::grass
