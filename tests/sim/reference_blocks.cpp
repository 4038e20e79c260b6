#include <bit>
#include <cmath>

#include "core/for_each.h"
#include "core/hash.h"
#include "sim/block/gas_flow.h"
#include "sim/block/rules.h"
#include "sim/reference.h"
#include "voxel/gas_push.h"

namespace scree::test {
namespace {

constexpr std::array kTops{2, 3, 6, 7};

Int3 corner(int index) { return {index & 1, index >> 1 & 1, index >> 2}; }

}  // namespace

ReferenceTick::ReferenceTick(const WorldDesc& desc, std::vector<Cell> cells, std::vector<Look> palette)
    : desc_(desc),
      cells_(std::move(cells)),
      palette_(std::move(palette)),
      move_slots_(
          static_cast<uint32_t>(std::clamp<uint64_t>(std::bit_ceil(cells_.size()) / 4, 1U << 14, 1U << 19))) {
    for (const Material& entry : desc.materials.materials) materials_[entry.id] = entry;
    make_field();
}

Cell ReferenceTick::at(Int3 cell) const {
    if (!desc_.bounds.contains(cell)) return Cell::of(255);
    const Int3 size = desc_.bounds.max - desc_.bounds.min;
    const Int3 offset = cell - desc_.bounds.min;
    return cells_[offset.x + size.x * (offset.y + size.y * offset.z)];
}

void ReferenceTick::set(Int3 cell, Cell value) {
    if (!desc_.bounds.contains(cell)) return;
    const Int3 size = desc_.bounds.max - desc_.bounds.min;
    const Int3 offset = cell - desc_.bounds.min;
    cells_[offset.x + size.x * (offset.y + size.y * offset.z)] = value;
}

bool ReferenceTick::is_fluid(Cell cell) const {
    return material(cell).phase == Phase::kLiquid || material(cell).phase == Phase::kGas;
}

bool ReferenceTick::is_liquid(Cell cell) const {
    return material(cell).phase == Phase::kLiquid && material(cell).viscosity < 1;
}

bool ReferenceTick::displaces(Cell heavy, Cell light) const {
    return material(heavy).phase != Phase::kSolid && is_fluid(light) &&
           material(heavy).density > material(light).density;
}

uint32_t ReferenceTick::mobility(Cell cell, int scale) const {
    const double viscosity = material(cell).phase == Phase::kLiquid ? material(cell).viscosity : 0;
    return static_cast<uint32_t>(std::ceil((1 - viscosity) * scale));
}

Cell ReferenceTick::with_state(Cell cell, int state) {
    return Cell::of(cell.material(), cell.color(), static_cast<uint8_t>(state));
}

void ReferenceTick::advance() {
    salt_ = salt_at(desc_.seed, tick_);
    const Int3 shift = corner(static_cast<int>(shift_at(desc_.seed, tick_)));
    Box tasks = bricks_of(desc_.bounds);
    tasks.min = tasks.min - Int3{1, 1, 1};
    if (tick_ % 4 == 0) level();
    const Bricks wanted = plan_flow();
    fly();
    for_each_in({tasks.min * 4, tasks.max * 4}, [&](Int3 block) { step_block(block * 2 + shift); });
    make_moves();
    land();
    flow(wanted);
    claims_.clear();
    ++tick_;
}

void ReferenceTick::step_block(Int3 low) {
    if (intersect({low, low + Int3{2, 2, 2}}, desc_.bounds).empty()) return;
    Block block;
    for (int i = 0; i < 8; ++i) block.cells[i] = at(low + corner(i));
    const uint32_t rng = hash_cell(low, salt_);
    const bool had_gas = std::ranges::any_of(
        block.cells, [&](Cell cell) { return has_state(cell) && material(cell).phase == Phase::kGas; });
    hold(block, low);
    react(block, rng);
    for (const int top : kTops) block.held[top] = block.held[top] && !block.done[top];
    const Int3 eddies = gas_eddies(low, static_cast<uint32_t>(tick_), wind_);
    fall(block, rng, had_gas ? gas_hesitation(eddies, wind_) : 6);
    slide(block, rng);
    if (had_gas) drift(block, rng, eddies);
    for (int i = 0; i < 8; ++i) {
        const Cell cell = block.cells[i];
        set(low + corner(i),
            block.done[i] && has_state(cell) ? with_state(cell, cell.state() | kStirredState) : cell);
    }
}

void ReferenceTick::hold(Block& block, Int3 low) const {
    const bool over_air = std::ranges::any_of(kTops, [&](int top) {
        return block.cells[top ^ 2] == Cell{} && is_held(bitmask::brick_holding(low + corner(top ^ 2)));
    });
    for (const int top : kTops)
        block.held[top] =
            over_air && is_liquid(block.cells[top]) && holds(low + corner(top), block.cells[top]);
}

// With i == j, the cell meets its own decay.
void ReferenceTick::meet(Block& block, int i, int j, uint32_t roll) const {
    if (block.done[i] || block.done[j]) return;
    const MaterialId a = block.cells[i].material();
    const MaterialId b = block.cells[j].material();
    std::vector<Reaction> outcomes;
    if (const Decay& decay = materials_[a].decay; i == j)
        outcomes.push_back({a, a, decay.into, decay.into, decay.chance});
    for (const Reaction& rule : desc_.materials.reactions) {
        const double twice = 1 - (1 - rule.chance) * (1 - rule.chance);
        if (i == j || (rule.a == rule.a_becomes && rule.b == rule.b_becomes)) continue;
        if (rule.a == a && rule.b == b) {
            outcomes.push_back({a, b, rule.a_becomes, rule.b_becomes, twice});
        } else if (rule.a == b && rule.b == a) {
            outcomes.push_back({a, b, rule.b_becomes, rule.a_becomes, twice});
        }
    }
    double total = 0;
    for (const Reaction& outcome : outcomes) total += outcome.chance;
    double left = std::ldexp(roll, -32) * std::max(total, 1.0);
    for (const Reaction& outcome : outcomes) {
        left -= outcome.chance;
        if (left >= 0) continue;
        for (const auto& [index, product] :
             {std::pair{i, outcome.a_becomes}, std::pair{j, outcome.b_becomes}}) {
            if (product == block.cells[index].material()) continue;
            block.cells[index] = Cell::of(product);
            block.done[index] = true;
        }
        return;
    }
}

void ReferenceTick::react(Block& block, uint32_t rng) const {
    const int mirror = static_cast<int>(rng >> 1 & 7);
    uint32_t turn = 0;
    for (const int axis : (rng & 1) != 0 ? std::array{2, 4, 1} : std::array{2, 1, 4}) {
        for (int i = 0; i < 8; ++i) {
            if ((i & axis) == 0) meet(block, i ^ mirror, (i | axis) ^ mirror, mix32(rng + turn++));
        }
    }
    for (int i = 0; i < 8; ++i) meet(block, i, i, mix32(rng + turn++));
}

void ReferenceTick::fall(Block& block, uint32_t rng, uint32_t air_hesitation) const {
    for (int n = 0; n < 4; ++n) {
        const int top = kTops[n];
        Cell& cell = block.cells[top];
        if (block.held[top] || !displaces(cell, block.cells[top ^ 2])) {
            if (has_state(cell) && !is_pushed(cell))
                cell = with_state(cell, std::clamp(cell.state() - 1, 0, int{kStirredState}));
            continue;
        }
        if (has_state(cell) && !is_pushed(cell)) cell = with_state(cell, kFallingState);
        block.done[top] = true;
        if (is_fluid(cell) && (rng >> (16 + 4 * n) & 15) < (cell == Cell{} ? air_hesitation : 6)) continue;
        std::swap(cell, block.cells[top ^ 2]);
        block.done[top ^ 2] = true;
    }
}

void ReferenceTick::slide(Block& block, uint32_t rng) const {
    const int across = (rng & 1) != 0 ? 4 : 1;
    for (const int top : kTops) {
        const int target = top ^ across ^ 2;
        const Cell cell = block.cells[top];
        if (block.held[top] || block.done[top] || block.done[target] ||
            (rng >> 4 & 255) * 15 / 256 >= mobility(cell, 15))
            continue;
        if (!displaces(cell, block.cells[top ^ across]) || !displaces(cell, block.cells[target])) continue;
        std::swap(block.cells[top], block.cells[target]);
        block.done[top] = block.done[target] = true;
    }
}

bool ReferenceTick::is_pushed(Cell cell) const {
    return material(cell).phase == Phase::kGas && is_push_state(cell.bits);
}

bool ReferenceTick::is_restless_gas(Cell cell) const {
    const Decay& decay = material(cell).decay;
    return cell.state() != 0 || (decay.chance > 0 && decay.into != cell.material());
}

void ReferenceTick::drift_pair(Block& block, int low, int axis, int roll, int eddy) const {
    const int high = low + (1 << axis);
    Cell& a = block.cells[low];
    Cell& b = block.cells[high];
    if (material(a).phase != Phase::kGas || material(b).phase != Phase::kGas) return;
    const auto speed = [&](Cell cell, int way) {
        if (is_pushed(cell)) return 256 * way * push_along(cell.bits, axis);
        if (!is_restless_gas(cell)) return way * wind_[axis];
        const bool blocked = cell.state() >= 1 && cell.state() <= kBlockedGasState;
        return way * (wind_[axis] + (blocked ? 3 : 1) * eddy) + (blocked ? 6 : 1) * kGasDiffusion;
    };
    bool trades = roll < 4 * kGasDiffusion && (is_restless_gas(a) || is_restless_gas(b));
    if (a == Cell{} || b == Cell{}) {
        trades = a != b && roll < (b == Cell{} ? speed(a, 1) : speed(b, -1));
    } else if (is_pushed(a) != is_pushed(b)) {
        trades = false;
        if ((is_pushed(a) ? speed(a, 1) : speed(b, -1)) > 0)
            std::tie(a, b) = std::pair(with_state(a, b.state()), with_state(b, a.state()));
    }
    if (!trades) return;
    std::swap(a, b);
    std::swap(block.done[low], block.done[high]);
}

void ReferenceTick::drift(Block& block, uint32_t rng, Int3 eddies) const {
    for (int n = 0; n < 4; ++n)
        drift_pair(block, 2 * n, 0, static_cast<int>(mix32(rng + 64) >> 8 * n & 255), eddies.x);
    for (int n = 0; n < 4; ++n)
        drift_pair(block, std::array{0, 2, 1, 3}[n], 2, static_cast<int>(mix32(rng + 65) >> 8 * n & 255),
                   eddies.z);
    for (int i = 0; i < 8; ++i) {
        Cell& cell = block.cells[i];
        const uint32_t roll = mix32(rng + 66) >> 4 * i & 15;
        if (is_pushed(cell)) {
            block.done[i] = false;
            if (roll == 0) cell = with_state(cell, kStirredState);
        } else if (material(cell).phase == Phase::kGas && cell.state() >= 1 &&
                   cell.state() < kBlockedGasState && roll < 6) {
            cell = with_state(cell, cell.state() + 1);
        }
    }
}

}  // namespace scree::test
