// The renderer's shared state. renderer.cpp has the steps common to all pictures, renderer_moving.cpp the
// real-time frames, which are queued, and renderer_still.cpp the stills, which are waited for.
#pragma once

#include <scree/renderer.h>

#include <chrono>

#include "render/lighting/lights/emissive_list.h"
#include "render/overlay/brush.h"
#include "render/pacing/quality_control.h"
#include "render/post/output_image.h"
#include "render/post/post_process.h"
#include "render/post/temporal_aa.h"
#include "render/render_targets.h"
#include "render/sky/atmosphere.h"

namespace scree {

/// How a picture is made.
struct RenderMode {
    LightPath light = LightPath::kDefault;
    bool moving = false;  ///< A real-time frame, which may not wait for meshes and has less grass.
    bool queues = false;  ///< It does not wait for the world's queue.

    [[nodiscard]] static LightPath light_for(const Shot& shot, Preset preset);
    /// Whether it has indirect light, which the low preset lacks.
    [[nodiscard]] bool bounces() const { return light != LightPath::kLow; }
};

/// A shot that is ready to be recorded, for one section of the picture.
struct FrameContext {
    RenderMode mode;
    Section section;
    Sample sample;
    Box cells;  ///< The part of the world that is drawn as cells.
    std::optional<Brush> brush;
    std::optional<TemporalSetup> history;  ///< For a frame that is blended with the last.
    std::vector<PackedLamp> lamps;

    /// For the passes of a picture's tail, during which the world may change. They need its bounds, to decode
    /// the G-buffer, and get no address.
    [[nodiscard]] WorldRef bounds_only(const World& world) const;
};

struct Renderer::Impl {
    /// The light of one section of a large still, in the host's memory.
    struct StoredSection {
        gpu::Buffer light;
        gpu::Buffer coverage;
    };

    std::shared_ptr<gpu::Context> context;
    RendererDesc desc;
    gpu::Buffer brush;
    gpu::Buffer tables;  ///< The lists of rays, the atmosphere's table and the lamps.
    EmissiveList glows;
    SceneGeometry geometry{tables, glows};
    Atmosphere atmosphere;
    RenderTargets targets;
    Temporal temporal;
    PostProcess post_process;
    OutputImage output;
    std::vector<StoredSection> stored;  ///< Empty unless the last picture had several sections.
    gpu::Buffer depths;                 ///< Made when a game asks for them, or with `stored`.
    PixelSize frame_size;               ///< The internal resolution of the last picture.

    QualityControl control;
    std::weak_ptr<WorldStore> last_world;  ///< The world of the last real-time frame.
    std::chrono::steady_clock::time_point last_frame;
    uint32_t refinements = 0;
    /// Cached: a lighting mode, and the most pixels that a frame in that mode could have in the memory.
    std::optional<std::pair<LightPath, uint64_t>> known_max_pixels;

    /// Validates the world and the shot, before any state changes.
    Result<> check(World& world, const Shot& shot) const;
    /// The memory that the render targets and the history may take. It waits for the GPU if that is short.
    [[nodiscard]] Result<uint64_t> room_bytes() const;
    /// Prepares to record a section. Call it outside a batch, once `targets` fit the section.
    [[nodiscard]] Result<FrameContext> prepare(World& world, const Shot& shot, RenderMode mode,
                                               const Section& section);
    Result<> set_constants(World& world, const Shot& shot, FrameContext& frame_context);
    Result<> prepare_paths(const Shot& shot, FrameContext& frame_context, uint32_t samples);

    /// Uploads a sample's FrameSetup and, for the `first` sample of a section, all other data.
    LayerArgs begin_sample(gpu::Commands& commands, const World& world, const FrameContext& frame_context,
                           bool first);
    void fill_gbuffer(gpu::Commands& commands, const LayerArgs& args, const Sample& sample) const;
    /// Blends one sample of each pixel into `targets.light`. In a real-time frame it begins the batch's tail,
    /// so nothing after it may read the world.
    void add_sample(gpu::Commands& commands, const World& world, const FrameContext& frame_context,
                    bool first);
    /// Advances each pixel's path by a few steps.
    void trace_paths(gpu::Commands& commands, const World& world, FrameContext frame_context, uint32_t batch,
                     bool first);

    /// Turns a section's light into bytes on the output image, with outlines and the brush, which read the
    /// G-buffer.
    void tonemap(gpu::Commands& commands, const World& world, const Shot& shot,
                 const FrameContext& frame_context, const OutputImage::Light& light);
    /// Finishes a picture of one section. `adapts` is as in PostProcess::spread.
    void show(gpu::Commands& commands, const World& world, const Shot& shot,
              const FrameContext& frame_context, const PictureBuffer& light, float adapts = 1);
    /// Writes the depths of the section in the G-buffer to `depths`.
    void write_depths(gpu::Commands& commands) const;

    // In renderer_moving.cpp.
    /// Prepares a frame of one section. `paced` means that dynamic resolution will change its scale.
    [[nodiscard]] Result<FrameContext> prepare_frame(World& world, const Shot& shot, RenderMode mode,
                                                     double scale, bool paced);
    /// The largest scale that the memory has room for.
    [[nodiscard]] Result<double> max_scale(LightPath light);
    /// The fraction of the way to its target that automatic exposure moves in this frame.
    [[nodiscard]] float exposure_step(const Shot& shot);

    // In renderer_still.cpp.
    /// Fills `targets.light` for a section. It tells `progress` how far it is, from 0 to 1.
    using SectionDrawer =
        std::function<Result<>(FrameContext& frame_context, const std::function<void(double)>& progress)>;
    Result<> draw_sections(World& world, const Shot& shot, LightPath light, const SectionDrawer& draw,
                           const std::function<void(double)>& progress);
    Result<> store_section(const Shot& shot, const FrameContext& frame_context);
    Result<> tonemap_stored(World& world, const Shot& shot, RenderMode mode,
                            const std::vector<Section>& sections);
    /// Records a batch, and waits for it.
    Result<> run(const std::function<void(gpu::Commands&)>& record) const;
};

}  // namespace scree
