#include "render/darkroom.h"

#include <algorithm>
#include <cmath>

#include "render/shaders.h"

namespace scree {

Result<Darkroom> Darkroom::create(gpu::Context& context, int width, int height) {
    // Ending at a fixed size makes a glow the same share of the picture at any resolution.
    constexpr int kSmallestLevel = 16;
    Darkroom darkroom;
    SCREE_ASSIGN(darkroom.bytes_, context.allocate(sizeof(uint32_t) * width * height, gpu::Memory::kDevice,
                                                   picture_purpose(width, height)));
    SCREE_ASSIGN(darkroom.stops_,
                 context.allocate(sizeof(float), gpu::Memory::kDevice, picture_purpose(width, height)));
    for (int scale = kBloomScale; scale == kBloomScale || height / scale >= kSmallestLevel / 2; scale *= 2) {
        SCREE_ASSIGN(PictureBuffer level, PictureBuffer::create(context, (width + scale - 1) / scale,
                                                                (height + scale - 1) / scale));
        darkroom.bloom_levels_.push_back(std::move(level));
    }
    return darkroom;
}

void Darkroom::bloom(gpu::Commands& commands, const PictureBuffer& light, float gain) const {
    // The share of each level's glow that comes from the wider ones.
    constexpr float kSpread = 0.7F;
    const auto run = [&](const gpu::Shader& shader, const PictureBuffer& from, const PictureBuffer& to,
                         float by) {
        commands.dispatch(shader, BloomArgs{from.ref(), to.ref(), by}, to.tiles());
    };
    commands.pass("bloom");
    run(render_shaders::kBloomGather, light, bloom_levels_.front(), gain);
    for (size_t level = 1; level < bloom_levels_.size(); ++level) {
        run(render_shaders::kBloomShrink, bloom_levels_[level - 1], bloom_levels_[level], 1);
    }
    for (size_t level = bloom_levels_.size() - 1; level > 0; --level) {
        run(render_shaders::kBloomSpread, bloom_levels_[level], bloom_levels_[level - 1], kSpread);
    }
}

void Darkroom::develop(gpu::Commands& commands, const PictureBuffer& light, const Shot& shot,
                       DistanceRange range, Address coverage, float adapts) const {
    // Past this many stops, a picture is all black or all white, and floats would soon overflow.
    constexpr double kMostStops = 40;
    const auto gain = static_cast<float>(std::exp2(std::clamp(shot.exposure, -kMostStops, kMostStops)));
    if (shot.view == View::kLit) bloom(commands, light, gain);
    if (shot.auto_exposure)
        commands.dispatch(render_shaders::kAdapt, BloomArgs{light.ref(), {stops_.address()}, adapts}, {});
    const DevelopArgs args{.light = light.ref(),
                           .bloom = bloom_levels_.front().ref(),
                           .bytes = bytes_.address(),
                           .coverage = coverage,
                           .stops = shot.auto_exposure ? stops_.address() : 0,
                           .view = static_cast<uint32_t>(shot.view),
                           .gain = gain,
                           .nearest = static_cast<float>(range.nearest),
                           .farthest = static_cast<float>(range.farthest)};
    commands.pass("tone mapping");
    commands.dispatch(render_shaders::kDevelop, args, light.tiles());
}

}  // namespace scree
