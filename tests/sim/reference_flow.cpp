// The flow field, one node at a time and with plain containers. The arithmetic of a node is the kernels' own;
// planning, storage, union-find, lists and the moving of cells are not.
#include <fmt/format.h>

#include <bit>
#include <deque>

#include "core/for_each.h"
#include "core/hash.h"
#include "sim/block/rules.h"
#include "sim/flow/clocks.h"
#include "sim/reference.h"
#include "sim/tick_args.h"
#include "voxel/flow/flow_layout.h"

namespace scree::test {

struct ReferenceField {
    using Node = uint64_t;
    static constexpr uint kNoNode = ~0U;
    static constexpr uint kMaterialBits = 255;

    explicit ReferenceField(ReferenceTick& owner)
        : tick(owner), rules(*compile_rules(owner.desc_.materials)) {}

    ReferenceTick& tick;
    std::vector<uint32_t> rules;
    std::deque<std::array<int, kBrickCells>> slots;  // Two for each brick that has ever been held.
    std::map<Int3, uint, bitmask::Order> entries;
    std::vector<Int3> brick_of_slot;
    std::map<uint, uint> lists;

    static int count_of(uint64_t cells) { return std::popcount(cells); }
    static Int3 brick_holding(Int3 cell) { return bitmask::brick_holding(cell); }
    static bool is_liquid(uint rule) {
        return (rule & (kStirs | kGas)) == kStirs && (rule & kMobilityBits) != 0;
    }
    [[nodiscard]] uint rule_of(uint cell) const { return rules[kRulesAt + (cell & kMaterialBits)]; }
    [[nodiscard]] uint cell_or_wall(Int3 cell) const { return tick.at(cell).bits; }
    [[nodiscard]] int viscosity_of(int liquid) const {
        return static_cast<int>(rules[kViscositiesAt + liquid]);
    }
    [[nodiscard]] uint tick_salt() const { return tick.salt_; }
    static bool may_spray() { return true; }

    [[nodiscard]] uint flow_entry(Int3 brick) const {
        return entries.contains(brick) ? entries.at(brick) : 0;
    }
    int& header(Int3 brick, int word) {
        return row_of(node_of(8 * (entries.at(brick) - 1) + word), kHeaderRow);
    }
    Node node_of(uint id) { return reinterpret_cast<Node>(&slots[id / 8][size_t{kRowsInGroup} * (id % 8)]); }
    [[nodiscard]] uint node_id(Int3 cell, int number) const {
        const uint entry = flow_entry(brick_holding(cell));
        return entry == 0 ? kNoNode
                          : 8 * (entry - 1 + number) + (cell.x >> 2 & 1) + (cell.y >> 1 & 2) + (cell.z & 4);
    }
    [[nodiscard]] Int3 first_cell_of(uint id) const {
        const auto block = static_cast<int>(id % 8);
        return brick_of_slot[id / 8] * 8 + Int3{block & 1, block >> 1 & 1, block >> 2} * 4;
    }
    static int& row_of(Node node, int row) {
        return reinterpret_cast<int*>(node)[word_of_row(row)];  // NOLINT(performance-no-int-to-ptr)
    }
    struct ivec4 {  // NOLINT(readability-identifier-naming): it is GLSL's name.
        int x, y, z, w;
        int operator[](int i) const { return std::array{x, y, z, w}[i]; }
    };
    static ivec4 group_in(Node node, int row) {
        return {row_of(node, row), row_of(node, row + 1), row_of(node, row + 2), row_of(node, row + 3)};
    }
    static void set_group(Node node, int row, int a, int b, int c, int d) {
        std::ranges::copy(std::array{a, b, c, d}, &row_of(node, row));
    }
    static uint64_t mask_in(Node node, int row) {
        return static_cast<uint>(row_of(node, row)) | uint64_t{static_cast<uint>(row_of(node, row + 1))}
                                                          << 32;
    }
    Node node_holding(Int3 cell) {
        for (int number = 0; number < 2; ++number) {
            const uint id = node_id(cell, number);
            const int bit = (cell.x & 3) + 4 * (cell.z & 3) + 16 * (cell.y & 3);
            if (id != kNoNode && (mask_in(node_of(id), kCellsRow) >> bit & 1) != 0) return node_of(id);
        }
        return 0;
    }
    void make_restless(Int3 brick) { header(brick, kCalmWord) &= ~255; }

    uint parent_of(uint id) { return row_of(node_of(id), kParentRow); }
    void set_parent(uint id, uint parent) { row_of(node_of(id), kParentRow) = static_cast<int>(parent); }
    void unite(uint a, uint b) {
        while (parent_of(a) != a) a = parent_of(a);
        while (parent_of(b) != b) b = parent_of(b);
        set_parent(std::max(a, b), std::min(a, b));
    }
    uint push_on_list(uint list, uint id) {
        return std::exchange(lists.try_emplace(list, kNoNode).first->second, id);
    }
    uint first_on_list(uint list) { return lists.at(list); }

    uint take_cell(Int3 cell) {
        const Cell old = tick.at(cell);
        tick.set(cell, {});
        return ReferenceTick::with_state(old, 0).bits;
    }
    struct Block {
        Int3 first;
    };
    static Block block_at(Int3 first) { return {first}; }
    void move_cells(Block giver, uint64_t from, Block taker, uint64_t to) {
        for (; from != 0; from &= from - 1, to &= to - 1)
            tick.set(taker.first + place_of(lowest_bit(to)),
                     Cell{take_cell(giver.first + place_of(lowest_bit(from))) | kStirred});
    }
    struct Drops {};
    static Drops begin_drops(Int3 /*first*/, uint64_t /*cells*/) { return {}; }
    void throw_drop(Drops /*drops*/, Int3 cell, Int3 velocity, uint fraction) {
        tick.flyers_.push_back({cell, take_cell(cell), velocity, fraction});
    }

#include "sim/reference_passes.h"

    Vicinity vicinity_of(Int3 first) {
        Vicinity around{};
        for (int i = 0; i < 14; ++i) {
            around.ids[i] = node_id(i < kOwnBlock ? first + toward(i / 2) * 4 : first, i % 2);
            if (around.ids[i] != kNoNode) around.cells[i] = mask_in(node_of(around.ids[i]), kCellsRow);
        }
        return around;
    }
    uint liquid_column(Int3 cell) {
        uint bits = 0;
        for (int y = 0; y < 8; ++y) bits |= is_liquid_at({cell.x, (cell.y & ~7) + y, cell.z}) ? 1U << y : 0;
        return bits;
    }
    Fluids fluids_in(Int3 first) {
        Fluids fluids{};
        for (int bit = 0; bit < 64; ++bit) {
            fluids.liquid |= is_liquid_at(first + place_of(bit)) ? uint64_t{1} << bit : 0;
            fluids.gas |= is_gas_at(first + place_of(bit)) ? uint64_t{1} << bit : 0;
        }
        return fluids;
    }

    /// Calls `visit(node, id, first cell)` for each node with one of `flags`.
    template <class Visit>
    void for_each_node(int flags, Visit visit) {
        for (const auto& [brick, entry] : entries) {
            for (uint id = 8 * (entry - 1); id < 8 * (entry + 1); ++id) {
                if (has(node_of(id), flags)) visit(node_of(id), id, first_cell_of(id));
            }
        }
    }

    void open(const ReferenceTick::Bricks& wanted) {
        std::erase_if(entries, [&](const auto& held) { return !wanted.contains(held.first); });
        for (const Int3 brick : wanted) {
            if (entries.contains(brick)) {
                int& calm = header(brick, kCalmWord);
                calm = std::min((calm & 255) + 1, kCalmTicks) | ((calm & kWantsSlot) != 0 ? kHasSlot : 0);
                continue;
            }
            entries[brick] = static_cast<uint>(slots.size() + 1);
            slots.resize(slots.size() + 2);
            brick_of_slot.resize(slots.size(), brick);
            header(brick, kCalmWord) = kFresh | (tick.waking_.contains(brick) ? 0 : kCalmTicks);
            header(brick, kLeastIdleWord) = tick.waking_.contains(brick) ? 0 : kFreshIdleTicks;
        }
        tick.waking_.clear();
    }

    void carve_block(uint id) {
        const Int3 first = first_cell_of(id);
        Contents contents{};
        for (int bit = 0; bit < 64; ++bit)
            add_cell(contents, tick.at(first + place_of(bit)).bits, uint64_t{1} << bit);
        carve(node_of(id), node_of(id + 8), contents);
        if ((header(brick_holding(first), kCalmWord) & kFresh) == 0) return;
        row_of(node_of(id), kIdleRow) = row_of(node_of(id + 8), kIdleRow) =
            header(brick_holding(first), kLeastIdleWord);
    }

    void solve() {
        for (const auto& [brick, entry] : entries) {
            for (uint id = 8 * (entry - 1); id < 8 * entry; ++id) carve_block(id);
            header(brick, kLiquidWord) = 0;
            header(brick, kLeastIdleWord) = kExpiryTicks;
        }
        for_each_node(kExists, [&](Node node, uint id, Int3 first) {
            link(node, first, static_cast<int>(id / 8 % 2), !has_old_field(brick_holding(first)));
        });
        for_each_node(kLive, [&](Node node, uint, Int3) { survey(node); });
        for_each_node(kLive, [&](Node node, uint, Int3) { gather(node); });
        for (int substep = 0; substep < kSubsteps; ++substep) {
            for_each_node(kLive, [&](Node node, uint, Int3) { drive_links(node, substep == 0); });
            for_each_node(kLive, [&](Node node, uint, Int3) { carry_mass(node, substep == 0); });
        }
    }

    // These worlds are small enough for a brick table of the least size.
    [[nodiscard]] uint key_of(uint id) const {
        const Int3 brick = brick_of_slot[id / 8];
        const uint place =
            16 * ((brick.x & 31) + 32 * (brick.y & 31) + 1024 * (brick.z & 31)) + 2 * (id % 8) + id / 8 % 2;
        return mix32(place ^ tick.salt_);
    }

    void exchange() {
        const auto for_members = [&](auto visit) {
            for_each_node(kLive, [&](Node node, uint id, Int3 first) {
                if (is_in_body(node)) visit(node, id, first);
            });
        };
        const auto for_offers = [&](auto visit) {
            for_members([&](Node node, uint id, Int3 first) {
                if (has_offer(node)) visit(node, id, first);
            });
        };
        lists.clear();
        for_each_node(kLive, [&](Node node, uint id, Int3) { begin_body(node, id); });
        for_members([&](Node node, uint id, Int3 first) { join(node, id, first); });
        for_members([&](Node node, uint id, Int3 first) {
            if (is_at_surface(node)) offer_cells(node, first);
            add_to_body(sums_of(node, id));
        });
        for_offers([&](Node node, uint, Int3) { count_offers(node); });
        for_offers([&](Node node, uint id, Int3) { enter_lane(node, id, key_of(id)); });
        for_offers([&](Node node, uint, Int3) { find_ranks(node); });
        for_offers([&](Node node, uint, Int3 first) { give_cells(node, first); });
        for_each_node(kLive, [&](Node node, uint, Int3 first) { settle(node, first, true); });
    }
};

void ReferenceTick::make_field() { field_ = std::make_shared<ReferenceField>(*this); }

bool ReferenceTick::is_held(Int3 brick) const { return field_->entries.contains(brick); }

bool ReferenceTick::is_stirring(Int3 brick) const {
    return is_held(brick) &&
           field_stirs(field_->header(brick, kCalmWord) & 255, field_->header(brick, kLeastIdleWord));
}

bool ReferenceTick::holds(Int3 cell, Cell liquid) const {
    const Int3 brick = bitmask::brick_holding(cell);
    if (!is_held(brick)) return false;
    const int main_liquid = field_->header(brick, kLiquidWord) & 255;
    return main_liquid == 0 || main_liquid == liquid.material();
}

std::string ReferenceTick::difference_from(std::span<const PackedNode> nodes) const {
    if (std::cmp_not_equal(std::ranges::count(nodes, 0U, &PackedNode::place), field_->entries.size()))
        return "other bricks are held";
    for (const PackedNode& node : nodes) {
        const uint32_t entry = field_->flow_entry(node.brick);
        if (entry == 0) return "other bricks are held";
        const ReferenceField::Node its_node =
            field_->node_of(8 * (entry - 1 + node.place % 2) + node.place / 2);
        for (int word = 0; word < 3; ++word) {
            if (const int wanted = field_->header(node.brick, kCalmWord + word); wanted != node.header[word])
                return fmt::format("word {} of a header is {}, not {}", word, node.header[word], wanted);
        }
        for (int row = 0; row < kStateRows && ReferenceField::mask_in(its_node, kCellsRow) != 0; ++row) {
            if (const int wanted = ReferenceField::row_of(its_node, state_row(row)); wanted != node.rows[row])
                return fmt::format("row {} of node {} in brick {},{},{} is {}, not {}", row, node.place,
                                   node.brick.x, node.brick.y, node.brick.z, node.rows[row], wanted);
        }
    }
    return "";
}

void ReferenceTick::kick(const PackedFlyer& drop) {
    const ReferenceField::Node node = field_->node_holding(drop.cell);
    if (node == 0) return;
    ++ReferenceField::row_of(node, kLandedRow);
    for (int axis = 0; axis < 3; ++axis)
        ReferenceField::row_of(node, kKickRow + axis) += drop.velocity[axis] * (kFlowOne / kFlightUnit);
}

ReferenceTick::Bricks ReferenceTick::plan_flow() const {
    Bricks restless = waking_;
    Bricks wanted = waking_;
    for (const auto& [brick, entry] : field_->entries) {
        if ((field_->header(brick, kCalmWord) & 255) < kCalmTicks) restless.insert(brick);
        if (field_->header(brick, kLeastIdleWord) < kKeptTicks) wanted.insert(brick);
    }
    for (const Int3 brick : restless) {
        for_each_in(intersect({brick - Int3{1, 1, 1}, brick + Int3{2, 2, 2}}, bricks_of(desc_.bounds)),
                    [&](Int3 nearby) {
                        if (!wanted.contains(nearby) && (is_held(nearby) || !is_in_downpour(nearby)))
                            wanted.insert(nearby);
                    });
    }
    return wanted;
}

void ReferenceTick::flow(const Bricks& wanted) {
    field_->open(wanted);
    most_held_ = std::max(most_held_, wanted.size());
    field_->solve();
    field_->exchange();
}

}  // namespace scree::test
