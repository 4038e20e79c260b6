#include "render/visibility/free_surface/free_surface.h"

#include <bit>

#include "core/try.h"
#include "render/shaders.h"
#include "render/visibility/free_surface/surface_brick.h"

namespace scree {
namespace {

/// The count and the flag before the bricks; see surface_bricks.glsl.
constexpr uint64_t kSurfaceHeadBytes = 2 * sizeof(uint32_t);

}  // namespace

Result<> FreeSurface::prepare(const std::shared_ptr<WorldStore>& store, FrameSetup& frame, bool waits) {
    constexpr const char* kPurpose = "the surface of moving liquid";
    gpu::Context& context = store->context();
    // The count may be a few ticks old.
    const uint32_t held = store->queue().status().flow_bricks;
    const uint32_t capacity = std::max(capacity_, std::bit_ceil(held + held / 4 + 256));
    SCREE_TRY(context.grow(bricks_, kSurfaceHeadBytes + uint64_t{capacity} * sizeof(SurfaceBrick), kPurpose));
    capacity_ = capacity;
    SCREE_TRY(context.grow(numbers_, store->table().bytes(), kPurpose));
    // A new buffer, since frames in flight still write to the old one.
    if (world_.lock() != store) {
        SCREE_ASSIGN(has_opaque_, context.allocate(sizeof(uint32_t), gpu::Memory::kHost, kPurpose));
        *has_opaque_.host<uint32_t>() = 1;
        world_ = store;
    }
    is_clear_ = !waits && *has_opaque_.host<uint32_t>() == 0;
    frame.surface_bricks = bricks_.address();
    frame.surface_numbers = numbers_.address();
    return {};
}

void FreeSurface::gather(gpu::Commands& commands, LayerArgs args) const {
    const uint64_t entries = Box{{}, args.world.period}.volume() / kBrickCells;
    args.list = capacity_;
    args.number = is_clear_ ? 1 : 0;
    commands.pass("rays");
    commands.fill(bricks_, 0, 0, kSurfaceHeadBytes);
    commands.dispatch(render_shaders::kFreeSurfaceList, args,
                      gpu::linear_groups(gpu::divide_up(entries, kSurfaceGroup)));
    commands.dispatch(render_shaders::kFreeSurfaceGather, args, gpu::linear_groups(capacity_));
    commands.copy(bricks_, sizeof(uint32_t), has_opaque_, 0, sizeof(uint32_t));
}

}  // namespace scree
