// Smooth terrain, and its textures.
#include <map>

#include "core/access.h"
#include "core/try.h"
#include "render/geometry/layer.h"
#include "render/geometry/smooth/patterns.h"
#include "render/geometry/smooth/smooth_args.h"
#include "render/shaders.h"
#include "smooth/smooth_store.h"
#include "voxel/store.h"

namespace scree {
namespace {

class SmoothLayer final : public Layer {
public:
    Result<bool> prepare(World& world, const Shot& shot, const FrameSetup& /*frame*/,
                         bool /*waits*/) override {
        if (shot.smooth == nullptr || shot.smooth->extent().empty()) return false;
        SmoothStore& store = *store_of(*shot.smooth);
        gpu::Context& context = store_of(world)->context();
        if (&store.context() != &context)
            return fail("the smooth terrain is on another device than the world");
        if (!buffer_) {
            SCREE_ASSIGN(buffer_, context.allocate(sizeof(SmoothSetup), gpu::Memory::kDevice, "textures"));
        }
        for (const Material& own : store.world().materials.materials) {
            if (store.used().contains(own.id)) SCREE_TRY(keep_texture(context, store.material(own.id), own));
        }
        SCREE_TRY(store.update_mesh());
        setup_.mesh = store.mesh()->ref(store.extent());
        return true;
    }

    void begin(gpu::Commands& commands, const LayerArgs& /*args*/) override {
        commands.write_value(buffer_, 0, setup_);
        set_data(buffer_.address());
    }

    [[nodiscard]] Kernels kernels() const override {
        return {"smooth terrain", render_shaders::kSmoothView, render_shaders::kSmoothRays};
    }

private:
    struct Texture {
        SmoothMaterial material;
        Rgb color;
        gpu::Buffer texels;
    };

    Result<> keep_texture(gpu::Context& context, const SmoothMaterial& material, const Material& own) {
        Texture& kept = textures_[own.id];
        TextureRef& ref = setup_.textures[own.id];
        ref.repeats = static_cast<float>(1 / material.texture_size);
        if (kept.texels && kept.material.texture == material.texture &&
            kept.material.pattern == material.pattern && kept.color == own.look.color) {
            return {};
        }
        const Mipmaps mipmaps = mipmaps_of(material, own);
        SCREE_ASSIGN(gpu::Buffer texels, context.allocate(mipmaps.texels.size() * sizeof(uint32_t),
                                                          gpu::Memory::kDevice, "textures"));
        SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
        commands->write(texels, 0, std::as_bytes(std::span(mipmaps.texels)));
        SCREE_TRY(context.submit(*commands));
        ref = {texels.address(), mipmaps.edge, ref.repeats, mipmaps.aspect};
        kept = {material, own.look.color, std::move(texels)};
        return {};
    }

    std::map<MaterialId, Texture> textures_;
    SmoothSetup setup_{};
    gpu::Buffer buffer_;
};

}  // namespace

std::unique_ptr<Layer> make_smooth_layer() { return std::make_unique<SmoothLayer>(); }

}  // namespace scree
