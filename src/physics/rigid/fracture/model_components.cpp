#include "physics/rigid/fracture/model_components.h"

#include "core/for_each.h"
#include "core/work_sharing.h"

namespace scree::physics {
namespace {

/// The materials of a brick, with each row of eight cells in one word.
using MaterialRows = std::array<uint64_t, 64>;

MaterialRows material_rows(const Brick& cells) {
    static_assert(std::endian::native == std::endian::little);
    std::array<MaterialId, kBrickCells> materials;
    for (int i = 0; i < kBrickCells; ++i) materials[i] = cells[i].material();
    return std::bit_cast<MaterialRows>(materials);
}

/// Compares the eight bytes of a row at once.
BrickBits cells_other_than(const MaterialRows& rows, MaterialId material) {
    constexpr uint64_t kLowSevenBits = 0x7f7f7f7f7f7f7f7f;
    constexpr uint64_t kGather = 0x0002040810204081;  // Multiplying by it moves bit 8 i + 7 to bit 56 + i.
    BrickBits cells{};
    for (int z = 0; z < 8; ++z) {
        for (int y = 0; y < 8; ++y) {
            const uint64_t difference = rows[y + 8 * z] ^ bitmask::kLowX * material;
            // The sum carries into the top bit of each byte that has one of its lower bits set.
            const uint64_t not_zero =
                (((difference & kLowSevenBits) + kLowSevenBits) | difference) & ~kLowSevenBits;
            cells[y] |= (not_zero * kGather >> 56) << 8 * z;
        }
    }
    return cells;
}

int place_in_brick(Int3 cell) { return cell.x + 8 * cell.y + 64 * cell.z; }

void copy_cells(const CellGrid& from, Int3 brick, const BrickBits& cells, CellGrid& to) {
    const Int3 first = brick * kBrickEdge;
    const Brick* stored = from.stored_brick(brick);
    const Cell uniform = stored == nullptr ? from.at(first) : Cell{};
    const auto cell_at = [&](Int3 at) { return stored == nullptr ? uniform : (*stored)[place_in_brick(at)]; };
    if (bitmask::all(cells)) {
        stored == nullptr ? to.fill_brick(brick, uniform) : to.set_brick(brick, *stored);
    } else if (to.box().contains(first) && to.box().contains(first + Int3{7, 7, 7})) {
        Brick copy{};
        bitmask::for_each_cell(cells, [&](Int3 at) { copy[place_in_brick(at)] = cell_at(at); });
        to.set_brick(brick, copy);
    } else {
        // On a brick that sticks out of the grid, set_brick would test every cell against the box.
        bitmask::for_each_cell(cells, [&](Int3 at) { to.set(first + at, cell_at(at)); });
    }
}

}  // namespace

BrickBits filled_cells(const CellGrid& grid, Int3 brick) {
    if (!bricks_of(grid.box()).contains(brick)) return {};
    if (const Brick* stored = grid.stored_brick(brick)) return cells_other_than(material_rows(*stored), kAir);
    return grid.at(brick * kBrickEdge).material() == kAir ? BrickBits{} : bitmask::kWholeBrick;
}

std::vector<MaterialCells> cells_by_material(const CellGrid& grid) {
    std::vector<MaterialCells> found;
    for_each_in(bricks_of(grid.box()), [&](Int3 brick) {
        const Brick* stored = grid.stored_brick(brick);
        if (stored == nullptr) {
            const MaterialId material = grid.at(brick * kBrickEdge).material();
            if (material != kAir) found.push_back({brick, material, bitmask::kWholeBrick});
            return;
        }
        const MaterialRows rows = material_rows(*stored);
        for (BrickBits rest = cells_other_than(rows, kAir); bitmask::any(rest);) {
            MaterialCells next{brick, (*stored)[place_in_brick(bitmask::first_cell(rest))].material(), rest};
            bitmask::remove(next.cells, cells_other_than(rows, next.material));
            bitmask::remove(rest, next.cells);
            found.push_back(next);
        }
    });
    return found;
}

void add_crumbs(const CellGrid& grid, Int3 brick, const BrickBits& cells, std::vector<Crumb>& crumbs) {
    const Int3 first = brick * kBrickEdge;
    bitmask::for_each_cell(cells, [&](Int3 at) { crumbs.push_back({first + at, grid.at(first + at)}); });
}

ModelComponents::ModelComponents(const Box& cells)
    : bricks_(bricks_of(cells)), heads_(bricks_.volume(), ComponentForest::kNone) {}

void ModelComponents::add(Int3 brick, const BrickBits& cells, uint8_t label) {
    forest_.add_components(heads_[index_of(brick)], brick, cells);
    labels_.resize(forest_.size(), label);
}

void ModelComponents::connect() {
    for (Id node = 0; node < forest_.size(); ++node) {
        for (int face = 0; face < bitmask::kPositiveFaces; ++face) {
            forest_.for_each_overlapping(first_node(forest_[node].brick + bitmask::kFaceSteps[face]),
                                         bitmask::across(forest_[node].cells, face), [&](Id other) {
                                             if (labels_[other] == labels_[node]) forest_.join(node, other);
                                         });
        }
    }
}

std::vector<ModelComponents::Id> ModelComponents::roots() const {
    std::vector<Id> found;
    for (Id node = 0; node < forest_.size(); ++node) {
        if (forest_[node].parent == node) found.push_back(node);
    }
    std::ranges::sort(found, [&](Id a, Id b) {
        return forest_[a].count != forest_[b].count ? forest_[a].count > forest_[b].count : a < b;
    });
    return found;
}

Parts ModelComponents::extract(const Model& model, size_t max_models) const {
    Parts parts;
    std::vector<Id> large;
    for (const Id root : roots()) {
        if (forest_[root].count > kMaxCrumbCells && large.size() < max_models) {
            large.push_back(root);
            continue;
        }
        forest_.for_each_in_set(root, [&](Id node) {
            add_crumbs(model.cells, forest_[node].brick, forest_[node].cells, parts.crumbs);
        });
    }
    parts.models.resize(large.size());
    for_each_chunk(large.size(), 1, sharing_threads(), [&](size_t i, size_t, size_t) {
        // This cannot fail, since the box lies in that of an existing grid.
        CellGrid cells = *CellGrid::create(forest_[large[i]].box);
        for (const auto& [brick, bits] : forest_.bricks(large[i]))
            copy_cells(model.cells, brick, bits, cells);
        parts.models[i] = std::make_shared<const Model>(Model{std::move(cells), model.palette});
    });
    return parts;
}

}  // namespace scree::physics
