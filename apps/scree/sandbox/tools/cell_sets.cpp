#include "sandbox/tools/cell_sets.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <utility>

namespace scree::sandbox {
namespace {

/// How far from its seed a flood fill reads at first.
constexpr int32_t kFirstReach = 24;

template <class Visit>
void for_each_place(const Box& box, const Visit& visit) {
    for (Int3 at = box.min; at.z < box.max.z; ++at.z) {
        for (at.y = box.min.y; at.y < box.max.y; ++at.y) {
            for (at.x = box.min.x; at.x < box.max.x; ++at.x) visit(at);
        }
    }
}

/// Those of `cells` that are connected to `seed`.
Result<CellGrid> flood(const CellGrid& cells, Int3 seed, const MaterialTable& materials,
                       Connection connection) {
    SCREE_ASSIGN(CellGrid found, CellGrid::create(cells.box()));
    const Cell first = cells.at(seed);
    if (first == Cell{}) return found;
    MaterialSet alike;
    for (const Material& material : materials.materials) {
        if (material.id != kAir && material.phase == materials.find(first.material())->phase)
            alike.add(material.id);
    }
    const bool piece = connection == Connection::kPiece;
    std::vector<Int3> steps;
    for_each_place({-kOneCell, kOneCell * 2}, [&](Int3 step) {
        if (piece || std::abs(step.x) + std::abs(step.y) + std::abs(step.z) == 1) steps.push_back(step);
    });
    found.set(seed, first);
    for (std::deque<Int3> open{seed}; !open.empty(); open.pop_front()) {
        for (const Int3 step : steps) {
            const Int3 at = open.front() + step;
            const Cell cell = cells.at(at);
            const bool joins = piece ? alike.contains(cell.material())
                                     : cell.material() == first.material() && cell.color() == first.color();
            if (!joins || found.at(at) != Cell{}) continue;
            found.set(at, cell);
            open.push_back(at);
        }
    }
    return found;
}

}  // namespace

void for_each_cell(const CellGrid& cells, const std::function<void(Int3, Cell)>& visit) {
    for_each_place(bricks_of(cells.box()), [&](Int3 brick) {
        const Box box = intersect({brick * kBrickEdge, (brick + kOneCell) * kBrickEdge}, cells.box());
        if (cells.stored_brick(brick) == nullptr && cells.at(box.min) == Cell{}) return;
        for_each_place(box, [&](Int3 at) {
            if (const Cell cell = cells.at(at); cell != Cell{}) visit(at, cell);
        });
    });
}

Result<CellGrid> rearranged(const CellGrid& cells, const Rearrangement& place) {
    const Box tight = cells.tight_box();
    if (tight.empty()) return CellGrid();
    SCREE_ASSIGN(CellGrid moved,
                 CellGrid::create(box_between(place(tight.min), place(tight.max - kOneCell))));
    for_each_cell(cells, [&](Int3 at, Cell cell) { moved.set(place(at), cell); });
    return moved;
}

Result<CellGrid> read_cells(World& world, const Box& box, const CellGrid* mask) {
    if (box.empty()) return CellGrid();
    if (box.volume() > kMaxSetCells) {
        return Error{
            fmt::format("That reaches over more than {} million cells, which is too many to edit at once",
                        kMaxSetCells / 1'000'000)};
    }
    SCREE_ASSIGN(const std::vector<Cell> values, world.read(box).wait());
    SCREE_ASSIGN(CellGrid cells, CellGrid::create(box));
    size_t index = 0;
    for_each_place(box, [&](Int3 at) {
        const Cell cell = values[index++];
        if (cell != Cell{} && (mask == nullptr || mask->at(at) != Cell{})) cells.set(at, cell);
    });
    return cells;
}

// Most pieces are small beside their world, so the box that is read grows only where the fill reaches a side.
Result<CellGrid> connected_cells(World& world, Int3 seed, const Box& limit, Connection connection) {
    if (!limit.contains(seed)) return CellGrid();
    for (Box box = intersect({seed - kOneCell * kFirstReach, seed + kOneCell * kFirstReach}, limit);;) {
        SCREE_ASSIGN(const CellGrid cells, read_cells(world, box));
        SCREE_ASSIGN(const CellGrid found, flood(cells, seed, world.materials(), connection));
        const Box reached = found.tight_box();
        Box wider = box;
        for (int axis = 0; axis < 3 && !reached.empty(); ++axis) {
            if (reached.min[axis] == box.min[axis]) wider.min[axis] -= box.size()[axis] / 2 + 1;
            if (reached.max[axis] == box.max[axis]) wider.max[axis] += box.size()[axis] / 2 + 1;
        }
        wider = intersect(wider, limit);
        if (std::exchange(box, wider) == wider) return rearranged(found, std::identity());
    }
}

Result<> write_cells(World& world, Model model) {
    const Box box = model.cells.box();
    if (box.empty()) return {};
    SCREE_TRY(world.stamp({std::make_shared<const Model>(std::move(model)), box.min}).wait());
    return {};
}

// A stamp has any shape but cannot erase, and an edit is only a box or a ball. So a stamp marks the cells
// with a material that their box does not hold, and the edit is filtered to that. No tick comes between the
// two.
Result<> edit_cells(World& world, const CellGrid& mask, Edit edit) {
    const Box box = mask.box();
    if (box.empty()) return {};
    SCREE_ASSIGN(const Census census, world.count(box).wait());
    MaterialId marker = kAir;
    for (const Material& material : world.materials().materials) {
        if (material.phase == Phase::kSolid && census.materials[material.id] == 0) marker = material.id;
    }
    if (marker == kAir) return Error{"These cells lie among every solid material; edit a smaller part"};
    SCREE_ASSIGN(CellGrid marked, CellGrid::create(box));
    for_each_cell(mask, [&](Int3 at, Cell) { marked.set(at, Cell::of(marker)); });
    SCREE_TRY(write_cells(world, {std::move(marked), {}}));
    edit.shape = box;
    edit.filter = {marker};
    SCREE_TRY(world.edit(edit).wait());
    return {};
}

Rgb color_of(const World& world, Cell cell) {
    const uint16_t color = cell.color();
    if (color == 0) return world.materials().find(cell.material())->look.color;
    if (color < kDirectColor) return world.palette()[color - 1].color;
    const auto widened = [color](int shift) {
        const int bits = color >> shift & 31;
        return static_cast<uint8_t>(bits << 3 | bits >> 2);
    };
    return {widened(10), widened(5), widened(0)};
}

}  // namespace scree::sandbox
