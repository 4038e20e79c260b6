#include "render/geometry/scene_geometry.h"

#include <algorithm>

#include "core/access.h"
#include "core/try.h"
#include "render/shaders.h"
#include "voxel/store.h"

namespace scree {
namespace {

uint64_t list_offset(uint32_t list) { return list * sizeof(RayList); }

}  // namespace

Result<> SceneGeometry::prepare(World& world, const Shot& shot, FrameSetup& frame, bool waits, bool bounces) {
    shown_.clear();
    SCREE_ASSIGN(from_mesh_, meshes_.prepare(world, shot, frame, waits));
    frame.meets_gas = frame.hides_gas = shot.view == View::kLit && !from_mesh_ ? 1 : 0;
    has_free_surface_ = bounces && frame.hides_gas != 0 && store_of(world)->queue().status().flow_bricks > 0;
    for (const std::unique_ptr<Layer>& layer : layers_) {
        SCREE_ASSIGN(const bool shown, layer->prepare(world, shot, frame, waits));
        if (!shown) continue;
        shown_.push_back(layer.get());
        layer->describe(frame);
        store_of(world)->context().compile_ahead({&layer->kernels().view, &layer->kernels().rays});
    }
    if (const Result<> room =
            has_free_surface_ ? free_surface_.prepare(store_of(world), frame, waits) : Result<>();
        !room) {
        if (waits) return room.error();
        store_of(world)->warnings()->add("moving liquid is drawn as cubes: " + room.error().message);
        has_free_surface_ = false;
    }
    if (!has_free_surface_) free_surface_.forget();
    // Anything may break at any time. The first pictures have the compilers to themselves.
    if (++frames_ == 3 && store_of(world)->simulation()) {
        store_of(world)->context().compile_ahead(
            {&render_shaders::kInstanceView, &render_shaders::kInstanceRays, &render_shaders::kIndexFlyers,
             &render_shaders::kFlyingView, &render_shaders::kFlyingRays, &render_shaders::kEmissivePlace,
             &render_shaders::kFreeSurfaceList, &render_shaders::kFreeSurfaceGather,
             &render_shaders::kFreeSurfaceView, &render_shaders::kCastRaysFlow});
        compile_gas_kernels_ahead(store_of(world)->context());
    }
    casts_rays_ = bounces || !shown_.empty() || !shot.lamps.empty();
    return functions_.prepare(world, shot, casts_rays_);
}

void SceneGeometry::begin(gpu::Commands& commands, const LayerArgs& args) const {
    functions_.upload(commands);
    if (has_free_surface_) free_surface_.gather(commands, args);
    for (Layer* layer : shown_) layer->begin(commands, args);
}

void SceneGeometry::draw_cells(gpu::Commands& commands, const WorldRef& world, const Visibility& visibility,
                               bool with_sun) const {
    if (from_mesh_) {
        meshes_.draw(commands, world, visibility, with_sun);
    } else {
        visibility.trace_view(commands, world, with_sun);
    }
}

void SceneGeometry::draw_others(gpu::Commands& commands, const LayerArgs& args,
                                const Visibility& visibility) const {
    if (has_free_surface_) commands.dispatch(render_shaders::kFreeSurfaceView, args, visibility.tiles());
    functions_.trace_view(commands, args.world, visibility);
    LayerArgs own = args;
    for (const Layer* layer : shown_) {
        own.data = layer->data();
        commands.pass(layer->kernels().pass);
        commands.dispatch(layer->kernels().view, own, visibility.tiles());
    }
}

void SceneGeometry::cast(gpu::Commands& commands, std::initializer_list<LayerArgs> lists, const char* pass,
                         bool seen) const {
    // Shadows and bounces go straight through a clear liquid, so the quicker kernel will do for them.
    const bool meets_free_surface = has_free_surface_ && (seen || !free_surface_.is_clear());
    const auto run = [&](const gpu::Shader& shader, std::optional<Address> data) {
        commands.overlap([&] {
            for (LayerArgs args : lists) {
                args.data = data.value_or(args.data);
                commands.dispatch_indirect(shader, args, *lists_, list_offset(args.list));
            }
        });
    };
    commands.with_fixed_counts([&] {
        for (const LayerArgs& args : lists)
            functions_.meet_rays(commands, args, *lists_, list_offset(args.list));
        for (const Layer* layer : shown_) {
            commands.pass(layer->kernels().pass);
            run(layer->kernels().rays, layer->data());
        }
        commands.pass(pass);
        run(meets_free_surface ? render_shaders::kCastRaysFlow : render_shaders::kCastRays, std::nullopt);
    });
}

void SceneGeometry::dispatch_tiles(gpu::Commands& commands, const gpu::Shader& shader, const ShadeArgs& args,
                                   uint32_t list) const {
    commands.dispatch_indirect(shader, args, *lists_, list_offset(list));
}

bool SceneGeometry::has_outlines() const { return std::ranges::any_of(shown_, &Layer::outlines); }

double SceneGeometry::horizon() const {
    double farthest = 0;
    for (const Layer* layer : shown_) farthest = std::max(farthest, layer->horizon());
    return farthest;
}

}  // namespace scree
