// The cells that are in flight. Their list never leaves the GPU.
#include <bit>
#include <cstddef>

#include "core/access.h"
#include "core/try.h"
#include "render/geometry/flying/flying_args.h"
#include "render/geometry/layer.h"
#include "render/shaders.h"
#include "voxel/store.h"

namespace scree {
namespace {

class FlyingLayer final : public Layer {
public:
    Result<bool> prepare(World& world, const Shot& /*shot*/, const FrameSetup& /*frame*/,
                         bool /*waits*/) override {
        WorldStore& store = *store_of(world);
        if (!store.flying().may_have_any(store.queue())) return false;
        entries_ = std::bit_ceil((kStreakCells + 1) * store.flying().capacity() + 2);
        groups_ = FlyingCells::groups(store);
        SCREE_TRY(store.context().grow(index_, bytes(), "flying cells"));
        set_data(index_.address());
        return true;
    }

    void begin(gpu::Commands& commands, const LayerArgs& args) override {
        LayerArgs own = args;
        own.data = data();
        commands.pass(kernels().pass);
        commands.overlap([&] {
            commands.write_value(index_, 0, FlyingIndex{.table_mask = entries_ - 1});
            commands.fill(index_, 0, kFlyingBitmapsOffset, bytes() - kFlyingBitmapsOffset);
        });
        commands.dispatch(render_shaders::kIndexFlyers, own, groups_);
    }

    [[nodiscard]] Kernels kernels() const override {
        return {"flying cells", render_shaders::kFlyingView, render_shaders::kFlyingRays};
    }

private:
    [[nodiscard]] uint64_t bytes() const { return kFlyingTableOffset + 2 * sizeof(uint32_t) * entries_; }

    gpu::Buffer index_;
    uint32_t entries_ = 0;  ///< Of the hash table.
    gpu::Groups groups_;
};

}  // namespace

std::unique_ptr<Layer> make_flying_layer() { return std::make_unique<FlyingLayer>(); }

}  // namespace scree
