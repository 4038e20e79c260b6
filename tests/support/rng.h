#pragma once

#include <scree/geometry.h>

#include <cstdint>
#include <initializer_list>

#include "core/hash.h"

namespace scree::test {

/// Seeded random choices that are the same with every standard library.
class Rng {
public:
    explicit Rng(uint64_t seed) : count_(mix64(seed)) {}

    /// From `low`, included, to `high`, excluded.
    int between(int low, int high) { return low + static_cast<int>(mix64(count_++) % (high - low)); }
    bool one_in(int times) { return between(0, times) == 0; }
    double real(double low, double high) { return low + (high - low) * between(0, 1 << 30) / (1 << 30); }
    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[between(0, static_cast<int>(choices.size()))];
    }

    /// A cell of `box`, or up to `margin` outside it.
    Int3 cell_in(const Box& box, int margin = 0) {
        Int3 cell;
        for (int axis = 0; axis < 3; ++axis)
            cell[axis] = between(box.min[axis] - margin, box.max[axis] + margin);
        return cell;
    }
    Vec3 point_in(const Box& box, int margin = 0) {
        const Vec3 corner = to_vec3(cell_in(box, margin));
        return corner + Vec3{real(0, 1), real(0, 1), real(0, 1)};
    }
    /// A box that starts in or near `box`, with sides from 1 to `longest`.
    Box box_near(const Box& box, int longest) {
        const Int3 size = cell_in({{1, 1, 1}, {longest + 1, longest + 1, longest + 1}});
        // One throw to a statement, since compilers differ in which operand they evaluate first.
        const Int3 inset = cell_in({{}, size});
        const Int3 low = cell_in(box) - inset;
        return {low, low + size};
    }

private:
    uint64_t count_;
};

}  // namespace scree::test
