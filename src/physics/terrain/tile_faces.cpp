// What follows from tiles on the host alone.
#include <bit>

#include "physics/terrain/tile_bits.h"

namespace scree::physics {
namespace {

/// The faces in one plane, as rows of bits.
using Plane = std::array<uint32_t, kTileCells>;

/// `blank` gives the faces their axis and side. Bits run along the axis `along`.
void merge_plane(Plane rows, Face blank, int level, int along, std::vector<Face>& faces) {
    const int across = 3 - along - blank.axis;
    blank.low[blank.axis] = blank.high[blank.axis] = static_cast<uint8_t>(level + (blank.positive ? 1 : 0));
    for (int row = 0; row < kTileCells; ++row) {
        while (rows[row] != 0) {
            const int first = std::countr_zero(rows[row]);
            const int width = std::countr_one(rows[row] >> first);
            const uint32_t run = ((1U << width) - 1) << first;
            int end = row;
            for (; end < kTileCells && (rows[end] & run) == run; ++end) rows[end] &= ~run;
            Face& face = faces.emplace_back(blank);
            face.low[along] = static_cast<uint8_t>(first);
            face.high[along] = static_cast<uint8_t>(first + width);
            face.low[across] = static_cast<uint8_t>(row);
            face.high[across] = static_cast<uint8_t>(end);
        }
    }
}

}  // namespace

const SharedTileBits& empty_tile_bits() {
    static const TileBits bits{};
    // It has no owner, so threads that copy it do not contend for a count.
    static const SharedTileBits empty(SharedTileBits(), &bits);
    return empty;
}

std::vector<Int3> tiles_touching(std::span<const Box> boxes) {
    // Many boxes close together are quicker to mark in a grid than to sort.
    constexpr double kGridTilesPerBox = 256;
    Box all;
    for (const Box& box : boxes) all = unite(all, tiles_of(box));
    const Int3 size = all.size();
    std::vector<Int3> tiles;
    if (1.0 * size.x * size.y * size.z > kGridTilesPerBox * static_cast<double>(boxes.size())) {
        for (const Box& box : boxes) for_each_in(tiles_of(box), [&](Int3 tile) { tiles.push_back(tile); });
        std::ranges::sort(tiles, {}, [](Int3 tile) { return std::tuple(tile.z, tile.y, tile.x); });
        tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
        return tiles;
    }
    std::vector<int> marked(all.volume());
    for (const Box& box : boxes) {
        for_each_in(tiles_of(box), [&](Int3 tile) {
            const Int3 at = tile - all.min;
            marked[at.x + size.x * (at.y + size.y * at.z)] = 1;
        });
    }
    size_t index = 0;
    for_each_in(all, [&](Int3 tile) {
        if (marked[index++] != 0) tiles.push_back(tile);
    });
    return tiles;
}

std::array<Triangle, 2> Face::triangles(Int3 tile) const {
    const Int3 corner = cells_of(tile).min;
    const Vec3 first = to_vec3(corner + Int3{low[0], low[1], low[2]});
    const Vec3 last = to_vec3(corner + Int3{high[0], high[1], high[2]});
    Vec3 left = first;
    Vec3 right = first;
    const int turn = positive ? 1 : 2;
    left[(axis + turn) % 3] = last[(axis + turn) % 3];
    right[(axis + 3 - turn) % 3] = last[(axis + 3 - turn) % 3];
    return {{{first, left, last}, {first, last, right}}};
}

std::vector<Face> faces_of(const TileMask& mask) {
    std::vector<Face> faces;
    uint32_t any = 0;
    uint32_t all = ~0U;
    for (const uint32_t column : mask) {
        any |= column;
        all &= column;
    }
    if (any == 0 || std::popcount(all) == kTileSpan) return faces;
    const auto inner = [](uint32_t column) { return column >> 1 & 0xffff; };
    for (const bool positive : {false, true}) {
        const int out = positive ? 1 : -1;
        std::array<Plane, kTileCells> sides{};
        std::array<Plane, kTileCells> levels{};
        std::array<Plane, kTileCells> fronts{};
        for (int z = 0; z < kTileCells; ++z) {
            for (int x = 0; x < kTileCells; ++x) {
                const uint32_t solid = column_at(mask, x, z);
                sides[x][z] = inner(solid & ~column_at(mask, x + out, z));
                fronts[z][x] = inner(solid & ~column_at(mask, x, z + out));
                uint32_t bare = inner(solid & ~(positive ? solid >> 1 : solid << 1));
                for (; bare != 0; bare &= bare - 1) levels[std::countr_zero(bare)][z] |= 1U << x;
            }
        }
        for (int level = 0; level < kTileCells; ++level) {
            merge_plane(sides[level], {.axis = 0, .positive = positive}, level, 1, faces);
            merge_plane(levels[level], {.axis = 1, .positive = positive}, level, 0, faces);
            merge_plane(fronts[level], {.axis = 2, .positive = positive}, level, 1, faces);
        }
    }
    return faces;
}

}  // namespace scree::physics
