// Plans for stamping and restoring: a model is copied to host memory that the GPU reads.
#include <algorithm>

#include "core/for_each.h"
#include "core/try.h"
#include "voxel/edit/edit_plan.h"
#include "voxel/shaders.h"

namespace scree {
namespace {

// Turns a model's cells into a world's: it checks their materials and moves their colors to its palette.
class Translator {
public:
    Translator(WorldStore& store, const Model& model)
        : store_(store), looks_(model.palette), colors_(model.palette.size()) {
        for (const Material& material : store.desc().materials.materials) known_.add(material.id);
    }

    /// Gives air for a cell that is wrong; see outcome().
    Cell operator()(Cell cell) {
        if (cell != last_) {
            last_ = cell;
            last_translated_ = translate(cell);
        }
        return last_translated_;
    }

    [[nodiscard]] const Result<>& outcome() const { return outcome_; }

private:
    Cell translate(Cell cell) {
        if (!outcome_ || cell.material() == kAir) return {};
        if (!known_.contains(cell.material())) {
            outcome_ = fail("the model has cells of material {}, which this world lacks", cell.material());
            return {};
        }
        if (cell.material() == kGrass && cell.state() != 0) store_.note_turf();
        if (cell.color() == 0 || cell.color() >= kDirectColor) return cell;
        const size_t entry = cell.color() - 1;
        if (entry >= looks_.size()) {
            outcome_ = fail("the model uses color {}, and its palette has {}", cell.color(), looks_.size());
            return {};
        }
        if (colors_[entry] == 0) {
            const Result<uint16_t> color = store_.palette().color_for(looks_[entry]);
            if (!color) outcome_ = color.error();
            if (color) colors_[entry] = *color;
        }
        return Cell::of(cell.material(), colors_[entry], cell.state());
    }

    WorldStore& store_;
    const std::vector<Look>& looks_;
    std::vector<uint16_t> colors_;
    MaterialSet known_;
    Cell last_;
    Cell last_translated_;
    Result<> outcome_;
};

Result<gpu::Buffer> allocate_upload(WorldStore& store, uint64_t bytes) {
    return store.context().allocate(bytes, gpu::Memory::kHost, "a model");
}

/// A table for ModelSource in which no brick is written.
Result<gpu::Buffer> allocate_brick_table(WorldStore& store, const Box& bricks) {
    SCREE_ASSIGN(gpu::Buffer table, allocate_upload(store, bricks.volume() * sizeof(uint32_t)));
    std::fill_n(table.host<uint32_t>(), bricks.volume(), kNoCell);
    return table;
}

uint32_t& entry_in(const gpu::Buffer& table, const Box& bricks, Int3 brick) {
    const Int3 at = brick - bricks.min;
    const Int3 size = bricks.size();
    return table.host<uint32_t>()[at.x + size.x * (at.y + size_t{1} * size.y * at.z)];
}

/// `uploads` begins with the table and the list of pages.
EditPlan plan_uploaded_bricks(WorldStore& store, const Box& bricks, std::vector<gpu::Buffer> uploads,
                              uint32_t channel) {
    const ModelSource source{.table = uploads[0].address(),
                             .pages = uploads[1].address(),
                             .bricks = bricks.size(),
                             .step_x = {1, 0, 0},
                             .step_z = {0, 0, 1}};
    const Box cells{bricks.min * kBrickEdge, bricks.max * kBrickEdge};
    EditPlan plan = EditPlan::over(store, cells, MaterialSet::all(), voxel_shaders::kEditModel, source);
    plan.params.origin = cells.min;
    plan.channel = channel;
    plan.uploads = std::move(uploads);
    return plan;
}

/// Adds the list of pages that ModelSource describes to `buffers`, and then the pages. `write` fills each
/// brick.
Result<> upload_pages(WorldStore& store, size_t brick_count, std::vector<gpu::Buffer>& buffers,
                      const std::function<void(size_t slot, Cell* to)>& write) {
    SCREE_ASSIGN(buffers.emplace_back(),
                 allocate_upload(store, gpu::divide_up(brick_count, kUploadPageSlots) * sizeof(Address)));
    auto* pages = buffers.back().host<Address>();
    for (size_t slot = 0; slot < brick_count; ++slot) {
        if (slot % kUploadPageSlots == 0) {
            SCREE_ASSIGN(
                buffers.emplace_back(),
                allocate_upload(store, std::min<size_t>(brick_count - slot, kUploadPageSlots) * kBrickBytes));
            pages[slot / kUploadPageSlots] = buffers.back().address();
        }
        write(slot, buffers.back().host<Cell>(slot % kUploadPageSlots * kBrickBytes));
    }
    return {};
}

}  // namespace

class GridUpload {
public:
    /// Fills `buffers`, and returns a source that reads them, but for its placement.
    static Result<ModelSource> upload(WorldStore& store, const Model& model,
                                      std::vector<gpu::Buffer>& buffers) {
        const CellGrid& grid = model.cells;
        SCREE_TRY(store.palette().adopt_vox_palette(model.palette));
        Translator translator(store, model);
        SCREE_ASSIGN(buffers.emplace_back(), allocate_upload(store, grid.table_.size() * sizeof(uint32_t)));
        std::ranges::transform(grid.table_, buffers[0].host<uint32_t>(), [&](uint32_t entry) {
            return is_stored(entry) ? entry : translator(Cell{entry}).bits;
        });
        SCREE_TRY(upload_pages(store, grid.stored_.size(), buffers, [&](size_t slot, Cell* to) {
            std::ranges::transform(grid.stored_[slot], to, std::ref(translator));
        }));
        SCREE_TRY(translator.outcome());
        return ModelSource{
            .table = buffers[0].address(), .pages = buffers[1].address(), .bricks = grid.bricks_.size()};
    }
};

namespace {

// Writes `box` of the world from the model, whose own box, turned, starts at `at`.
Result<EditPlan> plan_model(WorldStore& store, const Model& model, const Stamp& placing, const Box& box,
                            uint32_t air) {
    std::vector<gpu::Buffer> uploads;
    SCREE_ASSIGN(ModelSource source, GridUpload::upload(store, model, uploads));
    constexpr std::array<Int3, 4> kStepsX{{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}};
    const int turns = placing.quarter_turns & 3;
    source.step_x = kStepsX[turns];
    source.step_z = kStepsX[(turns + 1) & 3];
    source.air = air;
    const Box& cells = model.cells.box();
    const Int3 diagonal = source.step_x + source.step_z;
    const Int3 corner{diagonal.x > 0 ? cells.min.x : cells.max.x - 1, cells.min.y,
                      diagonal.z > 0 ? cells.min.z : cells.max.z - 1};
    source.first = corner - bricks_of(cells).min * kBrickEdge;

    EditPlan plan = EditPlan::over(store, box, placing.filter, voxel_shaders::kEditModel, source);
    plan.params.origin = placing.at;
    plan.uploads = std::move(uploads);
    return plan;
}

}  // namespace

Result<EditPlan> plan_stamp(WorldStore& store, const Stamp& stamp) {
    if (!stamp.model) return fail("a stamp needs a model");
    Int3 size = stamp.model->cells.box().size();
    if ((stamp.quarter_turns & 1) != 0) std::swap(size.x, size.z);
    // Starting no higher than the world's end keeps the sum from overflowing.
    const Box box{stamp.at, min(stamp.at, store.reach().max) + size};
    SCREE_ASSIGN(EditPlan plan, plan_model(store, *stamp.model, stamp, box, kNoCell));
    plan.kind = EditPlan::Kind::kStamp;
    return plan;
}

Result<EditPlan> plan_restore(WorldStore& store, const Model& model) {
    return plan_model(store, model, {.at = model.cells.box().min}, store.desc().bounds, 0);
}

Result<EditPlan> plan_bricks(WorldStore& store, std::span<const CellGrid> grids, uint32_t channel) {
    Box bricks;
    for (const CellGrid& grid : grids) bricks = unite(bricks, bricks_of(grid.box()));
    std::vector<gpu::Buffer> uploads;
    SCREE_ASSIGN(uploads.emplace_back(), allocate_brick_table(store, bricks));
    std::vector<const Brick*> stored;
    const auto is_turf = [](Cell cell) { return cell.material() == kGrass && cell.state() != 0; };
    for (const CellGrid& grid : grids) {
        for_each_in(bricks_of(grid.box()), [&](Int3 brick) {
            const Brick* cells = grid.stored_brick(brick);
            const Cell first = grid.at(brick * kBrickEdge);
            entry_in(uploads[0], bricks, brick) =
                cells != nullptr ? stored_entry(static_cast<uint32_t>(stored.size())) : first.bits;
            if (cells != nullptr) stored.push_back(cells);
            if (channel == kCellChannel && !store.has_turf() &&
                (cells != nullptr ? std::ranges::any_of(*cells, is_turf) : is_turf(first)))
                store.note_turf();
        });
    }
    SCREE_TRY(upload_pages(store, stored.size(), uploads,
                           [&](size_t slot, Cell* to) { std::ranges::copy(*stored[slot], to); }));
    return plan_uploaded_bricks(store, bricks, std::move(uploads), channel);
}

Result<EditPlan> plan_copied_bricks(WorldStore& store, std::span<const CopiedBricks> copies,
                                    uint32_t channel) {
    Box bricks;
    for (const CopiedBricks& copy : copies) bricks = unite(bricks, copy.bricks);
    std::vector<gpu::Buffer> uploads;
    SCREE_ASSIGN(uploads.emplace_back(), allocate_brick_table(store, bricks));
    SCREE_ASSIGN(uploads.emplace_back(), allocate_upload(store, copies.size() * sizeof(Address)));
    for (uint32_t page = 0; page < copies.size(); ++page) {
        assert(copies[page].bricks.volume() <= kUploadPageSlots);
        uploads[1].host<Address>()[page] = copies[page].stored;
        const uint32_t* entry = copies[page].entries;
        uint32_t slot = page * kUploadPageSlots;
        for_each_in(copies[page].bricks, [&](Int3 brick) {
            entry_in(uploads[0], bricks, brick) = is_stored(*entry) ? stored_entry(slot++) : *entry;
            ++entry;
        });
    }
    return plan_uploaded_bricks(store, bricks, std::move(uploads), channel);
}

Result<EditPlan> plan_overwrite(WorldStore& store, const Model& model) {
    return plan_model(store, model, {.at = model.cells.box().min}, model.cells.box(), 0);
}

}  // namespace scree
