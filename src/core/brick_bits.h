// Sets of the cells of one brick, as bit masks. Each operation handles a layer of 8 x 8 cells at a time.
#pragma once

#include <scree/model.h>

#include <array>
#include <bit>
#include <cstdint>
#include <tuple>

namespace scree {

/// One bit for each cell of a brick: cell (x, y, z) is bit x + 8 z of word y.
using BrickBits = std::array<uint64_t, 8>;

namespace bitmask {

inline constexpr uint64_t kWholeLayer = ~uint64_t{0};
inline constexpr uint64_t kLowX = 0x0101010101010101;  ///< The cells of a layer with x = 0.
inline constexpr uint64_t kHighX = kLowX << 7;         ///< Those with x = 7.
inline constexpr BrickBits kWholeBrick{kWholeLayer, kWholeLayer, kWholeLayer, kWholeLayer,
                                       kWholeLayer, kWholeLayer, kWholeLayer, kWholeLayer};

/// The step across each face of a cell or a brick. Faces f and 5 - f are opposite.
inline constexpr std::array<Int3, 6> kFaceSteps{
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}};
inline constexpr int kFaces = 6;
inline constexpr int kPositiveFaces = 3;  ///< The first three faces point along the axes.
inline constexpr int kBottomFace = 5;

inline bool any(const BrickBits& a) { return (a[0] | a[1] | a[2] | a[3] | a[4] | a[5] | a[6] | a[7]) != 0; }
inline bool all(const BrickBits& a) {
    return (a[0] & a[1] & a[2] & a[3] & a[4] & a[5] & a[6] & a[7]) == kWholeLayer;
}

inline int count(const BrickBits& a) {
    int cells = 0;
    for (const uint64_t layer : a) {
        if (layer != 0) cells += layer == kWholeLayer ? 64 : std::popcount(layer);
    }
    return cells;
}

inline BrickBits intersection(BrickBits a, const BrickBits& b) {
    for (int y = 0; y < 8; ++y) a[y] &= b[y];
    return a;
}
inline bool overlap(const BrickBits& a, const BrickBits& b) { return any(intersection(a, b)); }
inline void add(BrickBits& a, const BrickBits& b) {
    for (int y = 0; y < 8; ++y) a[y] |= b[y];
}
inline void remove(BrickBits& a, const BrickBits& b) {
    for (int y = 0; y < 8; ++y) a[y] &= ~b[y];
}

/// The brick that holds `cell`.
inline Int3 brick_holding(Int3 cell) { return {cell.x >> 3, cell.y >> 3, cell.z >> 3}; }

// These two use only the cell's place within its brick.
inline void set(BrickBits& a, Int3 cell) {
    a[cell.y & 7] |= uint64_t{1} << ((cell.x & 7) + 8 * (cell.z & 7));
}
inline bool test(const BrickBits& a, Int3 cell) {
    return (a[cell.y & 7] >> ((cell.x & 7) + 8 * (cell.z & 7)) & 1) != 0;
}

/// Calls `visit(Int3)` with the place of each cell within the brick.
template <class Visit>
void for_each_cell(const BrickBits& a, Visit visit) {
    for (int y = 0; y < 8; ++y) {
        for (uint64_t rest = a[y]; rest != 0; rest &= rest - 1) {
            const int bit = std::countr_zero(rest);
            visit(Int3{bit & 7, y, bit >> 3});
        }
    }
}

/// The order of the bits, extended to all of space: by y, then z, then x.
inline bool precedes(Int3 a, Int3 b) { return std::tie(a.y, a.z, a.x) < std::tie(b.y, b.z, b.x); }

struct Order {
    bool operator()(Int3 a, Int3 b) const { return precedes(a, b); }
};

/// The place of the first cell of a set that is not empty.
inline Int3 first_cell(const BrickBits& a) {
    int y = 0;
    while (a[y] == 0) ++y;
    const int bit = std::countr_zero(a[y]);
    return {bit & 7, y, bit >> 3};
}

/// The cells of `brick` that lie in `box`.
inline BrickBits inside(Int3 brick, const Box& box) {
    const Int3 first = brick * kBrickEdge;
    const Box local = intersect({box.min - first, box.max - first}, {{}, {8, 8, 8}});
    BrickBits cells{};
    if (local.empty()) return cells;
    const uint64_t columns = kLowX * ((1U << local.max.x) - (1U << local.min.x));
    const uint64_t rows = (kWholeLayer << 8 * local.min.z) & (kWholeLayer >> (64 - 8 * local.max.z));
    for (int y = local.min.y; y < local.max.y; ++y) cells[y] = columns & rows;
    return cells;
}

/// The bounding box, in cells, of a set in `brick` that is not empty.
inline Box bounding_box(Int3 brick, const BrickBits& a) {
    const uint64_t layers = a[0] | a[1] | a[2] | a[3] | a[4] | a[5] | a[6] | a[7];
    uint64_t folded = layers | layers >> 32;  // Folds the eight rows onto one, which leaves the x in use.
    folded |= folded >> 16;
    const auto row = static_cast<uint8_t>(folded | folded >> 8);
    Int3 low{std::countr_zero(row), 0, std::countr_zero(layers) >> 3};
    Int3 high{8 - std::countl_zero(row), 8, 8 - (std::countl_zero(layers) >> 3)};
    while (a[low.y] == 0) ++low.y;
    while (a[high.y - 1] == 0) --high.y;
    return {brick * kBrickEdge + low, brick * kBrickEdge + high};
}

/// A layer's cells and their four neighbors. The masks keep a step in x from wrapping into the next row.
inline uint64_t dilate_layer(uint64_t layer) {
    return layer | (layer & ~kHighX) << 1 | (layer & ~kLowX) >> 1 | layer << 8 | layer >> 8;
}

/// The cells, and those of the same brick that share a face with one.
inline BrickBits dilate(const BrickBits& a) {
    BrickBits grown;
    for (int y = 0; y < 8; ++y)
        grown[y] = dilate_layer(a[y]) | (y > 0 ? a[y - 1] : 0) | (y < 7 ? a[y + 1] : 0);
    return grown;
}

/// The cells of the brick beyond `face` that share a face with a cell of `a`.
inline BrickBits across(const BrickBits& a, int face) {
    BrickBits beyond{};
    const auto each_layer = [&](auto move) {
        for (int y = 0; y < 8; ++y) beyond[y] = move(a[y]);
    };
    switch (face) {
        case 0:
            beyond[0] = a[7];
            break;
        case 1:
            each_layer([](uint64_t layer) { return (layer & kHighX) >> 7; });
            break;
        case 2:
            each_layer([](uint64_t layer) { return layer >> 56; });
            break;
        case 3:
            each_layer([](uint64_t layer) { return layer << 56; });
            break;
        case 4:
            each_layer([](uint64_t layer) { return (layer & kLowX) << 7; });
            break;
        default:
            beyond[7] = a[0];
    }
    return beyond;
}

/// Flood fill: the cells of `within` that are connected across faces to `start`, which is one of them.
inline BrickBits flood_fill(Int3 start, const BrickBits& within) {
    if (all(within)) return within;
    BrickBits filled{};
    set(filled, start);
    // Bit y is set while layer y has cells whose neighbors have not been looked at.
    for (uint32_t pending = 1U << start.y; pending != 0;) {
        const int y = std::countr_zero(pending);
        pending &= pending - 1;
        uint64_t layer = within[y] == kWholeLayer ? kWholeLayer : filled[y];
        for (uint64_t last = 0; layer != last && layer != within[y];) {
            last = layer;
            layer = dilate_layer(layer) & within[y];
        }
        filled[y] = layer;
        for (const int next : {y - 1, y + 1}) {
            if (next < 0 || next > 7 || (layer & within[next] & ~filled[next]) == 0) continue;
            filled[next] |= layer & within[next];
            pending |= 1U << next;
        }
    }
    return filled;
}

}  // namespace bitmask
}  // namespace scree
