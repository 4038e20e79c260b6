#include "smooth/field.h"

#include "core/for_each.h"
#include "core/parallel.h"
#include "smooth/shaders.h"

namespace scree {
namespace {

constexpr const char* kFieldPurpose = "smooth terrain";
/// In bricks. An edit keeps room for all the bricks of one piece.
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

Result<FieldLayers> unpack_layers(const Box& bounds, const Box& bricks, const uint32_t* table,
                                  const Brick* slots) {
    FieldLayers layers;
    for (CellGrid& layer : layers) {
        SCREE_ASSIGN(layer, CellGrid::create(bounds));
    }
    for_each_in(bricks, [&](Int3 brick) {
        for (CellGrid& layer : layers) {
            const uint32_t entry = *table++;
            if (entry == 0) continue;
            if (is_stored(entry)) {
                layer.set_brick(brick, slots[slot_of(entry)]);
            } else {
                layer.fill_brick(brick, Cell{entry});
            }
        }
    });
    return layers;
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

Field::Field(const std::shared_ptr<gpu::Context>& context, const Box& bounds)
    : context_(context),
      bounds_(bounds),
      bricks_(bricks_of({bounds.min, bounds.max + Int3{1, 1, 1}})),
      slots_(context, sizeof(Brick)) {}

Result<Field> Field::create(const std::shared_ptr<gpu::Context>& context, const Box& bounds) {
    Field field(context, bounds);
    SCREE_ASSIGN(field.table_, context->allocate(field.bricks_.volume() * 2 * sizeof(uint32_t),
                                                 gpu::Memory::kDevice, kFieldPurpose));
    SCREE_ASSIGN(field.params_, context->allocate(sizeof(FieldEdit), gpu::Memory::kDevice, kFieldPurpose));
    SCREE_TRY(field.slots_.reserve(0, false));
    SCREE_ASSIGN(gpu::Commands* const commands, context->begin());
    commands->fill(field.table_, 0);
    SCREE_TRY(context->submit(*commands));
    return field;
}

FieldRef Field::ref() const {
    return {table_.address(), slots_.buffer().address(), bricks_.size(), bounds_.min - origin(),
            bounds_.max - origin()};
}

Result<> Field::edit_piece(const Box& bricks, const gpu::Shader& source, const FieldEdit& edit,
                           bool patient) {
    SCREE_TRY(slots_.reserve(bricks.volume(), patient));
    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
    commands->pass("sculpt");
    commands->write_value(params_, 0, edit);
    commands->dispatch(source, FieldArgs{ref(), params_.address(), bricks.min - bricks_.min},
                       groups_over(bricks));
    return slots_.submit(*commands, bricks.volume());
}

Result<> Field::edit(const Box& cells, const gpu::Shader& source, const FieldEdit& edit) {
    const Box bricks = bricks_of(cells);
    return for_each_piece(bricks, kFieldPiece, [&](const Box& piece) {
        return edit_piece(piece, source, edit, !is_one_piece(bricks));
    });
}

Result<> Field::put(const Box& cells, const FieldEdit& edit, const BrickMaker& make) {
    const Box bricks = bricks_of(cells);
    return for_each_piece(bricks, kFieldPiece, [&](const Box& piece) -> Result<> {
        const uint64_t count = piece.volume();
        SCREE_ASSIGN(const gpu::Buffer upload,
                     context_->allocate(field_bricks_bytes(count), gpu::Memory::kHost, kFieldPurpose));
        auto* entries = upload.host<uint32_t>(count * sizeof(Brick));
        const Int3 size = piece.size();
        in_parallel(count, [&](size_t index) {
            const auto i = static_cast<int32_t>(index);
            Brick& samples = upload.host<Brick>()[index];
            const std::optional<Cell> value =
                make(piece.min + Int3{i % size.x, i / size.x % size.y, i / size.x / size.y}, samples);
            entries[index] = value ? value->bits : stored_entry(0);
        });
        SCREE_TRY(edit_piece(piece, smooth_shaders::kFieldBricks,
                             edit_of(field_bricks_in(upload, count), edit), !is_one_piece(bricks)));
        // Otherwise the uploads of all pieces would be in memory together.
        return is_one_piece(bricks) ? Result<>() : context_->wait_idle();
    });
}

Result<> Field::soften(const Box& cells, const Sphere& sphere, double strength) {
    const Box bricks = bricks_of(cells);
    const uint64_t bytes = field_bricks_bytes(bricks.volume());
    if (scratch_.bytes() < bytes) {
        SCREE_ASSIGN(scratch_, context_->allocate(bytes, gpu::Memory::kDevice, kFieldPurpose));
    }
    const FieldSoften brush{field_bricks_in(scratch_, bricks.volume()),
                            to_floats(sphere.center - to_vec3(origin())), static_cast<float>(sphere.radius),
                            static_cast<float>(strength)};
    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
    commands->pass("sculpt");
    commands->write_value(params_, 0, brush);
    commands->dispatch(smooth_shaders::kFieldSoften,
                       FieldArgs{ref(), params_.address(), bricks.min - bricks_.min}, groups_over(bricks));
    SCREE_TRY(context_->submit(*commands));
    return edit_piece(bricks, smooth_shaders::kFieldBricks, edit_of(brush.to, {.mode = kFieldReplace}),
                      false);
}

Ticket<Field::Copy> Field::copy() const {
    const uint64_t table_bytes = table_.bytes();
    SCREE_ASSIGN(gpu::Buffer buffer,
                 context_->allocate(table_bytes + slots_.max_bytes(), gpu::Memory::kHost, kFieldPurpose));
    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
    commands->copy(table_, 0, buffer, 0, table_bytes);
    commands->copy(slots_.buffer(), 0, buffer, table_bytes, slots_.max_bytes());
    SCREE_ASSIGN(const gpu::Serial serial, context_->submit(*commands));
    Copy unpack = [bounds = bounds_, bricks = bricks_, table_bytes,
                   copied = std::make_shared<gpu::Buffer>(std::move(buffer))] {
        return unpack_layers(bounds, bricks, copied->host<uint32_t>(), copied->host<Brick>(table_bytes));
    };
    return ticket_after<Copy>(context_, serial,
                              [unpack = std::move(unpack)](gpu::Serial&) { return Result<Copy>(unpack); });
}

}  // namespace scree
