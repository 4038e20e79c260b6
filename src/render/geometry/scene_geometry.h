#pragma once

#include <vector>

#include "render/geometry/layer.h"
#include "render/geometry/mesh/mesh_view.h"
#include "render/geometry/sdf/function_view.h"
#include "render/lighting/lighting_constants.h"
#include "render/visibility/free_surface/free_surface.h"
#include "render/visibility/visibility.h"

namespace scree {

/// Everything that rays can hit: the world's cells or their mesh, distance functions and layers.
class SceneGeometry {
public:
    /// `lists` is the buffer that begins with each RayList. Both must outlive this.
    SceneGeometry(const gpu::Buffer& lists, EmissiveList& glows)
        : lists_(&lists), layers_{make_smooth_layer(), make_instance_layer(), make_flying_layer(),
                                  make_grass_layer(),  make_clipmap_layer(),  make_gas_layer(glows)} {}

    /// Prepares the geometry of `shot`, outside a batch, and writes a mesh's clipping plane and the models'
    /// nodes and motions to `frame`. `bounces` is true for any lighting above the low preset.
    Result<> prepare(World& world, const Shot& shot, FrameSetup& frame, bool waits, bool bounces);
    /// Must be recorded first in a picture's first batch.
    void begin(gpu::Commands& commands, const LayerArgs& args) const;

    /// Uploads `frame` and fills the G-buffer with the cells and, if asked, the sunlight buffer.
    void draw_cells(gpu::Commands& commands, const WorldRef& world, const Visibility& visibility,
                    bool with_sun) const;
    /// Adds the free surface of moving liquid, functions and layers to the G-buffer.
    void draw_others(gpu::Commands& commands, const LayerArgs& args, const Visibility& visibility) const;
    /// Traces the rays of each `list`, stored at its `rays`, and overwrites them with their outcomes. The
    /// lists are traced at once, so no ray may be in two. `seen` is false if the eye sees none of their hits.
    void cast(gpu::Commands& commands, std::initializer_list<LayerArgs> lists, const char* pass,
              bool seen = true) const;
    /// Runs a kernel with a workgroup for each tile of a list.
    void dispatch_tiles(gpu::Commands& commands, const gpu::Shader& shader, const ShadeArgs& args,
                        uint32_t list) const;

    [[nodiscard]] const FunctionView& functions() const { return functions_; }
    [[nodiscard]] bool from_mesh() const { return from_mesh_; }
    /// Whether lighting needs cast(). The low preset avoids it where it can.
    [[nodiscard]] bool casts_rays() const { return casts_rays_; }
    [[nodiscard]] bool has_outlines() const;
    /// As Layer::horizon.
    [[nodiscard]] double horizon() const;

private:
    const gpu::Buffer* lists_;
    MeshView meshes_;
    FunctionView functions_;
    std::array<std::unique_ptr<Layer>, 6> layers_;
    std::vector<Layer*> shown_;
    uint64_t frames_ = 0;
    bool from_mesh_ = false;
    bool casts_rays_ = false;
    FreeSurface free_surface_;
    bool has_free_surface_ = false;  ///< See free_surface.glsl.
};

}  // namespace scree
