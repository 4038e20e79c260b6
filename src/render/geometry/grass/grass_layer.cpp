#include "core/access.h"
#include "core/try.h"
#include "render/geometry/grass/grass_map.h"
#include "render/geometry/layer.h"
#include "render/shaders.h"

namespace scree {
namespace {

class GrassLayer final : public Layer {
public:
    Result<bool> prepare(World& world, const Shot& shot, const FrameSetup& /*frame*/, bool waits) override {
        WorldStore& store = *store_of(world);
        if (!store.has_turf() || shot.method != DrawMethod::kRays || shot.mesh != nullptr) return false;
        const int32_t moving = store.context().low_detail() ? 256 : 640;
        const grass::GrassMapDesc desc{shot.camera.position, waits ? 1024 : moving,
                                       static_cast<double>(world.tick()) / 60, shot.footprints};
        SCREE_TRY(grass_map_.prepare(store, shot.blades != nullptr ? *shot.blades : Blades{}, desc));
        set_data(grass_map_.address());
        return true;
    }
    void begin(gpu::Commands& commands, const LayerArgs& args) override {
        grass_map_.record(commands, args.world);
    }
    [[nodiscard]] Kernels kernels() const override {
        return {"grass", render_shaders::kBladesView, render_shaders::kBladesRays};
    }

private:
    grass::GrassMap grass_map_;
};

}  // namespace

std::unique_ptr<Layer> make_grass_layer() { return std::make_unique<GrassLayer>(); }

}  // namespace scree
