#include "smooth/field_mesh.h"

#include <span>

#include "core/for_each.h"
#include "mesh/marching_cubes/cases.h"
#include "smooth/shaders.h"

namespace scree {
namespace {

constexpr const char* kFieldMeshPurpose = "smooth terrain";
/// A remesh reserves space for the most triangles that its bricks can have, 62 KiB each. So a remesh of more
/// bricks than this runs in pieces, and waits for each.
constexpr uint64_t kMaxBricksAtOnce = 12 * 12 * 12;
constexpr int32_t kRemeshPiece = 8;

}  // namespace

Int3 GatheredMesh::Vertex::point() const {
    const auto bits = static_cast<int32_t>(place);
    return {bits & 255, bits >> 8 & 255, bits >> 16 & 255};
}

Cell GatheredMesh::Vertex::value() const { return {place >> 24 | (look & 0xffffU) << 8}; }

Float3 GatheredMesh::Vertex::normal() const {
    const double x = static_cast<int8_t>(look >> 16) / 127.0;
    const double y = static_cast<int8_t>(look >> 24) / 127.0;
    const double z = 1 - std::abs(x) - std::abs(y);
    const Vec3 folded{(1 - std::abs(y)) * (x < 0 ? -1 : 1), (1 - std::abs(x)) * (y < 0 ? -1 : 1), z};
    const vec3 unit = to_floats(normalize(z < 0 ? folded : Vec3{x, y, z}));
    return {unit.x, unit.y, unit.z};
}

uint32_t GatheredMesh::words() const {
    uint32_t total = 0;
    for (const GatheredBrick& brick : std::span(buffer.host<GatheredBrick>(), bricks.volume())) {
        total += brick.words;
    }
    return total;
}

void GatheredMesh::for_each_triangle(const std::function<void(Int3, const Triangle&)>& visit) const {
    const GatheredBrick* next = buffer.host<GatheredBrick>();
    const uint32_t* all = buffer.host<uint32_t>(bricks.volume() * sizeof(GatheredBrick));
    for_each_in(bricks, [&](Int3 brick) {
        const GatheredBrick& gathered = *next++;
        if (gathered.words == 0) return;
        const uint32_t* span = all + gathered.first;
        // The headings end where the first one's triangles start.
        for (const uint32_t heading :
             std::span(span + kSpanMaskWords, span + (span[kSpanMaskWords] & 0xffffU))) {
            const auto number = static_cast<int32_t>(heading >> 20);
            const Int3 cube = brick * kBrickEdge + Int3{number & 7, number >> 3 & 7, number >> 6};
            for (uint32_t i = 0; i < (heading >> 16 & 7); ++i) {
                const uint32_t* at = span + (heading & 0xffffU) + i * kSpanTriangleWords;
                visit(cube, {{{at[0], at[3]}, {at[1], at[4]}, {at[2], at[5]}}});
            }
        }
    });
}

bool GatheredMesh::is_solid(Int3 cell) const {
    const Int3 at = Int3{cell.x >> 3, cell.y >> 3, cell.z >> 3} - bricks.min;
    const Int3 size = bricks.max - bricks.min;
    const GatheredBrick& brick = buffer.host<GatheredBrick>()[at.x + size.x * (at.y + size.y * at.z)];
    const int number = (cell.x & 7) | (cell.y & 7) << 3 | (cell.z & 7) << 6;
    return (brick.solid[number / 32] >> number % 32 & 1) != 0;
}

FieldMesh::FieldMesh(const std::shared_ptr<gpu::Context>& context, Field field)
    : context_(context), field_(std::move(field)), heap_(context, kSpanUnitWords * sizeof(uint32_t)) {}

Result<FieldMesh> FieldMesh::create(WorldStore& world) {
    const std::shared_ptr<gpu::Context> context = world.context().shared_from_this();
    SCREE_ASSIGN(Field field, Field::create(world));
    const Box bricks = field.bricks();
    const Int3 size = bricks.size();
    const uint64_t nodes = Box{{}, {(size.x + 3) / 4, (size.y + 1) / 2, (size.z + 3) / 4}}.volume();
    const auto allocate = [&](uint64_t words) {
        return context->allocate(words * sizeof(uint32_t), gpu::Memory::kDevice, kFieldMeshPurpose);
    };
    const CaseTable cases = make_case_table(Diagonals::kJoined);
    FieldMesh mesh(context, std::move(field));
    SCREE_ASSIGN(mesh.spans_, allocate(2 * bricks.volume()));
    SCREE_ASSIGN(mesh.nodes_, allocate(nodes));
    SCREE_ASSIGN(mesh.cases_, allocate(cases.size()));
    SCREE_ASSIGN(mesh.count_, allocate(1));
    SCREE_TRY(mesh.heap_.reserve(0, false));
    SCREE_ASSIGN(gpu::Commands* const commands, context->begin());
    commands->fill(mesh.spans_, 0);
    commands->fill(mesh.nodes_, 0);
    commands->write_value(mesh.cases_, 0, cases);
    SCREE_TRY(context->submit(*commands));
    return mesh;
}

Box FieldMesh::cubes_around(const Box& cells) const {
    const Box& bricks = field_.bricks();
    if (cells.empty()) return {};
    return intersect({cells.min - Int3{1, 1, 1}, cells.max + Int3{2, 2, 2}},
                     {bricks.min * kBrickEdge, bricks.max * kBrickEdge});
}

Result<> FieldMesh::reserve(const Box& cubes) {
    const uint64_t count = bricks_of(cubes).volume();
    return heap_.reserve(count <= kMaxBricksAtOnce ? count * kMaxSpanUnits : 0, false);
}

Result<> FieldMesh::remesh(const Box& cubes) {
    const Box bricks = bricks_of(cubes);
    const bool large = bricks.volume() > kMaxBricksAtOnce;
    const auto remesh_piece = [&](const Box& piece) -> Result<> {
        const uint64_t units = piece.volume() * kMaxSpanUnits;
        SCREE_TRY(heap_.reserve(units, large));
        SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
        commands->pass("sculpt");
        const FieldMeshArgs args{field_.ref(),     spans_.address(),
                                 nodes_.address(), heap_.buffer().address(),
                                 cases_.address(), piece.min - field_.bricks().min};
        commands->dispatch(smooth_shaders::kFieldMesh, args, gpu::groups_over(piece));
        return heap_.submit(*commands, units);
    };
    return large ? for_each_piece(bricks, kRemeshPiece, remesh_piece) : remesh_piece(bricks);
}

Result<gpu::Serial> FieldMesh::gather(GatheredMesh& into) const {
    const uint64_t brick_bytes = into.bricks.volume() * sizeof(GatheredBrick);
    SCREE_ASSIGN(into.buffer, context_->allocate(brick_bytes + uint64_t{into.room} * sizeof(uint32_t),
                                                 gpu::Memory::kHost, kFieldMeshPurpose));
    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
    commands->pass("colliders");
    commands->fill(count_, 0);
    const FieldGatherArgs args{.field = field_.ref(),
                               .spans = spans_.address(),
                               .heap = heap_.buffer().address(),
                               .count = count_.address(),
                               .bricks = into.buffer.address(),
                               .words = into.buffer.address() + brick_bytes,
                               .first_brick = into.bricks.min - field_.bricks().min,
                               .room = into.room};
    commands->dispatch(smooth_shaders::kFieldGather, args, gpu::groups_over(into.bricks));
    return context_->submit(*commands);
}

FieldMeshRef FieldMesh::ref(const Box& extent) const {
    const Box cubes = cubes_around(extent);
    const Int3 origin = field_.origin();
    return {spans_.address(),       nodes_.address(),   heap_.buffer().address(), origin,
            field_.bricks().size(), cubes.min - origin, cubes.max - origin};
}

}  // namespace scree
