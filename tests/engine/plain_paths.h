// The rules of docs/characters.md, as a plain search over cells.
#pragma once

#include <scree/cell.h>
#include <scree/material.h>
#include <scree/movers.h>

#include <queue>

#include "core/for_each.h"
#include "support/worlds.h"

namespace scree::test {

/// For dry worlds that start at the origin, and a character of whole sizes.
class PlainPaths {
public:
    PlainPaths(Int3 size, std::vector<Cell> cells, const CharacterDesc& desc)
        : size_(size),
          cells_(std::move(cells)),
          desc_(desc),
          width_(static_cast<int>(2 * desc.radius)),
          height_(static_cast<int>(desc.height)),
          step_(static_cast<int>(desc.step)) {
        for_each_in({{}, size + Int3{0, 1, 0}}, [&](Int3 at) {
            if (!fits(at) || fits(at - Int3{0, 1, 0})) return;
            places.push_back(at);
            columns_[{at.x, at.z}].push_back(at);
        });
    }

    [[nodiscard]] Vec3 feet(Int3 at) const {
        return to_vec3(at) + (width_ % 2 == 0 ? Vec3{} : Vec3{0.5, 0, 0.5});
    }

    /// Dijkstra's search, to every place that can be reached.
    std::map<std::array<int, 3>, double> costs_from(Int3 start) {
        std::map<std::array<int, 3>, double> costs;
        std::priority_queue<std::pair<double, std::array<int, 3>>> open;
        for (open.push({0, {start.x, start.y, start.z}}); !open.empty();) {
            const auto [negative, key] = open.top();
            open.pop();
            if (!costs.emplace(key, -negative).second) continue;
            const Int3 from{key[0], key[1], key[2]};
            for (int i = 0; i < 9; ++i) {
                for (const Int3 to : columns_[{from.x + i % 3 - 1, from.z + i / 3 - 1}]) {
                    if (i != 4 && can_move(from, to))
                        open.push({negative - cost_of(from, to), {to.x, to.y, to.z}});
                }
            }
        }
        return costs;
    }

    std::vector<Int3> places;  ///< Where it can stand.

private:
    [[nodiscard]] MaterialId material(Int3 at) const {
        if (at.y >= size_.y) return kAir;
        return Box{{}, size_}.contains(at) ? cells_[at.x + size_.x * (at.y + size_.y * at.z)].material()
                                           : kStone;
    }
    [[nodiscard]] Box square(Int3 at, int height) const {
        return box_at(at - Int3{width_ / 2, 0, width_ / 2}, {width_, height, width_});
    }
    [[nodiscard]] bool fits(Int3 at) const {
        bool is_free = at.x >= width_ / 2 && at.z >= width_ / 2 && square(at, 1).max.x <= size_.x &&
                       square(at, 1).max.z <= size_.z;
        for_each_in(square(at, height_), [&](Int3 cell) { is_free = is_free && material(cell) == kAir; });
        return is_free;
    }
    /// A crack of one cell is no gap.
    [[nodiscard]] bool is_firm(Int3 at) const {
        return material(at) != kAir ||
               (material(at + Int3{0, 1, 0}) != kAir && material(at - Int3{0, 1, 0}) != kAir);
    }
    [[nodiscard]] bool is_perched(Int3 at) const {
        return !is_firm(at - Int3{0, 1, 0}) && !is_firm(at - Int3{0, 2, 0});
    }

    [[nodiscard]] bool can_go_straight(Int3 from, Int3 to) const {
        const Int3 way = Int3{to.x - from.x, 0, to.z - from.z};
        const Int3 ahead =
            to + way * (way.x + way.z > 0 ? (width_ - 1) / 2 : width_ / 2) + Int3{0, step_ + 1, 0};
        if (to.y > from.y && is_perched(to) && (is_firm(ahead + way) || is_firm(ahead + way * 2)))
            return false;
        if (to.y - from.y > std::max(desc_.jump, desc_.step) || from.y - to.y > desc_.drop) return false;
        Int3 low = to.y < from.y ? to : from;
        while (low.y < std::max(from.y, to.y) && fits(low + Int3{0, 1, 0})) ++low.y;
        return low.y == std::max(from.y, to.y);
    }
    bool can_move(Int3 from, Int3 to) {
        if (from.x == to.x || from.z == to.z) return can_go_straight(from, to);
        const auto walks = [&](Int3 a, Int3 b) {
            return std::abs(a.y - b.y) <= step_ && can_go_straight(a, b);
        };
        const auto by_way_of = [&](int x, int z) {
            return std::ranges::any_of(columns_[{x, z}],
                                       [&](Int3 middle) { return walks(from, middle) && walks(middle, to); });
        };
        return std::abs(to.y - from.y) <= step_ && by_way_of(from.x, to.z) && by_way_of(to.x, from.z);
    }
    [[nodiscard]] double cost_of(Int3 from, Int3 to) const {
        double cost = 1;
        for_each_in(square(to - Int3{0, 1, 0}, 1), [&](Int3 cell) {
            for (const MaterialCost& own : desc_.costs)
                cost = std::max(cost, own.material == material(cell) ? own.cost : 1);
        });
        if (is_perched(to) && !is_firm(to - Int3{0, step_ + 2, 0})) cost *= 1.25;
        const int rise = to.y - from.y;
        return cost * std::hypot(to.x - from.x, to.z - from.z) + (rise > step_ ? 6 : 0) +
               (-rise > step_ ? 2 : 0);
    }

    Int3 size_;
    std::vector<Cell> cells_;
    CharacterDesc desc_;
    int width_;
    int height_;
    int step_;
    std::map<std::pair<int, int>, std::vector<Int3>> columns_;
};

}  // namespace scree::test
