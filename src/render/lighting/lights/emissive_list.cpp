#include "render/lighting/lights/emissive_list.h"

#include "render/lighting/lights/emissive_args.h"
#include "render/shaders.h"

namespace scree {

Result<> EmissiveList::prepare(const std::shared_ptr<WorldStore>& store) {
    if (world_.lock() == store) return {};
    constexpr const char* kPurpose = "the list of glowing cells";
    gpu::Context& context = store->context();
    SCREE_TRY(store->watch_changes());
    versions_ = store->versions().buffer.address();
    SCREE_ASSIGN(chunks_, context.allocate(Box{{}, store->chunk_counts()}.volume() * 16, gpu::Memory::kDevice,
                                           kPurpose));
    SCREE_ASSIGN(list_,
                 context.allocate(uint64_t{kMaxEmissiveCells + 1} * 16, gpu::Memory::kDevice, kPurpose));
    world_ = store;
    revision_.reset();
    return {};
}

void EmissiveList::update(gpu::Commands& commands, WorldStore& store) {
    if (revision_ == store.revision()) return;
    const auto count = static_cast<uint32_t>(Box{{}, store.chunk_counts()}.volume());
    EmissiveArgs args{store.ref(), chunks_.address(), list_.address(), versions_, count, revision_ ? 1U : 0U};
    commands.pass("glow");
    commands.dispatch(render_shaders::kEmissiveFind, args, gpu::linear_groups(count));
    commands.dispatch(render_shaders::kEmissivePlace, args, {});
    args.step = 2;
    commands.dispatch(render_shaders::kEmissiveFind, args, gpu::linear_groups(count));
    revision_ = store.revision();
}

}  // namespace scree
