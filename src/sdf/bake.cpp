// Bakes a distance function into cells in host memory.
#include <scree/limits.h>

#include "core/try.h"
#include "sdf/kernels.h"
#include "sdf/program.h"

namespace scree {
namespace {

/// In one dispatch: few enough that a costly function does not trip a display's watchdog.
constexpr uint64_t kBakedBricks = 4096;

/// Every sample is evaluated, so cells are right even where the function overstates its distance.
Result<CellGrid> sample_grid(const DistanceFunction& function, const MaterialTable& materials,
                             const Box& samples, Int3 corner, int32_t stride, const Progress& progress) {
    SCREE_TRY(function.check());
    SCREE_ASSIGN(CellGrid grid, CellGrid::create(samples));
    SCREE_ASSIGN(const gpu::Shader* shader, function.program->kernel(sdf_kernels::kBake));
    gpu::Context& context = function.program->context();
    const Box bricks = bricks_of(samples);
    const Int3 counts = bricks.size();
    const uint64_t total = bricks.volume();
    const uint64_t room = std::min(total, kBakedBricks);
    constexpr std::string_view kPurpose = "baking a distance function";
    SCREE_ASSIGN(const gpu::Buffer setup,
                 context.allocate(sizeof(FunctionSetup), gpu::Memory::kDevice, kPurpose));
    SCREE_ASSIGN(const gpu::Buffer entries,
                 context.allocate(room * sizeof(uint32_t), gpu::Memory::kHost, kPurpose));
    SCREE_ASSIGN(const gpu::Buffer cells,
                 context.allocate(room * sizeof(Brick), gpu::Memory::kHost, kPurpose));

    BakeArgs args{setup.address(), entries.address(), cells.address(), corner, stride, bricks.min, counts};
    for (; args.first < total; args.first += kBakedBricks) {
        if (progress) progress("Baking", args.first / static_cast<double>(total));
        const auto count = static_cast<uint32_t>(std::min(total - args.first, room));
        SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
        commands->write_value(setup, 0, setup_of(function, materials));
        commands->dispatch(*shader, args, {count});
        SCREE_ASSIGN(const gpu::Serial serial, context.submit(*commands));
        SCREE_TRY(context.wait(serial));
        for (uint32_t i = 0; i < count; ++i) {
            const auto number = static_cast<int32_t>(args.first + i);
            const Int3 brick = bricks.min + Int3{number % counts.x, number / counts.x % counts.y,
                                                 number / counts.x / counts.y};
            if (const uint32_t entry = entries.host<uint32_t>()[i]; entry != kUnevenBrick) {
                grid.fill_brick(brick, Cell{entry});
            } else {
                grid.set_brick(brick, cells.host<Brick>()[i]);
            }
        }
    }
    return grid;
}

}  // namespace

Result<Model> DistanceFunction::bake(const Box& box, const MaterialTable& materials,
                                     const Progress& progress) const {
    SCREE_ASSIGN(CellGrid cells, sample_grid(*this, materials, box, {}, 1, progress));
    return Model{std::move(cells)};
}

Result<std::optional<Box>> DistanceFunction::extent() const {
    constexpr int32_t kSamples = 64;
    constexpr Int3 kReach{kMaxSide / 2, kMaxSide / 2, kMaxSide / 2};
    const Box searched{origin - kReach, origin + kReach};
    // Each round keeps the samples that may hold a solid cell, and the next looks closer at their box.
    Box box = searched;
    for (int32_t last = kMaxSide; !box.empty();) {
        const Int3 size = box.size();
        const int32_t stride = std::max((std::max({size.x, size.y, size.z}) + kSamples - 1) / kSamples, 2);
        if (stride >= last) break;
        last = stride;
        const Box samples{{},
                          {(size.x - 1) / stride + 1, (size.y - 1) / stride + 1, (size.z - 1) / stride + 1}};
        SCREE_ASSIGN(const CellGrid sampled, sample_grid(*this, {}, samples, box.min, stride, {}));
        const Box kept = sampled.tight_box();
        box = intersect(box, {box.min + kept.min * stride, box.min + kept.max * stride});
    }
    for (int axis = 0; axis < 3 && !box.empty(); ++axis) {
        if (box.min[axis] == searched.min[axis] || box.max[axis] == searched.max[axis])
            return std::optional<Box>();
    }
    return std::optional(box);
}

}  // namespace scree
