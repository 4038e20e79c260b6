// Pictures that are queued and never waited for: the frames of a moving picture, and a photo that is refined.
#include <algorithm>
#include <cmath>

#include "core/access.h"
#include "core/try.h"
#include "render/renderer_impl.h"
#include "render/sampling.h"

namespace scree {
namespace {

/// The low preset's patterns of occlusion rays repeat after this many frames.
constexpr uint32_t kOcclusionPatterns = 8;
/// A paced frame's buffers have room for this much more on each side, so that most changes allocate nothing.
constexpr double kScaleHeadroom = 1.3;

/// The size that temporal upscaling produces from frames of the size `frame`. A bilinear pass covers the rest
/// of the way to `full`.
PixelSize upscaled_size(PixelSize frame, PixelSize full) {
    return full.scaled(
        std::min(1.0, static_cast<double>(frame.height) * Temporal::kMaxUpscale / full.height));
}

}  // namespace

Result<double> Renderer::Impl::max_scale(LightPath light) {
    // Cached, since a frame may not wait, and the resolution should not react to each allocation.
    if (!known_max_pixels || known_max_pixels->first != light) {
        SCREE_ASSIGN(const uint64_t room, room_bytes());
        // The history is held twice. It is as large as the picture, or else as the frame when that is
        // upscaled.
        const uint64_t history_bytes = light == LightPath::kTraced ? 0 : 2 * PictureBuffer::kPixelBytes;
        const uint64_t pixel_bytes = RenderTargets::bytes_per_pixel(light);
        const uint64_t beside_whole =
            (room - std::min(room, output.size().pixels() * history_bytes)) / pixel_bytes;
        const uint64_t beside_part =
            room / (pixel_bytes + history_bytes * Temporal::kMaxUpscale * Temporal::kMaxUpscale);
        known_max_pixels = {
            light, std::min(std::max(beside_whole, beside_part), RenderTargets::max_pixels(*context))};
    }
    const double share =
        static_cast<double>(known_max_pixels->second) / static_cast<double>(output.size().pixels());
    return std::clamp(std::sqrt(share), kMinRenderScale, 1.0);
}

Result<FrameContext> Renderer::Impl::prepare_frame(World& world, const Shot& shot, RenderMode mode,
                                                   double scale, bool paced) {
    const PixelSize full = output.size();
    SCREE_ASSIGN(const double largest, max_scale(mode.light));
    const PixelSize size = full.scaled(scale);
    const PixelSize capacity =
        full.scaled(paced ? std::max(std::min(scale * kScaleHeadroom, largest), scale) : scale);
    // Coverage has no history, so a transparent picture is only antialiased.
    const bool blends = mode.moving && shot.view == View::kLit;
    const bool upscales = blends && !shot.transparent;
    const PixelSize finished = upscales ? upscaled_size(size, full) : size;
    const PixelSize largest_finished = upscales ? upscaled_size(capacity, full) : capacity;

    const auto allocate = [&]() -> Result<FrameContext> {
        output.clear();
        stored.clear();
        if (!blends) temporal = {};
        SCREE_TRY(targets.fit(*context, size, Section::whole(size), capacity,
                              std::min(4 * capacity.pixels(), full.scaled(largest).pixels())));
        if (blends) SCREE_TRY(temporal.prepare(*context, finished, largest_finished));
        SCREE_TRY(post_process.prepare(*context, finished));
        SCREE_TRY(output.prepare(*context, finished, largest_finished.pixels()));
        return prepare(world, shot, mode, Section::whole(size));
    };
    Result<FrameContext> frame_context = allocate();
    // The world may have grown into the picture's memory. The next frame then finds out what is left.
    if (!frame_context) known_max_pixels.reset();
    if (frame_context)
        frame_context->sample.frame.detail =
            static_cast<float>(size.height) / static_cast<float>(finished.height);
    frame_size = size;
    return frame_context;
}

float Renderer::Impl::exposure_step(const Shot& shot) {
    // The time constant of the eye's adaptation.
    constexpr double kSeconds = 0.55;
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> passed = now - std::exchange(last_frame, now);
    if (temporal.frames() == 0) return 1;
    return static_cast<float>(1 - std::exp(-shot.seconds.value_or(passed.count()) / kSeconds));
}

Result<> Renderer::draw(World& world, const Shot& shot) {
    Impl& impl = *impl_;
    gpu::Context& context = *impl.context;
    SCREE_TRY(impl.check(world, shot));
    impl.refinements = 0;

    const QualityControl::Wish wish{.size = impl.output.size(),
                                    .scale = impl.desc.scale,
                                    .preset = shot.preset,
                                    .target_ms = impl.desc.target_ms.value_or(context.frame_target_ms())};
    const auto max_scale = [&](Preset preset) { return impl.max_scale(RenderMode::light_for(shot, preset)); };
    SCREE_ASSIGN(const RenderQuality quality, impl.control.choose(context, wish, max_scale));
    const RenderMode mode{
        .light = RenderMode::light_for(shot, quality.preset), .moving = true, .queues = true};
    SCREE_ASSIGN(FrameContext frame_context,
                 impl.prepare_frame(world, shot, mode, quality.scale, wish.target_ms > 0 && !wish.scale));
    // Falling back to the low preset must not wait for shaders to compile.
    if (wish.target_ms > 0 && wish.preset == Preset::kAuto && impl.temporal.frames() == 1)
        Shading::compile_ahead(context);
    if (std::exchange(impl.last_world, store_of(world)).lock() != store_of(world)) {
        impl.temporal.forget();
        impl.targets.lighting.forget();
    }

    Sample& sample = frame_context.sample;
    const float adapts = impl.exposure_step(shot);
    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    if (shot.view == View::kLit) {
        const uint32_t number = impl.temporal.frames();
        sample.number = mode.bounces() ? number : number % kOcclusionPatterns;
        sample.constants.paths.checkerboard = mode.light == LightPath::kDefault ? 1 : 0;
        sample.skylight = !context.low_detail();
        jitter_moving_rays(sample.frame, number);
        frame_context.history = impl.temporal.setup_for(sample.frame, impl.targets.light);
        impl.add_sample(*commands, world, frame_context, true);
        impl.temporal.blend(*commands, frame_context.bounds_only(world), sample.frame);
        impl.show(*commands, world, shot, frame_context, impl.temporal.picture(), adapts);
    } else {
        impl.add_sample(*commands, world, frame_context, true);
        impl.show(*commands, world, shot, frame_context, impl.targets.light);
    }
    SCREE_ASSIGN(const gpu::Serial serial, context.submit(*commands));
    impl.control.submitted(serial);
    return {};
}

Result<> Renderer::refine(World& world, const Shot& shot, bool restart) {
    if (shot.view != View::kLit) return draw(world, shot);
    Impl& impl = *impl_;
    SCREE_TRY(impl.check(world, shot));
    const bool had_picture = impl.output.has_picture() && impl.refinements > 0;
    const PixelSize last_size = impl.frame_size;
    SCREE_ASSIGN(const double largest, impl.max_scale(LightPath::kTraced));
    SCREE_ASSIGN(FrameContext frame_context,
                 impl.prepare_frame(world, shot, {.light = LightPath::kTraced, .queues = true},
                                    impl.desc.scale.value_or(largest), false));
    SCREE_TRY(impl.prepare_paths(shot, frame_context, kMaxSamples));
    const bool continues = had_picture && last_size == impl.frame_size;
    if (restart || !continues) impl.refinements = 0;
    impl.last_world.reset();
    SCREE_ASSIGN(gpu::Commands* const commands, impl.context->begin());
    // A pixel keeps what it showed until its first path has ended.
    if (!continues) commands->fill(impl.targets.light.buffer, 0);
    impl.trace_paths(*commands, world, frame_context, impl.refinements++, true);
    impl.show(*commands, world, shot, frame_context, impl.targets.light);
    SCREE_TRY(impl.context->submit(*commands));
    return {};
}

}  // namespace scree
