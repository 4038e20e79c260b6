#include "physics/terrain/colliders.h"
#include "mesh/marching_cubes/cases.h"

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

namespace scree::physics {
namespace {

constexpr Int3 within_tile(Int3 cell) { return cell - cells_of(tile_of(cell)).min; }

bool same_solids(const TileBits& a, const TileBits& b) {
    return std::ranges::equal(a, b, {}, &TileColumn::solid, &TileColumn::solid);
}

bool same_bits(const TileBits& a, const TileBits& b) {
    return std::memcmp(a.data(), b.data(), sizeof(TileBits)) == 0;
}
bool same_samples(const std::shared_ptr<const TileSamples>& a, const std::shared_ptr<const TileSamples>& b) {
    return a == b || (a && b && *a == *b);
}

/// `at` counts from the tile's corner, and may be -1.
int density_in(const TileSamples& samples, Int3 at) {
    return samples[at.x + 1 + kTileSamples * (at.y + 1 + kTileSamples * (at.z + 1))];
}

/// Marching cubes, with the cases of the mesh that is drawn. Cube c lies between the centers of cells c - 1
/// and c.
std::vector<Triangle> surface_of(const TileSamples& samples, Int3 tile) {
    static const CaseTable cases = make_case_table(Diagonals::kJoined);
    const auto corner = [](uint32_t number) {
        return Int3{static_cast<int>(number & 1), static_cast<int>(number >> 1 & 1),
                    static_cast<int>(number >> 2)};
    };
    std::vector<Triangle> triangles;
    for_each_in({{-1, -1, -1}, Int3{kTileCells - 1, kTileCells - 1, kTileCells - 1}}, [&](Int3 low) {
        uint32_t inside = 0;
        for (uint32_t i = 0; i < 8; ++i) inside |= density_in(samples, low + corner(i)) / kInsideDensity << i;
        const std::span own = std::span(cases).subspan(size_t{inside} * kCaseWords, kCaseWords);
        for (const uint32_t edges : own.first(own.back())) {
            Triangle& triangle = triangles.emplace_back();
            for (uint32_t i = 0; i < 3; ++i) {
                const uint32_t edge = edges >> i * kEdgeBits;
                const Int3 from = low + corner(edge_corner(edge));
                const Int3 along = corner(1U << edge_axis(edge));
                const double start = density_in(samples, from);
                const double share =
                    (start - (kInsideDensity - 0.5)) / (start - density_in(samples, from + along));
                triangle[i] =
                    to_vec3(cells_of(tile).min + from) + Vec3{0.5, 0.5, 0.5} + to_vec3(along) * share;
            }
        }
    });
    return triangles;
}

}  // namespace

std::vector<Box> Colliders::replace(const SharedReadback& readback) {
    const auto old_readbacks = std::exchange(readbacks_, {readback});
    auto old = std::exchange(tiles_, {});
    std::vector<Box> changed;
    for (size_t i = 0; i < readback->tiles.size(); ++i) {
        const Int3 place = readback->tiles[i];
        const TileBits& bits = readback->bits[i];
        auto node = old.extract(place);
        Tile& tile = node.empty() ? tiles_[place] : tiles_.insert(std::move(node)).position->second;
        if (tile.bits != nullptr) {
            const bool same_cells = same_bits(*tile.bits, bits);
            const bool same_smooth = same_samples(tile.samples, readback->samples[i]);
            if (!same_cells || !same_smooth) changed.push_back(cells_of(place));
            if (!same_cells && !same_solids(*tile.bits, bits)) tile.faces.reset();
            if (!same_smooth) tile.surface.reset();
        }
        tile.bits = &bits;
        tile.samples = readback->samples[i];
    }
    return changed;
}

void Colliders::add(const SharedReadback& readback) {
    readbacks_.push_back(readback);
    for (size_t i = 0; i < readback->tiles.size(); ++i)
        tiles_.try_emplace(readback->tiles[i], Tile{&readback->bits[i], readback->samples[i]});
}

bool Colliders::differ_from(const Readback& readback) const {
    for (size_t i = 0; i < readback.tiles.size(); ++i) {
        const Tile* tile = find(readback.tiles[i]);
        if (tile != nullptr &&
            !(same_bits(*tile->bits, readback.bits[i]) && same_samples(tile->samples, readback.samples[i])))
            return true;
    }
    return false;
}

const Colliders::Tile* Colliders::find(Int3 tile) const {
    const auto found = tiles_.find(tile);
    return found == tiles_.end() ? nullptr : &found->second;
}

bool Colliders::knows(const Box& cells) const {
    bool known = true;
    for_each_in(tiles_of(cells), [&](Int3 tile) { known = known && tiles_.contains(tile); });
    return known;
}

bool Colliders::is_solid(Int3 cell) const {
    const Tile* tile = find(tile_of(cell));
    if (tile == nullptr) return true;
    const auto [x, y, z] = within_tile(cell);
    if ((column_at(*tile->bits, x, z).solid >> (y + 1) & 1) != 0) return true;
    return tile->samples && density_in(*tile->samples, {x, y, z}) >= static_cast<int>(kInsideDensity);
}

double Colliders::wet_share(Vec3 bottom, double height) const {
    const double top = bottom.y + height;
    double wet = 0;
    for (Int3 cell = cell_of(bottom); cell.y < top; ++cell.y) {
        const Tile* tile = find(tile_of(cell));
        const auto [x, y, z] = within_tile(cell);
        if (tile == nullptr || (column_at(*tile->bits, x, z).liquid >> (y + 1) & 1) == 0) continue;
        wet += std::min(cell.y + 1.0, top) - std::max<double>(cell.y, bottom.y);
    }
    return wet / height;
}

void Colliders::for_each_triangle(const Aabb& extent,
                                  const std::function<void(const Triangle&)>& visit) const {
    for_each_in(tiles_of(extent.grown(1).cells()), [&](Int3 place) {
        const Tile* tile = find(place);
        if (tile == nullptr) return;
        if (!tile->faces) {
            tile->faces = faces_of(*tile->bits);
            ++builds_;
        }
        const Vec3 corner = to_vec3(cells_of(place).min);
        const Aabb local{extent.low - corner, extent.high - corner};
        for (const Face& face : *tile->faces) {
            const Int3 low{face.low[0], face.low[1], face.low[2]};
            const Int3 high{face.high[0], face.high[1], face.high[2]};
            if (!local.touches({to_vec3(low), to_vec3(high)})) continue;
            for (const Triangle& triangle : face.triangles(place)) visit(triangle);
        }
        if (!tile->samples) return;
        if (!tile->surface) tile->surface = surface_of(*tile->samples, place);
        for (const Triangle& triangle : *tile->surface) {
            if (extent.touches(Aabb::of(triangle))) visit(triangle);
        }
    });
}

double Colliders::clearance(Vec3 origin, Vec3 direction, double limit) const {
    // In short pieces, a slanted ray's extent holds few triangles that it misses.
    constexpr double kPiece = 6;
    for (int piece = 0; piece * kPiece < limit; ++piece) {
        const Vec3 from = origin + direction * (piece * kPiece);
        const Aabb extent = Aabb{from, from}.swept(direction * std::min(kPiece, limit - piece * kPiece));
        if (!knows(extent.grown(1).cells())) return piece * kPiece;
        for_each_triangle(extent, [&](const Triangle& triangle) {
            limit = std::min(limit, meet(triangle, origin, direction).value_or(limit));
        });
    }
    return limit;
}

}  // namespace scree::physics
