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

uint32_t ReferenceTick::scramble(uint32_t value) const {
    value = (value ^ salt_) * 0x9e3779b1U % (1U << 28);
    return value ^ value >> 14;
}

void ReferenceTick::shove_task(Int3 brick, Int3 shift) {
    const Box cells = intersect({brick * 8 + shift, brick * 8 + shift + Int3{8, 8, 8}}, desc_.bounds);
    bool astir = false;
    for_each_in(cells, [&](Int3 cell) { astir = astir || (is_liquid(at(cell)) && at(cell).state() != 0); });
    if (!astir || is_spray(brick)) return;
    for_each_in(cells, [&](Int3 cell) {
        if (is_standing(at(cell))) shove(cell);
    });
}

void ReferenceTick::shove(Int3 cell) {
    const Cell me = at(cell);
    const auto open = [&](Int3 other) { return displaces(me, at(other)); };
    const auto same = [&](Int3 other) { return at(other).material() == me.material(); };
    const uint32_t rng = hash_cell(cell, salt_ + 1);
    Int3 along_x{(rng & 256) != 0 ? -1 : 1, 0, 0};
    Int3 along_z{0, 0, (rng & 512) != 0 ? -1 : 1};
    if (!open(cell + along_x)) along_x = -along_x;
    if (!open(cell + along_z)) along_z = -along_z;
    if (open(cell - kAbove) || !(open(cell + along_x) || open(cell + along_z)) ||
        (rng & 255) >= mobility(me, 256))
        return;

    const uint32_t slant = 2 * (rng >> 10 & 15) + 1;
    const auto stride = [&](int n) {
        return (((rng >> 14) + n * slant) & 31) + slant >= 32 ? along_x : along_z;
    };
    std::vector<Int3> behind{cell};
    while (behind.size() <= 64 && same(behind.back() - stride(-static_cast<int>(behind.size())))) {
        behind.push_back(behind.back() - stride(-static_cast<int>(behind.size())));
    }
    Int3 from = behind[(rng >> 19 & 127) * behind.size() / 128];
    int head = 0;
    for (; head < 64 && same(from + kAbove); ++head) from = from + kAbove;

    Int3 to = open(cell + stride(0)) ? cell + stride(0) : cell + along_x + along_z - stride(0);
    if (head > 0) {
        const int reach = static_cast<int>(rng >> 26) * std::min(head / 2 + 1, 8) / 64;
        for (int n = 1; n <= reach && open(to + stride(n)); ++n) to = to + stride(n);
    } else {
        for (int n = 1; !open(to - kAbove); ++n) {
            to = to + stride(n);
            if (n == 12 || !open(to)) return;
        }
        to = to - kAbove;
    }
    moves_.push_back(
        {from, to, kShove | scramble((cell.x & 511) | (cell.y & 511) << 9 | (cell.z & 511) << 18)});
}

void ReferenceTick::make_moves() {
    std::map<uint32_t, uint32_t> claims;
    const auto claim = [&](Int3 cell) -> uint32_t& {
        return claims.try_emplace(hash_cell(cell, salt_ + 2) % (move_slots_ / 2), ~0U).first->second;
    };
    for (const Move& move : moves_) {
        for (const Int3 cell : {move.from, move.to}) claim(cell) = std::min(claim(cell), move.tag);
    }
    for (const auto& [from, to, tag] : moves_) {
        if (claim(from) != tag || claim(to) != tag || (tag >= kShove && moves_.size() > move_slots_))
            continue;
        const Cell liquid = at(from);
        if (!is_liquid(liquid) || !displaces(liquid, at(to))) continue;
        set(from, at(to));
        set(to, with_state(liquid, tag >= kShove ? kStirredState : 0));
    }
    moves_.clear();
}

}  // namespace scree::test
