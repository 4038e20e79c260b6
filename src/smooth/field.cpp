#include "smooth/field.h"

#include <bit>
#include <cmath>

#include "core/for_each.h"
#include "core/parallel.h"
#include "smooth/shaders.h"
#include "voxel/edit/edit_plan.h"
#include "voxel/world_owner.h"

namespace scree {
namespace {

constexpr const char* kFieldPurpose = "smooth terrain";
/// In bricks. An edit reserves slots for all the bricks of one piece.
constexpr int32_t kFieldPiece = 16;

bool is_one_piece(const Box& bricks) {
    const Int3 size = bricks.size();
    return std::max({size.x, size.y, size.z}) <= kFieldPiece;
}

/// A FieldBricks for `count` bricks lies in one buffer, with the entries last.
uint64_t field_bricks_bytes(uint64_t count) { return count * (sizeof(Brick) + sizeof(uint32_t)); }
FieldBricks field_bricks_in(const gpu::Buffer& buffer, uint64_t count) {
    return {buffer.address() + count * sizeof(Brick), buffer.address()};
}

Box samples_in(const Box& bricks) { return {bricks.min * kBrickEdge, bricks.max * kBrickEdge}; }
int32_t to_field_units(double cells) {
    return static_cast<int32_t>(std::lround(std::ldexp(cells, kFieldFractionBits)));
}

}  // namespace

Result<> for_each_piece(const Box& box, int32_t edge, const std::function<Result<>(const Box&)>& visit) {
    const Int3 size = box.size() + Int3{edge - 1, edge - 1, edge - 1};
    Result<> outcome;
    for_each_in({{}, {size.x / edge, size.y / edge, size.z / edge}}, [&](Int3 piece) {
        const Int3 low = box.min + piece * edge;
        if (outcome) outcome = visit(intersect(box, {low, low + Int3{edge, edge, edge}}));
    });
    return outcome;
}

void Field::Changes::note(const Box& cells) {
    ++revision;
    const Box both = unmeshed.empty() ? cells : unite(unmeshed.back(), cells);
    if (!unmeshed.empty() && both.volume() <= unmeshed.back().volume() + cells.volume()) {
        unmeshed.back() = both;
    } else {
        unmeshed.push_back(cells);
    }
}

Field::Field(WorldStore& world)
    : world_(&world),
      bricks_(bricks_of({world.desc().bounds.min, world.desc().bounds.max + Int3{1, 1, 1}})) {}

Result<Field> Field::create(WorldStore& world) {
    SCREE_TRY(world.add_side_channels());
    return Field(world);
}

FieldRef Field::ref() const {
    const WorldRef world = world_->in_channel(world_->ref(), kFirstSmoothChannel);
    FieldRef field{world.table, world.state + kPagesOffset, bricks_.size(), world.min - origin(),
                   world.max - origin()};
    for (int axis = 2; axis >= 0; --axis) {
        const auto entries = static_cast<uint32_t>(world.period[axis] / kBrickEdge);
        field.table_bits = field.table_bits << 8 | std::countr_zero(entries);
        field.first_entry = field.first_entry * entries + (bricks_.min[axis] & (entries - 1));
    }
    return field;
}

Result<> Field::queue_piece(const Box& cells, const gpu::Shader& source, FieldEdit edit, bool waits,
                            std::function<void(Step&)> before) {
    edit.field = ref();
    const Box bricks = bricks_of(cells);
    WorldOwner* const owner = world_->owner();
    const bool notes_cuts =
        owner != nullptr && owner->wants_cuts() && (edit.mode == kFieldDig || edit.mode == kFieldReplace);
    const auto cut_list = std::make_shared<CutList>();
    const auto cuts = std::make_shared<CutRecords>();
    if (notes_cuts) {
        SCREE_ASSIGN(*cut_list, CutList::create(*world_, bricks.volume()));
    }
    const auto record = [=, &source, before = std::move(before), first = bricks.min - bricks_.min,
                         changes = changes_](Step& step) {
        step.commands.pass("sculpt");
        step.store.note_edit(step);
        if (before) before(step);
        step.commands.overlap([&] {
            step.commands.write_value(step.store.params(), 0, edit);
            step.store.clear_lists(step.commands);
        });
        WorldStore::reserve(step, 0, 0, static_cast<uint32_t>(bricks.volume()));
        step.commands.dispatch(
            source, FieldArgs{step.world, step.store.params().address(), first, 0, cut_list->address()},
            gpu::groups_over(bricks));
        cut_list->record_end(step);
        changes->note(cells);
    };
    const auto finished = [waits, cut_list, cuts, warnings = world_->warnings()](const Result<>& outcome) {
        if (outcome) cut_list->append_to(*cuts);
        if (!outcome && !waits)
            warnings->add("a change to smooth terrain is left out: " + outcome.error().message);
    };
    last_change_ = world_->queue().push(make_job(record, finished));
    if (notes_cuts) owner->note_cuts(last_change_, cuts);
    return waits ? last_change_.wait() : Result<>();
}

Result<> Field::edit(const Box& cells, const gpu::Shader& source, const FieldEdit& edit) {
    const Box bricks = bricks_of(cells);
    return for_each_piece(bricks, kFieldPiece, [&](const Box& piece) {
        return queue_piece(intersect(samples_in(piece), cells), source, edit, !is_one_piece(bricks));
    });
}

Result<> Field::put(const Box& cells, const FieldEdit& edit, const BrickMaker& make) {
    const Box bricks = bricks_of(cells);
    return for_each_piece(bricks, kFieldPiece, [&](const Box& piece) -> Result<> {
        const uint64_t count = piece.volume();
        const auto upload = std::make_shared<gpu::Buffer>();
        SCREE_ASSIGN(*upload, world_->context().allocate(field_bricks_bytes(count), gpu::Memory::kHost,
                                                         kFieldPurpose));
        auto* entries = upload->host<uint32_t>(count * sizeof(Brick));
        const Int3 size = piece.size();
        in_parallel(count, [&](size_t index) {
            const auto i = static_cast<int32_t>(index);
            const std::optional<Cell> value =
                make(piece.min + Int3{i % size.x, i / size.x % size.y, i / size.x / size.y},
                     upload->host<Brick>()[index]);
            entries[index] = value ? value->bits : stored_entry(0);
        });
        const auto keep_upload = [upload](Step&) {};
        return queue_piece(samples_in(piece), smooth_shaders::kFieldBricks,
                           edit_of(field_bricks_in(*upload, count), edit), !is_one_piece(bricks),
                           keep_upload);
    });
}

Result<> Field::soften(const Box& cells, const Sphere& sphere, double strength) {
    const Box bricks = bricks_of(cells);
    if (const uint64_t bytes = field_bricks_bytes(bricks.volume()); scratch_->bytes() < bytes) {
        SCREE_ASSIGN(gpu::Buffer larger,
                     world_->context().allocate(bytes, gpu::Memory::kDevice, kFieldPurpose));
        scratch_ = std::make_shared<gpu::Buffer>(std::move(larger));
    }
    const Vec3 center = sphere.center - to_vec3(origin());
    const FieldSoften brush{field_bricks_in(*scratch_, bricks.volume()),
                            {to_field_units(center.x), to_field_units(center.y), to_field_units(center.z)},
                            std::max(to_field_units(sphere.radius), 1),
                            to_field_units(strength)};
    const auto blur = [bricks, first = bricks.min - bricks_.min, params = edit_of(brush, {.field = ref()}),
                       scratch = scratch_](Step& step) {
        step.commands.write_value(step.store.params(), 0, params);
        step.commands.dispatch(smooth_shaders::kFieldSoften,
                               FieldArgs{step.world, step.store.params().address(), first},
                               gpu::groups_over(bricks));
    };
    return queue_piece(cells, smooth_shaders::kFieldBricks, edit_of(brush.to, {.mode = kFieldReplace}), false,
                       blur);
}

Result<> Field::overwrite(const FieldLayers& layers) {
    for (uint32_t layer = 0; layer < layers.size(); ++layer) {
        SCREE_ASSIGN(EditPlan plan, plan_bricks(*world_, {&layers[layer], 1}, kFirstSmoothChannel + layer));
        SCREE_TRY(queue_edit(*world_, std::move(plan)).wait());
        changes_->note(layers[layer].tight_box());
    }
    return {};
}

}  // namespace scree
