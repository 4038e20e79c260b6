#include "voxel/edit/edit_plan.h"

#include "core/try.h"
#include "voxel/list_parts.h"
#include "voxel/query/packing.h"
#include "voxel/shaders.h"

namespace scree {
namespace {

static_assert(offsetof(EditParams, tally) == kTallyOffset);

class EditJob final : public JobFor<EditReport> {
public:
    explicit EditJob(EditPlan plan) : plan_(std::move(plan)) {}

    Result<> record(Step& step) override {
        SCREE_ASSIGN(result_,
                     step.store.context().allocate(sizeof(EditParams), gpu::Memory::kHost, "an edit"));
        plan_.record(step);
        step.commands.copy(step.store.params(), 0, result_, 0, sizeof(EditParams));
        return {};
    }

private:
    Result<EditReport> yield() override {
        const EditParams& params = *result_.host<EditParams>();
        EditReport report{.painted = wide_number(params.tally, kTallyPainted),
                          .hit = unpack_hit(params.hit, plan_.aim_skipped)};
        for (uint32_t id = 0; id < kMaterialIdCount; ++id) {
            report.removed[id] = wide_number(params.tally, kTallyRemoved + id);
            report.placed[id] = wide_number(params.tally, kTallyPlaced + id);
        }
        return report;
    }

    EditPlan plan_;
    gpu::Buffer result_;
};

}  // namespace

void EditPlan::limit_to(const Box& box, const MaterialSet& filter) {
    params.min = box.min;
    params.max = box.max;
    params.touches = pack_materials(filter);
}

void EditPlan::record(Step& step, const Box& within) const {
    step.store.note_edit(step);
    step.commands.pass("edit");
    EditParams own = params;
    const Box box = aimed ? Box{own.min, own.max} : intersect({own.min, own.max}, within);
    own.min = box.min;
    own.max = box.max;
    const auto begin_piece = [&](size_t bytes) {
        step.commands.overlap([&] {
            step.commands.write(step.store.params(), 0, std::as_bytes(std::span(&own, 1)).first(bytes));
            step.store.clear_lists(step.commands);
        });
    };
    begin_piece(sizeof(own));
    if (piece_edge == 0 || box.empty()) {
        record_piece(step, box);
        return;
    }
    for (int32_t z = box.min.z & -kBrickEdge; z < box.max.z; z += piece_edge) {
        for (int32_t x = box.min.x & -kBrickEdge; x < box.max.x; x += piece_edge) {
            own.min = max(box.min, Int3{x, box.min.y, z});
            own.max = min(box.max, Int3{x + piece_edge, box.max.y, z + piece_edge});
            before_piece(step.commands, own);
            begin_piece(kTallyOffset);
            record_piece(step, {own.min, own.max});
        }
    }
}

void EditPlan::record_piece(Step& step, const Box& box) const {
    WorldStore& store = step.store;
    gpu::Commands& commands = step.commands;

    EditArgs args{store.in_channel(step.world, channel), store.params().address(), store.items(0)};
    if (aimed) commands.dispatch(voxel_shaders::kAim, args, {});
    // Where an aimed box lands is not known here, so allow for its worst alignment.
    const Int3 size = min(box.size(), store.desc().bounds.size());
    const Box bricks = bricks_of(aimed ? Box{{7, 7, 7}, size + Int3{7, 7, 7}} : box);
    if (bricks.empty()) return;
    const auto brick_count = static_cast<uint32_t>(bricks.volume());
    commands.in_parts(brick_count, part_bricks, [&](uint32_t first, uint32_t count) {
        args.first = first;
        commands.dispatch(*source, args, gpu::linear_groups(gpu::divide_up(count, kEditGroup)));
    });
    const bool digs = params.value == 0 && params.paints == 0;
    WorldStore::reserve(step, 1, digs ? 0 : kSpareSlots);
    args.writes = 1;
    // An edit has no other use for list 2.
    constexpr uint64_t kLists = offsetof(WorldState, lists);
    dispatch_in_parts(commands, *source, args,
                      {store.state(), kLists, kLists + 2 * sizeof(WorkList), brick_count, part_bricks});
    WorldStore::refresh(step, args.params + offsetof(EditParams, min), size);
}

Ticket<EditReport> queue_edit(WorldStore& store, Result<EditPlan> plan) {
    if (!plan) return plan.error();
    return store.queue().push<EditReport>(std::make_shared<EditJob>(std::move(*plan)));
}

}  // namespace scree
