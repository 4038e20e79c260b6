#include "voxel/edit/edit_plan.h"

#include "core/try.h"
#include "voxel/edit/explosion_args.h"
#include "voxel/list_parts.h"
#include "voxel/query/packing.h"
#include "voxel/shaders.h"
#include "voxel/world_owner.h"

namespace scree {
namespace {

static_assert(offsetof(EditParams, tally) == kTallyOffset);

class EditJob final : public JobFor<EditReport> {
public:
    EditJob(EditPlan plan, std::shared_ptr<CutRecords> cuts)
        : plan_(std::move(plan)), cuts_(std::move(cuts)) {}

    Result<> record(Step& step) override {
        SCREE_ASSIGN(result_,
                     step.store.context().allocate(sizeof(EditParams), gpu::Memory::kHost, "an edit"));
        SCREE_ASSIGN(cut_list_, plan_.record_live(step, cuts_ != nullptr));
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
        if (cuts_) cut_list_.append_to(*cuts_);
        return report;
    }

    EditPlan plan_;
    std::shared_ptr<CutRecords> cuts_;
    CutList cut_list_;
    gpu::Buffer result_;
};

}  // namespace

void EditPlan::limit_to(const Box& box, const MaterialSet& filter) {
    params.min = box.min;
    params.max = box.max;
    params.touches = pack_materials(filter);
}

Box EditPlan::bricks_in(const Box& box, const Box& bounds) const {
    // Where an aimed box lands is not known here, so allow for its worst alignment.
    return bricks_of(aim ? Box{{7, 7, 7}, min(box.size(), bounds.size()) + Int3{7, 7, 7}}
                         : intersect(box, bounds));
}

bool EditPlan::may_cut(const MaterialTable& materials) const {
    const Material* written =
        params.value == kMixed ? nullptr : materials.find(Cell{params.value}.material());
    if (kind == Kind::kBuilding || params.paints != 0 ||
        (written != nullptr && written->phase == Phase::kSolid))
        return false;
    return std::ranges::any_of(materials.materials, [&](const Material& material) {
        return material.phase <= Phase::kPowder && holds_material(params.touches, material.id);
    });
}

Result<CutList> EditPlan::record_live(Step& step, bool notes_cuts) const {
    WorldStore& store = step.store;
    EditParams own = params;
    CutList cuts;
    if (notes_cuts && may_cut(store.desc().materials)) {
        SCREE_ASSIGN(cuts,
                     CutList::create(store, bricks_in({own.min, own.max}, store.desc().bounds).volume()));
        own.cuts = cuts.address();
    }
    if (kind == Kind::kExplosion) {
        SCREE_TRY(store.flying().allocate_for_throw(step));
        own.throws_below = store.flying().limit() / 2;
        ExplosionSource blast{};
        std::memcpy(static_cast<void*>(&blast), own.source, sizeof(blast));
        const Sphere sphere{to_vec3(own.origin) + to_vec3(blast.center) * (1.0 / kBlastUnit),
                            1.0 * blast.radius / kBlastUnit};
        if (!aim) store.note_blast({sphere, step.tick});
    }
    record(step, store.desc().bounds, own);
    cuts.record_end(step);
    return cuts;
}

void EditPlan::record(Step& step, const Box& within) const { record(step, within, params); }

void EditPlan::record(Step& step, const Box& within, EditParams own) const {
    step.store.note_edit(step);
    step.commands.pass("edit");
    const Box box = aim ? Box{own.min, own.max} : intersect({own.min, own.max}, within);
    own.min = box.min;
    own.max = box.max;
    const auto begin_piece = [&](size_t bytes) {
        step.commands.overlap([&] {
            step.commands.write(step.store.params(), 0, std::as_bytes(std::span(&own, 1)).first(bytes));
            step.store.clear_lists(step.commands);
        });
    };
    begin_piece(sizeof(own));
    if (own.throws_below > 0)
        step.commands.copy(step.store.state(), offsetof(WorldStatus, flying_cells), step.store.params(),
                           offsetof(EditParams, flying_cells), sizeof(uint32_t));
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

    EditArgs args{store.in_channel(step.world, channel), store.params().address(), store.items()};
    if (aim) commands.dispatch(voxel_shaders::kAim, args, {});
    const Int3 size = min(box.size(), store.desc().bounds.size());
    const Box bricks = bricks_in(box, store.desc().bounds);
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
    if (store.owner() != nullptr && plan->kind != EditPlan::Kind::kBuilding)
        return store.owner()->edit(std::move(*plan));
    return store.queue().push(edit_job(std::move(*plan)));
}

Ticket<EditReport> queue_edit(WorldStore& store, Result<EditPlan> plan, const Addition& what,
                              const std::optional<Aim>& aim) {
    if (plan && store.owner() != nullptr) store.owner()->note(command::Add{what, aim});
    return queue_edit(store, std::move(plan));
}

std::shared_ptr<JobFor<EditReport>> edit_job(EditPlan plan, std::shared_ptr<CutRecords> cuts) {
    return std::make_shared<EditJob>(std::move(plan), std::move(cuts));
}

}  // namespace scree
