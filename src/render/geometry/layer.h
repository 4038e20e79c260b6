#pragma once

#include <scree/renderer.h>

#include <memory>

#include "gpu/context.h"
#include "render/visibility/rays.h"

namespace scree {

class EmissiveList;

/// A kind of geometry besides the world's cells, such as grass or posed models. A layer only intersects rays;
/// its surfaces are lit like cells. It lives as long as its renderer.
class Layer {
public:
    /// The kernels for primary rays (`view`) and queued rays (`rays`). Both start from layer.glsl.
    struct Kernels {
        const char* pass;
        const gpu::Shader& view;
        const gpu::Shader& rays;
    };

    Layer() = default;
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;
    virtual ~Layer() = default;

    /// Called once for each picture, outside a batch. Returns whether the shot contains anything of this
    /// layer; if not, nothing else is called. It may wait for the GPU only if `waits` is set, which is for
    /// stills.
    [[nodiscard]] virtual Result<bool> prepare(World& world, const Shot& shot, const FrameSetup& frame,
                                               bool waits) = 0;
    /// Records what a picture needs once, such as uploads.
    virtual void begin(gpu::Commands& commands, const LayerArgs& args) = 0;
    [[nodiscard]] virtual Kernels kernels() const = 0;
    /// The address that the kernels receive as LayerArgs::data.
    [[nodiscard]] Address data() const { return data_; }

    /// If above 0, the layer is land that ends this many cells from the camera. Haze then hides that end, and
    /// there is no floor or sea around the world.
    [[nodiscard]] virtual double horizon() const { return 0; }
    /// Adds what the lighting needs to know about its surfaces.
    virtual void describe(FrameSetup& /*frame*/) const {}
    /// Whether it may have marked a surface as kOutlined.
    [[nodiscard]] virtual bool outlines() const { return false; }

protected:
    void set_data(Address data) { data_ = data; }

private:
    Address data_ = 0;
};

std::unique_ptr<Layer> make_instance_layer();
std::unique_ptr<Layer> make_flying_layer();
std::unique_ptr<Layer> make_smooth_layer();
std::unique_ptr<Layer> make_clipmap_layer();
std::unique_ptr<Layer> make_grass_layer();
/// `scan` must outlive it.
std::unique_ptr<Layer> make_gas_layer(EmissiveList& scan);
void compile_gas_kernels_ahead(gpu::Context& context);

}  // namespace scree
