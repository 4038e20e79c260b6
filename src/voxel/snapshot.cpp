// A snapshot is a plain copy of the table and the pool, so the GPU spends little on it. Finding the bricks
// in it is left to whichever thread calls to_model.
#include <scree/world.h>

#include "core/for_each.h"
#include "core/try.h"
#include "voxel/edit/edit_plan.h"

namespace scree {

struct Snapshot::Data {
    Box bounds;
    Int3 period;
    uint64_t tick = 0;
    std::vector<Look> palette;
    gpu::Buffer table;
    std::vector<gpu::Buffer> slabs;
};

namespace {

class SnapshotJob final : public JobFor<Snapshot> {
public:
    Result<> record(Step& step) override {
        WorldStore& store = step.store;
        const auto copy = [&](const gpu::Buffer& from) -> Result<gpu::Buffer> {
            SCREE_ASSIGN(gpu::Buffer to,
                         store.context().allocate(from.bytes(), gpu::Memory::kHost, "a copy of the world"));
            step.commands.copy(from, 0, to, 0, from.bytes());
            return to;
        };
        data_ = std::make_shared<Snapshot::Data>(
            Snapshot::Data{store.desc().bounds, step.world.period, step.tick, store.palette().entries()});
        step.commands.pass("snapshot");
        SCREE_ASSIGN(data_->table, copy(store.table()));
        for (const gpu::Buffer& slab : store.pool().slabs()) {
            SCREE_ASSIGN(data_->slabs.emplace_back(), copy(slab));
        }
        return {};
    }

private:
    Result<Snapshot> yield() override { return Snapshot(std::move(data_)); }

    std::shared_ptr<Snapshot::Data> data_;
};

class RestoreJob final : public JobFor<void> {
public:
    RestoreJob(EditPlan plan, uint64_t tick) : plan_(std::move(plan)), tick_(tick) {}

    Result<> record(Step& step) override {
        plan_.record(step);
        step.tick = tick_;
        return {};
    }

private:
    Result<> yield() override { return {}; }

    EditPlan plan_;
    uint64_t tick_;
};

}  // namespace

uint64_t Snapshot::tick() const { return data_->tick; }

Model Snapshot::to_model() const {
    std::vector<const Brick*> pages;
    for (const gpu::Buffer& slab : data_->slabs) {
        for (uint64_t offset = 0; offset < slab.bytes(); offset += uint64_t{kPageSlots} * kBrickBytes) {
            pages.push_back(slab.host<Brick>(offset));
        }
    }
    Model model{*CellGrid::create(data_->bounds), data_->palette};
    const Int3 size{data_->period.x / kBrickEdge, data_->period.y / kBrickEdge, data_->period.z / kBrickEdge};
    for_each_in(bricks_of(data_->bounds), [&](Int3 brick) {
        const Int3 at{brick.x & (size.x - 1), brick.y & (size.y - 1), brick.z & (size.z - 1)};
        const uint32_t entry = data_->table.host<uint32_t>()[at.x + size.x * (at.y + size.y * at.z)];
        if (is_stored(entry)) {
            model.cells.set_brick(brick, pages[slot_of(entry) / kPageSlots][slot_of(entry) % kPageSlots]);
        } else {
            model.cells.fill_brick(brick, Cell{entry});
        }
    });
    return model;
}

Ticket<Snapshot> World::snapshot() { return store_->queue().push<Snapshot>(std::make_shared<SnapshotJob>()); }

Ticket<> World::restore(const Model& model, uint64_t tick) {
    SCREE_ASSIGN(EditPlan plan, plan_restore(*store_, model));
    return store_->queue().push<void>(std::make_shared<RestoreJob>(std::move(plan), tick));
}

}  // namespace scree
