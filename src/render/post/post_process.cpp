#include "render/post/post_process.h"

#include <algorithm>
#include <cmath>

#include "render/shaders.h"

namespace scree {
namespace {

float gain_of(const Shot& shot) {
    // Past this many stops, a picture is all black or all white, and floats would soon overflow.
    constexpr double kMaxStops = 40;
    return static_cast<float>(std::exp2(std::clamp(shot.exposure, -kMaxStops, kMaxStops)));
}

}  // namespace

Result<> PostProcess::prepare(gpu::Context& context, PixelSize size) {
    // Ending at a fixed size makes a glow the same share of the picture at any resolution.
    constexpr int kSmallestLevel = 16;
    if (!stops_) {
        SCREE_ASSIGN(stops_, context.allocate(sizeof(float), gpu::Memory::kDevice, picture_purpose(size)));
    }
    bloom_levels_.clear();
    uint64_t bytes = 0;
    for (int scale = kBloomScale; scale == kBloomScale || size.height / scale >= kSmallestLevel / 2;
         scale *= 2) {
        const PixelSize level{(size.width + scale - 1) / scale, (size.height + scale - 1) / scale};
        bloom_levels_.push_back({bytes, level.width, level.height});
        bytes += level.pixels() * PictureBuffer::kPixelBytes;
    }
    if (bloom_.bytes() < bytes) {
        bloom_ = {};
        SCREE_ASSIGN(bloom_, allocate_large(context, bytes, size));
    }
    for (Picture& level : bloom_levels_) level.pixels += bloom_.address();
    return {};
}

void PostProcess::gather(gpu::Commands& commands, const Picture& light, const Section& section,
                         const Shot& shot) const {
    if (shot.view != View::kLit) return;
    const auto texels = [](int pixels) { return (pixels + kBloomScale - 1) / kBloomScale; };
    const PixelRect& kept = section.kept;
    const SectionArgs args{
        .from = light,
        .to = bloom_levels_.front(),
        .filled = {texels(kept.x), texels(kept.y), texels(kept.width), texels(kept.height)},
        .first_x = section.drawn.x,
        .first_y = section.drawn.y,
        .gain = gain_of(shot)};
    commands.pass("bloom");
    commands.dispatch(render_shaders::kBloomGather, args, tiles_of(args.filled.width, args.filled.height));
}

void PostProcess::spread(gpu::Commands& commands, const Shot& shot, float adapts) const {
    // The share of each level's glow that comes from the wider ones.
    constexpr float kSpread = 0.7F;
    if (shot.view != View::kLit) return;
    commands.pass("bloom");
    const auto run = [&](const gpu::Shader& shader, const Picture& from, const Picture& to, float by) {
        commands.dispatch(shader, BloomArgs{from, to, by}, tiles_of(to.width, to.height));
    };
    const auto shrink = [&](size_t level) {
        run(render_shaders::kBloomShrink, bloom_levels_[level - 1], bloom_levels_[level], 1);
    };
    commands.overlap([&] {
        if (shot.auto_exposure)
            commands.dispatch(render_shaders::kAutoExposure,
                              BloomArgs{bloom_levels_.front(), {stops_.address()}, adapts}, {});
        if (bloom_levels_.size() > 1) shrink(1);
    });
    for (size_t level = 2; level < bloom_levels_.size(); ++level) shrink(level);
    for (size_t level = bloom_levels_.size() - 1; level > 0; --level) {
        run(render_shaders::kBloomSpread, bloom_levels_[level], bloom_levels_[level - 1], kSpread);
    }
}

void PostProcess::tonemap(gpu::Commands& commands, const Picture& light, const Section& section,
                          const Shot& shot, DistanceRange range, Address coverage, Address bytes) const {
    const TonemapArgs args{.light = light,
                           .bloom = bloom_levels_.front(),
                           .bytes = bytes,
                           .coverage = coverage,
                           .stops = shot.auto_exposure ? stops_.address() : 0,
                           .view = static_cast<uint32_t>(shot.view),
                           .gain = gain_of(shot),
                           .nearest = static_cast<float>(range.nearest),
                           .farthest = static_cast<float>(range.farthest),
                           .first_x = section.drawn.x,
                           .first_y = section.drawn.y};
    commands.pass("tone mapping");
    commands.dispatch(render_shaders::kTonemap, args, tiles_of(light.width, light.height));
}

}  // namespace scree
