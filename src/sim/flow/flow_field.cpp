#include "sim/flow/flow_field.h"

#include <algorithm>
#include <tuple>

#include "core/try.h"
#include "sim/bitmap_groups.h"
#include "sim/flow/clocks.h"
#include "sim/shaders.h"

namespace scree {
namespace {

constexpr const char* kFlowPurpose = "the flow of liquids";
constexpr uint64_t kNodeListHeadBytes = 2 * sizeof(uint32_t);

gpu::Groups table_groups(const WorldStore& store) {
    return gpu::linear_groups(gpu::divide_up(store.table().bytes() / sizeof(uint32_t), kBitmapGroup));
}

/// Where the heads of the exchanges' lists lie in the field's buffer. They come last.
uint64_t list_heads_offset(const WorldStore& store, const TickArgs& args) {
    return store.table().bytes() + (uint64_t{args.list_words} + args.plane_words) * sizeof(uint32_t);
}
uint64_t list_heads_bytes(const TickArgs& args) {
    return flow_list_count(args.move_slots) * sizeof(uint32_t);
}

auto order_of(const PackedNode& node) {
    return std::tuple(node.brick.z, node.brick.y, node.brick.x, node.place);
}

bool is_plausible(int row, int value) {
    constexpr int kMaxMass = 1024 * kFlowOne;
    const auto is_of_link = [&](int first) {
        return row == first || row == axis_row(first, 1) || row == axis_row(first, 2);
    };
    const auto within = [&](int low, int high) { return value >= low && value <= high; };
    if (is_of_link(kSpeedRow)) return within(-kMaxFlowSpeed, kMaxFlowSpeed);
    if (is_of_link(kMovedRow) || row == kMassRow || row == kGainRow || row == kOwedRow)
        return within(-kMaxMass, kMaxMass);
    if (row == kContentRow) return within(0, 0xffffff);
    if (row == kSupportRow) return within(0, kFlowOne);
    return row != kIdleRow || within(0, kExpiryTicks);
}

bool is_plausible_node(const PackedNode& node) {
    for (int i = 0; i < kStateRows; ++i) {
        if (!is_plausible(state_row(i), node.rows[i])) return false;
    }
    return node.place < kNodesInBrick && (node.header[0] & 255) <= kCalmTicks;
}

void warn_of_lost_flow(const Step& step, const Error& error) {
    step.store.warnings()->add("some liquid loses its speed as the window moves: " + error.message);
}

/// `mode` is kReadField or kClipField.
Result<gpu::Buffer> record_copy(Step& step, TickArgs args, const gpu::Buffer& tables, uint32_t mode) {
    const uint32_t capacity = kNodesInBrick * step.store.queue().status().flow_bricks;
    if (capacity == 0) return gpu::Buffer();
    SCREE_ASSIGN(gpu::Buffer copy,
                 step.store.context().allocate(kNodeListHeadBytes + uint64_t{capacity} * sizeof(PackedNode),
                                               gpu::Memory::kHost, kFlowPurpose));
    copy.host<uint32_t>()[1] = capacity;
    args.items = copy.address();
    args.shift = mode;
    constexpr uint64_t kCounter = kRecordsLeftAt * sizeof(uint32_t);
    step.commands.fill(tables, 0, kCounter, sizeof(uint32_t));
    step.commands.dispatch(sim_shaders::kFlowStore, args, table_groups(step.store));
    step.commands.copy(tables, kCounter, copy, 0, sizeof(uint32_t));
    return copy;
}

}  // namespace

bool FlowField::is_expected(WorldStore& store) {
    // A little longer than needed, since what has just slept often wakes again.
    constexpr uint64_t kLingeringSteps = 16;
    const WorldStatus& status = store.queue().status();
    return status.flow_bricks > 0 ||
           (status.flow_sequence > 0 && status.flow_sequence + kLingeringSteps > status.scanned_sequence);
}

Result<> FlowField::allocate(Step& step, const TickArgs& args) {
    SCREE_TRY(step.store.flying().allocate(step));
    SCREE_TRY(step.store.pool().add_node_list(step.store.context()));
    if (buffer_) return {};
    SCREE_ASSIGN(buffer_,
                 step.store.context().allocate(list_heads_offset(step.store, args) + list_heads_bytes(args),
                                               gpu::Memory::kDevice, kFlowPurpose));
    // These commands run even if the queue has stalled, and are right in that case too.
    step.commands.fill(buffer_, 0);
    step.commands.write_value(step.store.state(), offsetof(WorldState, flow), buffer_.address());
    return {};
}

void FlowField::clear_lists(Step& step, const TickArgs& args) const {
    step.commands.fill(buffer_, ~0U, list_heads_offset(step.store, args), list_heads_bytes(args));
}

TickArgs FlowField::with_items(const WorldStore& store, TickArgs args) const {
    args.items = buffer_.address() + store.table().bytes();
    return args;
}

void FlowField::record_plan(Step& step, const TickArgs& args) const {
    step.commands.dispatch(sim_shaders::kFlowPlan, with_items(step.store, args), bitmap_groups(step.store));
}

void FlowField::record_nodes(Step& step, const TickArgs& args, const gpu::Buffer& tables) const {
    using namespace sim_shaders;
    for (const gpu::Shader* shader : {&kFlowOpen, &kFlowCarve, &kFlowLink}) {
        step.commands.dispatch_indirect(*shader, with_items(step.store, args), tables,
                                        extras_offset(offsetof(TickExtras, flowing)));
    }
}

void FlowField::record_flow(Step& step, TickArgs args, const gpu::Buffer& tables) const {
    using namespace sim_shaders;
    args = with_items(step.store, args);
    const auto run = [&](std::initializer_list<const gpu::Shader*> shaders) {
        for (const gpu::Shader* shader : shaders)
            step.commands.dispatch_indirect(*shader, args, tables, extras_offset(offsetof(TickExtras, live)));
    };
    run({&kFlowSurvey, &kFlowGather});
    for (args.shift = 0; args.shift < kFlowSubsteps; ++args.shift)
        run({args.shift == 0 ? &kFlowAdvect : &kFlowDrive, &kFlowCarry});
    run({&kFlowJoin, &kFlowOffer, &kFlowCount, &kFlowEnter, &kFlowRank, &kFlowExchange, &kFlowSettle});
}

void FlowField::update_parked() {
    std::erase_if(parked_, [&](const PackedNode& node) { return arrived_.contains(node.brick); });
    parked_ = nodes_in(std::exchange(departed_, {}), std::move(parked_));
    arrived_ = {};
}

void FlowField::record_departure(Step& step, const TickArgs& args, const gpu::Buffer& tables) {
    update_parked();
    Result<gpu::Buffer> copy = record_copy(step, args, tables, kClipField);
    if (copy) {
        departed_ = std::move(*copy);
        return;
    }
    warn_of_lost_flow(step, copy.error());
    TickArgs dropping = args;
    dropping.items = 0;
    dropping.shift = kClipField;
    step.commands.dispatch(sim_shaders::kFlowStore, dropping, table_groups(step.store));
}

Result<gpu::Buffer> FlowField::record_read(Step& step, const TickArgs& args, const gpu::Buffer& tables) {
    update_parked();
    step.commands.pass("query");
    return record_copy(step, args, tables, kReadField);
}

std::vector<PackedNode> FlowField::nodes_in(const gpu::Buffer& copy, std::vector<PackedNode> parked) {
    if (!copy) return parked;
    const PackedNode* first = copy.host<PackedNode>(kNodeListHeadBytes);
    parked.insert(parked.end(), first, first + *copy.host<uint32_t>());
    std::ranges::sort(parked, {}, order_of);
    return parked;
}

void FlowField::record_arrival(Step& step, const TickArgs& args) {
    arrived_ = bricks_of(step.store.desc().bounds);
    if (const Result<> held = record_holding(step, args, parked_); !held)
        warn_of_lost_flow(step, held.error());
}

Result<> FlowField::record_write(Step& step, TickArgs args, std::span<const PackedNode> nodes) {
    step.commands.pass("edit");
    step.store.note_waking(step);
    if (!nodes.empty()) SCREE_TRY(allocate(step, args));
    departed_ = {};
    arrived_ = {};
    parked_.clear();
    std::ranges::copy_if(nodes, std::back_inserter(parked_), [&](const PackedNode& node) {
        return step.store.desc().endless && !bricks_of(step.store.desc().bounds).contains(node.brick);
    });
    // Letting go comes first, since it frees slots. If the step then stalls, it is done again.
    args.shift = kClearField;
    if (buffer_) step.commands.dispatch(sim_shaders::kFlowStore, args, table_groups(step.store));
    return record_holding(step, args, nodes);
}

Result<> FlowField::record_holding(Step& step, TickArgs args, std::span<const PackedNode> nodes) {
    std::vector<PackedNode> inside;
    std::ranges::copy_if(nodes, std::back_inserter(inside),
                         [bricks = bricks_of(step.store.desc().bounds)](const PackedNode& node) {
                             return bricks.contains(node.brick);
                         });
    if (inside.empty()) return {};
    SCREE_TRY(allocate(step, args));
    SCREE_ASSIGN(const gpu::Buffer upload,
                 step.store.context().allocate(kNodeListHeadBytes + inside.size() * sizeof(PackedNode),
                                               gpu::Memory::kHost, kFlowPurpose));
    *upload.host<uint32_t>() = static_cast<uint32_t>(inside.size());
    std::ranges::copy(inside, upload.host<PackedNode>(kNodeListHeadBytes));
    step.store.note_waking(step);
    step.store.clear_lists(step.commands);
    WorldStore::reserve(step, 0, kSpareSlots,
                        2 * static_cast<uint32_t>(std::ranges::count(inside, 0U, &PackedNode::place)));
    args.items = upload.address();
    args.shift = kWriteField;
    step.commands.dispatch(sim_shaders::kFlowStore, args,
                           gpu::linear_groups(gpu::divide_up(inside.size(), kBitmapGroup)));
    return {};
}

Result<> check_nodes(std::span<const PackedNode> nodes) {
    if (!std::ranges::all_of(nodes, is_plausible_node)) return fail("a number is out of range");
    if (std::ranges::adjacent_find(nodes, std::greater_equal(), order_of) != nodes.end())
        return fail("its nodes are out of order");
    return {};
}

}  // namespace scree
