#include <map>

#include "core/for_each.h"
#include "core/hash.h"
#include "sim/reference.h"

namespace scree::test {
namespace {

constexpr Int3 kAbove{0, 1, 0};

}  // namespace

bool ReferenceTick::is_spray(Int3 brick) const {
    const Int3 low = brick * 8;
    const auto stored = [&](Int3 cell) { return desc_.bounds.contains(cell) ? at(cell) : Cell{}; };
    int overhangs = 0;
    for_each_in({low + kAbove, low + Int3{8, 8, 8}}, [&](Int3 cell) {
        if (stored(cell) != Cell{} && stored(cell - kAbove) == Cell{}) ++overhangs;
    });
    bool falls = false;
    for_each_in({low + Int3{0, 3, 3}, low + Int3{8, 6, 4}},
                [&](Int3 cell) { falls = falls || displaces(at(cell), at(cell - kAbove)); });
    return overhangs >= 72 && falls;
}

bool ReferenceTick::is_in_downpour(Int3 brick) const {
    return std::ranges::any_of(std::array{0, 1, 2, 3, 4},
                               [&](int up) { return is_spray(brick + kAbove * up); });
}

uint32_t ReferenceTick::scramble(uint32_t value) const {
    value = (value ^ salt_) * 0x9e3779b1U % (1U << 28);
    return value ^ value >> 14;
}

uint32_t& ReferenceTick::claim(Int3 cell) {
    return claims_.try_emplace(hash_cell(cell, salt_ + 2) % (move_slots_ / 2), ~0U).first->second;
}

void ReferenceTick::make_moves() {
    for (const Move& move : moves_) {
        for (const Int3 cell : {move.from, move.to}) claim(cell) = std::min(claim(cell), move.tag);
    }
    for (const auto& [from, to, tag] : moves_) {
        if (claim(from) != tag || claim(to) != tag) continue;
        const Cell liquid = at(from);
        if ((!is_liquid(liquid) && !is_lasting_gas(liquid)) || !can_enter(liquid, at(to))) continue;
        set(from, at(to));
        set(to, with_state(liquid, 0));
    }
    moves_.clear();
}

}  // namespace scree::test
