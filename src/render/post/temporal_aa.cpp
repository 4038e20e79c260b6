#include "render/post/temporal_aa.h"

#include <utility>

#include "render/shaders.h"

namespace scree {

Result<> Temporal::prepare(gpu::Context& context, PixelSize size, PixelSize capacity) {
    if (!setup_) {
        SCREE_ASSIGN(setup_,
                     context.allocate(sizeof(TemporalSetup), gpu::Memory::kDevice, picture_purpose(size)));
    }
    return next_.resize(context, size, capacity);
}

void Temporal::blend(gpu::Commands& commands, const WorldRef& world, const FrameSetup& frame,
                     const PictureBuffer& fresh) {
    // A smaller frame gives each finished pixel less weight, so equal limits would make its history lag.
    // These are about 7 and 4 frames at full resolution, and twice as many at half.
    const float still_weight = 7.5F * frame.detail;
    const float moving_weight = 3.6F * frame.detail;
    commands.pass("antialiasing");
    commands.write_value(setup_, 0,
                         TemporalSetup{past_, frames_ > 0 ? history_.ref() : Picture{}, next_.ref(),
                                       fresh.buffer.address(), still_weight, moving_weight});
    commands.dispatch(render_shaders::kTemporalAa, TemporalArgs{world, setup_.address()}, next_.tiles());
    std::swap(history_, next_);
    past_ = frame;
    ++frames_;
}

}  // namespace scree
