#include "render/post/temporal_aa.h"

#include <utility>

#include "render/lighting/lighting_constants.h"
#include "render/shaders.h"

namespace scree {

void upload_history(gpu::Commands& commands, const TemporalSetup& setup) {
    commands.write_uniforms<sizeof(FrameSetup) + sizeof(LightingConstants)>(setup);
}

Result<> Temporal::prepare(gpu::Context& context, PixelSize size, PixelSize capacity) {
    return next_.resize(context, size, capacity);
}

TemporalSetup Temporal::setup_for(const FrameSetup& frame, const PictureBuffer& fresh) const {
    // A smaller frame gives each finished pixel less weight, so equal limits would make its history lag.
    // These are about 7 and 4 frames at full resolution, and twice as many at half.
    return {.past = past_,
            .history = frames_ > 0 ? history_.ref() : Picture{},
            .blended = next_.ref(),
            .fresh = fresh.buffer.address(),
            .still_weight = 7.5F * frame.detail,
            .moving_weight = 3.6F * frame.detail};
}

void Temporal::blend(gpu::Commands& commands, const WorldRef& world, const FrameSetup& frame) {
    commands.pass("antialiasing");
    commands.dispatch(render_shaders::kTemporalAa, FrameArgs{world}, next_.tiles());
    std::swap(history_, next_);
    past_ = frame;
    ++frames_;
}

}  // namespace scree
