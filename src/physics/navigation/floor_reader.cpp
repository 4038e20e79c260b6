#include "physics/navigation/floor_reader.h"

#include "core/try.h"
#include "physics/shaders.h"
#include "voxel/store.h"

namespace scree::physics {
namespace {

constexpr const char* kFloorPurpose = "paths";
constexpr uint64_t kMaxGaps = uint64_t{1} << (32 - kGapCountBits);

/// With room for the world to grow more floors.
uint32_t capacity_for(uint64_t gaps) {
    return static_cast<uint32_t>(std::min(gaps + gaps / 2 + (1U << 17), kMaxGaps));
}

Ticket<FloorReading> when_done(Ticket<> job, FloorReading reading) {
    SCREE_AWAIT(job);
    co_return reading;
}

}  // namespace

Ticket<FloorReading> FloorReader::push(Turn& turn, bool reads_all) {
    FloorReading reading{.bounds = bounds_, .capacity = capacity_};
    const uint64_t bytes = reading.gaps_offset() + uint64_t{capacity_} * sizeof(PackedGap);
    if (reads_all || spare_.use_count() != 1) {
        spare_.reset();
        SCREE_ASSIGN(gpu::Buffer buffer, world_.context().allocate(bytes, gpu::Memory::kHost, kFloorPurpose));
        spare_ = std::make_shared<const gpu::Buffer>(std::move(buffer));
    }
    reading.buffer = spare_;
    const std::shared_ptr<uint32_t> before = std::exchange(version_, std::make_shared<uint32_t>());
    const RecordStep record = [reading, counter = counter_, before = reads_all ? nullptr : before,
                               own = version_](Step& step) {
        *own = static_cast<uint32_t>(step.world.sequence);
        const Int3 plots = plots_of(reading.bounds).size();
        step.commands.pass("paths");
        step.commands.fill(*counter, 0);
        step.commands.fill(*reading.buffer, 0, 0, reading.heads_offset());
        step.commands.dispatch(physics_shaders::kFindFloors,
                               FloorArgs{step.world, step.store.smooth_tables(), counter->address(),
                                         reading.buffer->address(), reading.capacity, before ? *before : 0},
                               {static_cast<uint32_t>(plots.x * 8), static_cast<uint32_t>(plots.z * 8)});
        step.commands.copy(*counter, 0, *reading.buffer, 0, sizeof(uint32_t));
    };
    return when_done(turn.push(make_job(record)), reading);
}

Ticket<Queued<FloorReading>> FloorReader::read(Turn& turn, Box bounds) {
    if (bounds == bounds_) co_return Queued<FloorReading>{push(turn, false)};
    SCREE_CO_TRY(world_.watch_changes());
    if (!counter_) {
        SCREE_CO_ASSIGN(gpu::Buffer counter,
                        world_.context().allocate(sizeof(uint32_t), gpu::Memory::kDevice, kFloorPurpose));
        counter_ = std::make_shared<gpu::Buffer>(std::move(counter));
    }
    capacity_ = std::max(capacity_, capacity_for(plots_of(bounds).volume() * kPlotColumns));
    for (;;) {
        bounds_ = bounds;
        const Ticket<FloorReading> reading = push(turn, true);
        const Result<FloorReading>& outcome = co_await reading;
        if (!outcome || outcome->gap_count() > kMaxGaps) forget();
        if (!outcome) co_return outcome.error();
        if (outcome->gap_count() > kMaxGaps)
            co_return fail("the world has more than {} floors, which is too many for paths", kMaxGaps);
        if (capacity_for(outcome->gap_count()) > capacity_) {
            capacity_ = capacity_for(outcome->gap_count());
            spare_.reset();
        }
        if (outcome->gap_count() <= outcome->capacity) co_return Queued<FloorReading>{reading};
    }
}

}  // namespace scree::physics
