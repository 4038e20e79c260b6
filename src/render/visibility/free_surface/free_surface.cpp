#include "render/visibility/free_surface/free_surface.h"

#include <bit>

#include "core/try.h"
#include "render/shaders.h"
#include "render/visibility/free_surface/surface_brick.h"

namespace scree {

Result<> FreeSurface::prepare(WorldStore& store, FrameSetup& frame) {
    constexpr const char* kPurpose = "the surface of moving liquid";
    gpu::Context& context = store.context();
    // The count may be a few ticks old.
    const uint32_t held = store.queue().status().flow_bricks;
    if (const uint32_t expected = held + held / 4 + 256; capacity_ < expected) {
        SCREE_ASSIGN(bricks_, context.allocate(
                                  sizeof(uint32_t) + uint64_t{std::bit_ceil(expected)} * sizeof(SurfaceBrick),
                                  gpu::Memory::kDevice, kPurpose));
        capacity_ = std::bit_ceil(expected);
    }
    if (numbers_.bytes() < store.table().bytes()) {
        SCREE_ASSIGN(numbers_, context.allocate(store.table().bytes(), gpu::Memory::kDevice, kPurpose));
    }
    frame.surface_bricks = bricks_.address();
    frame.surface_numbers = numbers_.address();
    return {};
}

void FreeSurface::gather(gpu::Commands& commands, LayerArgs args) const {
    const uint64_t entries = Box{{}, args.world.period}.volume() / kBrickCells;
    args.list = capacity_;
    commands.pass("rays");
    commands.fill(bricks_, 0, 0, sizeof(uint32_t));
    commands.dispatch(render_shaders::kFreeSurfaceList, args,
                      gpu::linear_groups(gpu::divide_up(entries, kSurfaceGroup)));
    commands.dispatch(render_shaders::kFreeSurfaceGather, args, gpu::linear_groups(capacity_));
}

}  // namespace scree
