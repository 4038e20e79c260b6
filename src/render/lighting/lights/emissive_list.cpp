#include "render/lighting/lights/emissive_list.h"

#include "render/frame.h"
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
    SCREE_ASSIGN(gas_bricks_, context.allocate(chunks_.bytes() / 2 + 8, gpu::Memory::kDevice, kPurpose));
    SCREE_ASSIGN(gas_count_, context.allocate(sizeof(uint32_t), gpu::Memory::kHost, kPurpose));
    *gas_count_.host<uint32_t>() = 0;
    world_ = store;
    scanned_.reset();
    listed_.reset();
    return {};
}

EmissiveArgs EmissiveList::args_for(const WorldStore& store, uint32_t step) const {
    const auto count = static_cast<uint32_t>(Box{{}, store.chunk_counts()}.volume());
    return {store.ref(), chunks_.address(), list_.address(), versions_, gas_bricks_.address(), count, step};
}

void EmissiveList::scan(gpu::Commands& commands, WorldStore& store) {
    if (scanned_ == store.revision()) return;
    const EmissiveArgs args = args_for(store, scanned_ ? 1 : 0);
    commands.pass("glow");
    if (!scanned_) commands.fill(gas_bricks_, 0);
    commands.dispatch(render_shaders::kEmissiveFind, args, gpu::linear_groups(args.count));
    commands.copy(gas_bricks_, 0, gas_count_, 0, sizeof(uint32_t));
    scanned_ = store.revision();
}

void EmissiveList::upload_gas_count(gpu::Commands& commands) const {
    commands.copy_to_uniforms(gas_bricks_, offsetof(FrameSetup, meets_gas), sizeof(uint32_t));
}

void EmissiveList::update(gpu::Commands& commands, WorldStore& store) {
    scan(commands, store);
    if (std::exchange(listed_, store.revision()) == store.revision()) return;
    const EmissiveArgs args = args_for(store, 2);
    commands.pass("glow");
    commands.dispatch(render_shaders::kEmissivePlace, args, {});
    commands.dispatch(render_shaders::kEmissiveFind, args, gpu::linear_groups(args.count));
}

}  // namespace scree
