#include "voxel/store.h"

#include <scree/limits.h>

#include <bit>

#include "core/try.h"
#include "voxel/edit/edit_args.h"
#include "voxel/shaders.h"

namespace scree {
namespace {

static_assert(offsetof(WorldState, lists) == kListsOffset);

constexpr const char* kPurpose = "a world of this size";

// The nodes of 64 cells that `cells` of them can span, where the first is `into` cells into its node.
uint32_t nodes_across(int32_t cells, int32_t into, int32_t period) {
    return std::min(gpu::divide_up(cells + into, 64), static_cast<uint32_t>(period / 64));
}

}  // namespace

Result<std::shared_ptr<WorldStore>> WorldStore::create(std::shared_ptr<gpu::Context> context,
                                                       const WorldDesc& desc) {
    SCREE_TRY(check_size(desc.bounds));
    SCREE_TRY(desc.materials.check());
    SCREE_ASSIGN(gpu::Buffer statuses, context->allocate(Queue::kStatusBytes, gpu::Memory::kHost, kPurpose));
    auto store = std::make_shared<WorldStore>(std::move(context), desc, std::move(statuses));
    SCREE_TRY(store->allocate());
    SCREE_TRY(store->initialize());
    return store;
}

WorldStore::WorldStore(std::shared_ptr<gpu::Context> context, WorldDesc desc, gpu::Buffer statuses)
    : context_(std::move(context)), desc_(std::move(desc)), queue_(*this, std::move(statuses)) {
    const Box bricks = bricks_of(desc_.bounds);
    for (int axis = 0; axis < 3; ++axis) {
        const auto cells = static_cast<uint32_t>(bricks.size()[axis] * kBrickEdge);
        period_[axis] = static_cast<int32_t>(std::max(std::bit_ceil(cells), kTopNodeEdge));
    }
    const Int3 coords = bricks.size() + Int3{2, 2, 2};
    row_words_ = gpu::divide_up(coords.x, 32);
    bitmap_words_ = row_words_ * coords.y * coords.z;
    list_words_ = static_cast<uint32_t>(Box{{}, coords}.volume());
    // The most slots that a brick can need: one in each channel, one for its liquid pieces, two for its flow
    // field, and one that is reserved.
    pool_ = Pool((kChannelCount + 4) * static_cast<uint32_t>(bricks.volume()) + kSpareSlots);
}

Result<> WorldStore::allocate() {
    const uint64_t entries = Box{{}, period_}.volume() / kBrickCells;
    const std::array<std::pair<gpu::Buffer*, uint64_t>, 7> buffers{{
        {&table_, entries * sizeof(uint32_t)},
        {&pyramid_, entries * 2},
        {&state_, kPagesOffset + pool_.max_pages() * sizeof(Address)},
        {&dirty_, bitmap_words_ * sizeof(uint32_t)},
        {&looks_, Palette::kTableBytes},
        {&params_, sizeof(EditParams)},
        {&items_, list_words_ * sizeof(uint32_t)},
    }};
    uint64_t total = 0;
    for (const auto& [buffer, bytes] : buffers) total += bytes;
    if (total > context_->budget_bytes()) return context_->over_budget(total, kPurpose);
    for (const auto& [buffer, bytes] : buffers) {
        SCREE_ASSIGN(*buffer, context_->allocate(bytes, gpu::Memory::kDevice, kPurpose));
    }
    return {};
}

Result<> WorldStore::initialize() {
    SCREE_ASSIGN(Pool::Growth first_page, pool_.allocate(*context_, 1));
    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
    for (const gpu::Buffer* buffer : {&table_, &pyramid_, &dirty_}) commands->fill(*buffer, 0);
    commands->write_value(state_, 0, WorldState{.dirty = dirty_.address(), .looks = looks_.address()});
    Palette::upload_materials(*commands, looks_, desc_.materials);
    pool_.adopt(*commands, std::move(first_page), ref(), state_);
    SCREE_TRY(context_->submit(*commands));
    return {};
}

Box WorldStore::reach() const {
    constexpr Int3 kFarthest{kMaxCoordinate, kMaxCoordinate, kMaxCoordinate};
    return desc_.endless ? Box{-kFarthest, kFarthest} : desc_.bounds;
}

WorldRef WorldStore::ref() const {
    return {.table = table_.address(),
            .pyramid = pyramid_.address(),
            .masks = pool_.masks().address(),
            .state = state_.address(),
            .min = desc_.bounds.min,
            .max = desc_.bounds.max,
            .period = period_,
            .row_words = row_words_};
}

WorldRef WorldStore::settled_ref(const Box& box) const {
    const Box cells = intersect(settled_, box);
    WorldRef world = ref();
    world.min = cells.empty() ? world.min : cells.min;
    world.max = cells.empty() ? world.min : cells.max;
    return world;
}

void WorldStore::move_window(Step& step, const Box& bounds) {
    desc_.bounds = bounds;
    settled_ = intersect(settled_, bounds);
    step.world.min = bounds.min;
    step.world.max = bounds.max;
    step.commands.fill(versions_.buffer, static_cast<uint32_t>(step.world.sequence), 0,
                       versions_.regions_offset());
    note_edit(step);
}

Int3 WorldStore::chunk_counts() const {
    const Int3 cells = desc_.bounds.max - bricks_of(desc_.bounds).min * kBrickEdge;
    return {cells.x / kChunkEdge + 1, cells.y / kChunkEdge + 1, cells.z / kChunkEdge + 1};
}

Result<> WorldStore::watch_changes() {
    if (versions_.buffer) return {};
    versions_.chunk_count = Box{{}, chunk_counts()}.volume();
    versions_.regions = {period_.x >> 6, period_.y >> 6, period_.z >> 6};
    SCREE_ASSIGN(versions_.buffer, context_->allocate(versions_.regions_offset() + versions_.regions_bytes(),
                                                      gpu::Memory::kDevice, kPurpose));
    const Address address = versions_.buffer.address();
    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
    commands->overlap([&] {
        commands->fill(versions_.buffer, 0);
        commands->write_value(state_, offsetof(WorldState, versions), address);
        commands->write_value(state_, offsetof(WorldState, regions), address + versions_.regions_offset());
    });
    SCREE_TRY(context_->submit(*commands));
    return {};
}

Result<> WorldStore::add_side_channels() {
    if (side_tables_) return {};
    SCREE_ASSIGN(side_tables_, context_->allocate((kChannelCount - 1) * table_.bytes(), gpu::Memory::kDevice,
                                                  "smooth terrain"));
    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
    commands->fill(side_tables_, 0);
    SCREE_TRY(context_->submit(*commands));
    return {};
}

WorldRef WorldStore::in_channel(WorldRef world, uint32_t channel) const {
    if (channel != kCellChannel) world.table = side_tables_.address() + (channel - 1) * table_.bytes();
    return world;
}

void WorldStore::copy_table(gpu::Commands& commands, uint32_t channel, const gpu::Buffer& to) const {
    const bool own = channel == kCellChannel;
    commands.copy(own ? table_ : side_tables_, own ? 0 : (channel - 1) * table_.bytes(), to, 0,
                  table_.bytes());
}

void WorldStore::clear_lists(gpu::Commands& commands) const {
    std::array<WorkList, kListCount> lists{};
    lists.fill({.groups = {0, 0, 1}});
    commands.write_value(state_, offsetof(WorldState, lists), lists);
}

void WorldStore::reserve(Step& step, uint32_t list, uint32_t spare, uint32_t more, uint32_t other_list) {
    step.commands.dispatch(voxel_shaders::kReserve, ReserveArgs{step.world, list, spare, more, other_list},
                           {});
}

void WorldStore::refresh(Step& step, Address first_cell, Int3 size) {
    const Int3 period = step.world.period;
    step.commands.dispatch(voxel_shaders::kRefresh, RefreshArgs{step.world, first_cell},
                           {nodes_across(size.x, 63, period.x), nodes_across(size.y, 63, period.y),
                            nodes_across(size.z, 63, period.z)});
}

void WorldStore::refresh_all(Step& step) const {
    const auto across = [&](int axis) {
        return nodes_across(desc_.bounds.size()[axis], desc_.bounds.min[axis] & 63, period_[axis]);
    };
    step.commands.dispatch(voxel_shaders::kRefresh, RefreshArgs{step.world},
                           {across(0), across(1), across(2)});
}

void WorldStore::collapse(Step& step) const {
    dispatch_list(step.commands, voxel_shaders::kCollapse, CollapseArgs{step.world, items()}, 0);
}

void WorldStore::note_blast(const BlastNote& blast) {
    constexpr size_t kMaxBlasts = 16;
    std::erase_if(blasts_, [&](const BlastNote& known) {
        return known.tick == blast.tick && known.sphere.center == blast.sphere.center;
    });
    if (blasts_.size() == kMaxBlasts) blasts_.erase(blasts_.begin());
    blasts_.push_back(blast);
}

bool WorldStore::known_asleep() const {
    const WorldStatus& status = queue_.status();
    return status.scanned_sequence > std::max(status.awake_sequence, edit_sequence_);
}

}  // namespace scree
