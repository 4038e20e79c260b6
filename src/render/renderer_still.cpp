// Stills, which the caller waits for. A large one is drawn in sections, whose HDR pixels stay in host memory
// until the bloom of the whole picture is known.
#include <algorithm>

#include "core/try.h"
#include "render/renderer_impl.h"
#include "render/sampling.h"

namespace scree {
namespace {

/// No dispatch over this many pixels nears a driver's time limit, even on a slow GPU.
constexpr uint64_t kMaxSectionPixels = uint64_t{3840} * 2176;

PixelSize largest_of(const std::vector<Section>& sections) {
    PixelSize largest;
    for (const Section& section : sections) {
        largest = {std::max(largest.width, section.drawn.width),
                   std::max(largest.height, section.drawn.height)};
    }
    return largest;
}

}  // namespace

Result<> Renderer::Impl::run(const std::function<void(gpu::Commands&)>& record) const {
    SCREE_ASSIGN(gpu::Commands* const commands, context->begin());
    record(*commands);
    SCREE_ASSIGN(const gpu::Serial serial, context->submit(*commands));
    return context->wait(serial);
}

Result<> Renderer::Impl::draw_sections(World& world, const Shot& shot, LightPath light,
                                       const SectionDrawer& draw,
                                       const std::function<void(double)>& progress) {
    SCREE_TRY(world.finish());
    SCREE_TRY(check(world, shot));
    output.clear();
    stored.clear();
    temporal = {};
    last_world.reset();
    refinements = 0;
    known_max_pixels.reset();
    frame_size = output.size().scaled(desc.scale.value_or(1));
    SCREE_TRY(post_process.prepare(*context, frame_size));

    const RenderMode mode{light};
    if (!targets.light.buffer) {
        // Preparing a single pixel allocates the meshes, the grass and everything else whose size depends on
        // the world.
        const Section pixel = Section::whole({1, 1});
        SCREE_TRY(targets.fit(*context, pixel.size(), pixel, pixel.size(), 1));
        SCREE_TRY(prepare(world, shot, mode, pixel));
    }
    SCREE_ASSIGN(const uint64_t room, room_bytes());
    const uint64_t max_pixels = std::min({room / RenderTargets::bytes_per_pixel(light),
                                          RenderTargets::max_pixels(*context), kMaxSectionPixels});
    const std::vector<Section> sections = divide_picture(frame_size, max_pixels);
    const PixelSize capacity = largest_of(sections);
    // Buffers of another shape might hold the first section, and not a later one.
    if (targets.capacity != capacity) targets = {};
    SCREE_TRY(output.prepare(*context, frame_size, capacity.pixels()));
    if (sections.size() > 1) {
        SCREE_ASSIGN(depths, context->allocate_unshared(frame_size.pixels() * sizeof(float),
                                                        gpu::Memory::kHost, picture_purpose(frame_size)));
    }

    for (size_t index = 0; index < sections.size(); ++index) {
        SCREE_TRY(targets.fit(*context, frame_size, sections[index], capacity, capacity.pixels()));
        SCREE_ASSIGN(FrameContext frame_context, prepare(world, shot, mode, sections[index]));
        SCREE_TRY(draw(frame_context, [&](double done) {
            progress((static_cast<double>(index) + done) / static_cast<double>(sections.size()));
        }));
        if (sections.size() > 1) {
            SCREE_TRY(store_section(shot, frame_context));
        } else {
            SCREE_TRY(run(
                [&](gpu::Commands& commands) { show(commands, world, shot, frame_context, targets.light); }));
        }
    }
    if (sections.size() > 1) SCREE_TRY(tonemap_stored(world, shot, mode, sections));
    progress(1);
    return {};
}

Result<> Renderer::Impl::store_section(const Shot& shot, const FrameContext& frame_context) {
    const uint64_t pixels = frame_context.section.size().pixels();
    const std::string purpose = picture_purpose(frame_size);
    StoredSection& kept = stored.emplace_back();
    SCREE_ASSIGN(kept.light,
                 context->allocate(pixels * PictureBuffer::kPixelBytes, gpu::Memory::kHost, purpose));
    if (frame_context.sample.constants.coverage != 0) {
        SCREE_ASSIGN(kept.coverage, context->allocate(pixels * sizeof(float), gpu::Memory::kHost, purpose));
    }
    return run([&](gpu::Commands& commands) {
        post_process.gather(commands, targets.light.ref(), frame_context.section, shot);
        commands.copy(targets.light.buffer, 0, kept.light, 0, pixels * PictureBuffer::kPixelBytes);
        if (kept.coverage) commands.copy(targets.coverage, 0, kept.coverage, 0, pixels * sizeof(float));
        write_depths(commands);
    });
}

Result<> Renderer::Impl::tonemap_stored(World& world, const Shot& shot, RenderMode mode,
                                        const std::vector<Section>& sections) {
    SCREE_TRY(run([&](gpu::Commands& commands) { post_process.spread(commands, shot, 1); }));
    const PixelSize capacity = targets.capacity;
    for (size_t index = 0; index < sections.size(); ++index) {
        SCREE_TRY(targets.fit(*context, frame_size, sections[index], capacity, capacity.pixels()));
        SCREE_ASSIGN(const FrameContext frame_context, prepare(world, shot, mode, sections[index]));
        const StoredSection& kept = stored[index];
        SCREE_TRY(run([&](gpu::Commands& commands) {
            if (frame_context.brush || geometry.has_outlines())
                fill_gbuffer(commands, begin_sample(commands, world, frame_context, true),
                             frame_context.sample);
            tonemap(commands, world, shot, frame_context,
                    {frame_context.section, &kept.light, kept.coverage ? &kept.coverage : nullptr});
        }));
    }
    output.finish(shot.view);
    return {};
}

Result<> Renderer::draw_still(World& world, const Shot& shot, int samples, const Progress& progress) {
    if (samples < 1) return fail("a picture needs at least 1 sample a pixel, not {}", samples);
    const uint32_t count = shot.view == View::kLit ? samples : 1;
    const auto draw_section = [&](const FrameContext& centered,
                                  const std::function<void(double)>& report) -> Result<> {
        for (uint32_t number = 0; number < count; ++number) {
            report(static_cast<double>(number) / count);
            FrameContext frame_context = centered;
            Sample& sample = frame_context.sample;
            sample.number = number;
            sample.count = count;
            sample.weight = 1 / static_cast<float>(number + 1);
            jitter_rays(sample.frame, number, count);
            if (!frame_context.mode.bounces()) jitter_sun(sample.frame, number, count);
            SCREE_TRY(impl_->run([&](gpu::Commands& commands) {
                impl_->add_sample(commands, world, frame_context, number == 0);
            }));
        }
        return {};
    };
    return impl_->draw_sections(world, shot, RenderMode::light_for(shot, shot.preset), draw_section,
                                [&](double done) {
                                    if (progress) progress("Drawing", done);
                                });
}

Result<> Renderer::draw_traced(World& world, const Shot& shot, int samples, const Progress& progress) {
    if (samples < 1 || shot.view != View::kLit) return draw_still(world, shot, samples, progress);
    const auto draw_section = [&](FrameContext& frame_context,
                                  const std::function<void(double)>& report) -> Result<> {
        SCREE_TRY(impl_->prepare_paths(shot, frame_context, samples));
        for (uint32_t batch = 0, left = samples; left > 0; ++batch) {
            report(1 - static_cast<double>(left) / samples);
            SCREE_TRY(impl_->run([&](gpu::Commands& commands) {
                impl_->trace_paths(commands, world, frame_context, batch, batch == 0);
            }));
            left = impl_->targets.tracer.samples_left();
        }
        return {};
    };
    return impl_->draw_sections(world, shot, LightPath::kTraced, draw_section, [&](double done) {
        if (progress) progress("Path tracing", done);
    });
}

}  // namespace scree
