// A snapshot is a plain copy of the table and the pool, so the GPU spends little on it. Finding the bricks
// in it is left to whichever thread calls to_model.
#include <scree/world.h>

#include "core/for_each.h"
#include "core/try.h"
#include "voxel/edit/edit_plan.h"
#include "voxel/query/jobs.h"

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
    explicit SnapshotJob(uint32_t channel) : channel_(channel) {}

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
        SCREE_ASSIGN(data_->table, store.context().allocate(store.table().bytes(), gpu::Memory::kHost,
                                                            "a copy of the world"));
        store.copy_table(step.commands, channel_, data_->table);
        for (const gpu::Buffer& slab : store.pool().slabs()) {
            SCREE_ASSIGN(data_->slabs.emplace_back(), copy(slab));
        }
        return {};
    }

private:
    Result<Snapshot> yield() override { return Snapshot(std::move(data_)); }

    uint32_t channel_;
    std::shared_ptr<Snapshot::Data> data_;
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

std::shared_ptr<JobFor<Snapshot>> snapshot_job(uint32_t channel) {
    return std::make_shared<SnapshotJob>(channel);
}

Ticket<Snapshot> World::snapshot() { return store_->queue().push(snapshot_job()); }

Ticket<> World::restore(const Model& model, uint64_t tick) {
    SCREE_ASSIGN(EditPlan plan, plan_restore(*store_, model));
    return store_->queue().push(
        make_job([own = std::make_shared<const EditPlan>(std::move(plan)), tick](Step& step) {
            own->record(step);
            step.tick = tick;
        }));
}

}  // namespace scree
