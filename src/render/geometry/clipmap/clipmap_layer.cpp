#include "core/access.h"
#include "core/try.h"
#include "render/geometry/layer.h"
#include "render/shaders.h"
#include "stream/clipmap/distant_land.h"

namespace scree {
namespace {

class ClipmapLayer final : public Layer {
public:
    Result<bool> prepare(World& world, const Shot& /*shot*/, const FrameSetup& frame,
                         bool /*waits*/) override {
        const DistantLand* land = Access::land(world);
        if (land == nullptr) return false;
        if (!buffer_) {
            SCREE_ASSIGN(buffer_, store_of(world)->context().allocate(
                                      sizeof(ClipmapSetup), gpu::Memory::kDevice, "the distant land"));
        }
        store_of(world)->context().compile_ahead({&render_shaders::kClipmapBeam});
        const int across = clipmap_beam_corners(frame.width);
        const int down = clipmap_beam_corners(frame.height);
        SCREE_TRY(
            store_of(world)->context().grow(starts_, sizeof(float) * across * down, "the distant land"));
        beam_tiles_ = {gpu::divide_up(across, kTileEdge), gpu::divide_up(down, kTileEdge)};
        set_data(buffer_.address());
        setup_ = land->clipmap->setup();
        setup_.starts = starts_.address();
        distance_ = land->clipmap->distance();
        return true;
    }
    void begin(gpu::Commands& commands, const LayerArgs& args) override {
        commands.pass("distance");
        commands.write_value(buffer_, 0, setup_);
        commands.dispatch(render_shaders::kClipmapTops, buffer_.address(),
                          {static_cast<uint32_t>(setup_.ring_count)});
        LayerArgs own = args;
        own.data = data();
        commands.dispatch(render_shaders::kClipmapBeam, own, beam_tiles_);
    }
    [[nodiscard]] Kernels kernels() const override {
        return {"distance", render_shaders::kClipmapView, render_shaders::kClipmapRays};
    }
    [[nodiscard]] double horizon() const override { return distance_; }

private:
    gpu::Buffer buffer_;
    gpu::Buffer starts_;
    gpu::Groups beam_tiles_;
    ClipmapSetup setup_{};
    double distance_ = 0;
};

}  // namespace

std::unique_ptr<Layer> make_clipmap_layer() { return std::make_unique<ClipmapLayer>(); }

}  // namespace scree
