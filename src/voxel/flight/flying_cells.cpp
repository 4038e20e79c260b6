#include "voxel/flight/flying_cells.h"

#include <scree/limits.h>

#include <bit>
#include <tuple>

#include "core/try.h"
#include "voxel/shaders.h"
#include "voxel/store.h"

namespace scree {
namespace {

constexpr const char* kFlightPurpose = "flying cells";
constexpr double kFlightUnitsPerSpeed = kFlightUnit / 60.0;

}  // namespace

FlyingCells::FlyingCells(const Box& bounds)
    : limit_(static_cast<uint32_t>(
          std::clamp<uint64_t>(std::bit_ceil(bounds.volume()) / 32, kMaxFlyingCells / 4, kMaxFlyingCells))) {}

bool FlyingCells::may_have_any(const Queue& queue) const {
    if (!allocated()) return false;
    if (queue.status().flying_cells > 0) return true;
    return !queue.empty() && throwing_sequence_ > queue.status().scanned_sequence;
}

Result<> FlyingCells::allocate_for_throw(Step& step) {
    throwing_sequence_ = step.world.sequence;
    return allocate(step);
}

Result<> FlyingCells::allocate(Step& step) {
    const uint32_t needed = std::max(limit_, step.store.queue().status().flying_cells) + launching_;
    if (needed <= capacity_) return {};
    const uint32_t capacity = needed + needed / 8;
    SCREE_ASSIGN(gpu::Buffer larger,
                 step.store.context().allocate(uint64_t{2} * capacity * sizeof(PackedFlyer),
                                               gpu::Memory::kDevice, kFlightPurpose));
    // These commands run even if the queue has stalled, and are right in that case too.
    if (allocated()) step.commands.copy(buffer_, 0, larger, 0, uint64_t{capacity_} * sizeof(PackedFlyer));
    step.commands.write_value(step.store.state(), offsetof(WorldState, flight), larger.address());
    buffer_ = std::move(larger);
    capacity_ = capacity;
    return {};
}

gpu::Groups FlyingCells::groups(WorldStore& store) {
    // The count is a few ticks old, and a blast may have raised it since.
    const uint32_t expected = std::max(store.queue().status().flying_cells, store.flying().limit() / 64);
    return {std::min(gpu::divide_up(expected, kFlightGroup), 4096U)};
}

class FlyingCells::ReadJob final : public JobFor<std::vector<PackedFlyer>> {
public:
    Result<> record(Step& step) override {
        const FlyingCells& own = step.store.flying();
        if (!own.allocated()) return {};
        SCREE_ASSIGN(copy_, step.store.context().allocate((uint64_t{own.capacity_} + 1) * sizeof(PackedFlyer),
                                                          gpu::Memory::kHost, kFlightPurpose));
        step.commands.pass("query");
        step.commands.dispatch(voxel_shaders::kCopyFlyers,
                               FlightCopyArgs{step.world, copy_.address(), 0, kReadFlyers},
                               groups(step.store));
        return {};
    }

private:
    Result<std::vector<PackedFlyer>> yield() override {
        if (!copy_) return std::vector<PackedFlyer>();
        const PackedFlyer* first = copy_.host<PackedFlyer>();
        std::vector<PackedFlyer> flyers(first + 1, first + 1 + first->value);
        std::ranges::sort(flyers, {},
                          [](const PackedFlyer& one) { return std::bit_cast<std::array<uint32_t, 8>>(one); });
        return flyers;
    }

    gpu::Buffer copy_;
};

class FlyingCells::LaunchJob final : public JobFor<void> {
public:
    LaunchJob(std::vector<PackedFlyer> flyers, bool replaces, std::function<void(const Result<>&)> finished)
        : flyers_(std::move(flyers)), replaces_(replaces), finished_(std::move(finished)) {}

    Result<> record(Step& step) override {
        FlyingCells& own = step.store.flying();
        if (std::exchange(counted_in_, &own) == nullptr) own.launching_ += count();
        if (flyers_.empty() && !own.allocated()) return {};
        SCREE_TRY(own.allocate_for_throw(step));
        SCREE_ASSIGN(const gpu::Buffer upload,
                     step.store.context().allocate((flyers_.size() + 1) * sizeof(PackedFlyer),
                                                   gpu::Memory::kHost, kFlightPurpose));
        std::ranges::copy(flyers_, upload.host<PackedFlyer>() + 1);
        step.store.note_edit(step);
        step.commands.pass("edit");
        if (replaces_)
            step.commands.dispatch(voxel_shaders::kCopyFlyers, FlightCopyArgs{step.world, 0, 0, kClearFlyers},
                                   {});
        step.commands.dispatch(voxel_shaders::kCopyFlyers,
                               FlightCopyArgs{step.world, upload.address(), count(), kAddFlyers},
                               {std::clamp(gpu::divide_up(count(), kFlightGroup), 1U, 4096U)});
        return {};
    }
    void finish(const Result<>& outcome) override {
        if (counted_in_ != nullptr) counted_in_->launching_ -= count();
        if (finished_) finished_(outcome);
        JobFor::finish(outcome);
    }

private:
    [[nodiscard]] uint32_t count() const { return static_cast<uint32_t>(flyers_.size()); }
    Result<> yield() override { return {}; }

    std::vector<PackedFlyer> flyers_;
    bool replaces_;
    std::function<void(const Result<>&)> finished_;
    FlyingCells* counted_in_ = nullptr;
};

std::shared_ptr<JobFor<std::vector<PackedFlyer>>> FlyingCells::read_job() {
    return std::make_shared<ReadJob>();
}

std::shared_ptr<JobFor<void>> FlyingCells::launch_job(std::vector<PackedFlyer> flyers, bool replaces,
                                                      std::function<void(const Result<>&)> finished) {
    return std::make_shared<LaunchJob>(std::move(flyers), replaces, std::move(finished));
}

PackedFlyer pack_flyer(const FlyingCell& cell, const Box& bounds) {
    PackedFlyer flyer{.value = cell.cell.bits};
    for (int axis = 0; axis < 3; ++axis) {
        const double position =
            std::clamp<double>(cell.position[axis], bounds.min[axis], bounds.max[axis] - 0.5);
        flyer.cell[axis] = static_cast<int32_t>(std::floor(position));
        flyer.fraction |= static_cast<uint32_t>((position - flyer.cell[axis]) * kFlightUnit)
                          << kFlightBits * axis;
        flyer.velocity[axis] = static_cast<int32_t>(std::clamp<double>(
            cell.velocity[axis] * kFlightUnitsPerSpeed, -kMaxFlightSpeed, kMaxFlightSpeed));
    }
    return flyer;
}

FlyingCell unpack_flyer(const PackedFlyer& flyer) {
    FlyingCell cell{.velocity = to_vec3(flyer.velocity) * (1 / kFlightUnitsPerSpeed),
                    .cell = Cell{flyer.value}};
    for (int axis = 0; axis < 3; ++axis)
        cell.position[axis] =
            flyer.cell[axis] +
            static_cast<double>(flyer.fraction >> kFlightBits * axis & (kFlightUnit - 1)) / kFlightUnit;
    return cell;
}

Ticket<std::vector<FlyingCell>> World::flying_cells() {
    SCREE_AWAIT_INTO(const std::vector<PackedFlyer>& flyers, store_->queue().push(FlyingCells::read_job()));
    std::vector<FlyingCell> cells;
    std::ranges::transform(flyers, std::back_inserter(cells), unpack_flyer);
    co_return cells;
}

}  // namespace scree
