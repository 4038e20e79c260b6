#include "physics/terrain/colliders.h"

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

std::vector<Triangle> triangles_of(const SmoothPatch& patch, Int3 tile) {
    std::vector<Triangle> triangles(patch.corners.size() / 3);
    for (size_t i = 0; i < triangles.size() * 3; ++i) {
        const auto& [x, y, z] = patch.corners[i];
        triangles[i / 3][i % 3] = to_vec3(cells_of(tile).min) + Vec3{x, y, z};
    }
    return triangles;
}

}  // namespace

void Colliders::request(std::span<const Box> boxes) {
    if (read_) return;
    std::vector<Int3> tiles;
    for (const Box& box : boxes) for_each_in(tiles_of(box), [&](Int3 tile) { tiles.push_back(tile); });
    std::ranges::sort(tiles, {}, [](Int3 tile) { return std::tuple(tile.z, tile.y, tile.x); });
    tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
    read_ = Read{tiles, read_tiles(*store_, tiles), request_patches(tiles)};
}

std::vector<Colliders::Patch> Colliders::request_patches(std::span<const Int3> tiles) const {
    std::vector<Patch> patches;
    if (smooth_ == nullptr || smooth_->extent().empty()) return patches;
    for (const Int3 place : tiles) {
        const uint64_t revision = smooth_->revision(cells_of(place));
        const Tile* tile = find(place);
        if (revision == (tile != nullptr ? tile->revision : 0)) continue;
        patches.push_back(
            {place, revision,
             revision == 0 ? Result<SmoothPatch>(SmoothPatch()) : smooth_->patch(cells_of(place))});
    }
    return patches;
}

Result<std::vector<Box>> Colliders::collect(bool wait) {
    std::vector<Box> changed;
    if (!read_) return changed;
    const auto is_ready = [](const Patch& patch) { return patch.ticket.ready(); };
    if (!wait && !(read_->bits.ready() && std::ranges::all_of(read_->patches, is_ready))) return changed;
    const Read read = *std::exchange(read_, std::nullopt);
    SCREE_TRY(read.bits.wait());
    for (const Patch& patch : read.patches) {
        SCREE_TRY(patch.ticket.wait());
        if (find(patch.tile) != nullptr) changed.push_back(cells_of(patch.tile));
    }
    take_bits(read.tiles, *read.bits.wait(), changed);
    for (const Patch& patch : read.patches) {
        Tile& tile = tiles_.at(patch.tile);
        tile.revision = patch.revision;
        tile.surface = triangles_of(*patch.ticket.wait(), patch.tile);
        tile.under_surface = patch.ticket.wait()->solid;
    }
    return changed;
}

void Colliders::take_bits(std::span<const Int3> tiles, std::span<const TileBits> bits,
                          std::vector<Box>& changed) {
    auto old = std::exchange(tiles_, {});
    for (size_t i = 0; i < tiles.size(); ++i) {
        auto node = old.extract(tiles[i]);
        if (node.empty()) {
            tiles_[tiles[i]].bits = bits[i];
            continue;
        }
        Tile& tile = tiles_.insert(std::move(node)).position->second;
        if (std::memcmp(tile.bits.data(), bits[i].data(), sizeof(TileBits)) == 0) continue;
        changed.push_back(cells_of(tiles[i]));
        if (!same_solids(tile.bits, bits[i])) tile.faces.reset();
        tile.bits = bits[i];
    }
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
    if ((column_at(tile->bits, x, z).solid >> (y + 1) & 1) != 0) return true;
    return !tile->under_surface.empty() && tile->under_surface[x + kTileCells * (y + kTileCells * z)];
}

double Colliders::wet_share(Vec3 bottom, double height) const {
    const double top = bottom.y + height;
    double wet = 0;
    for (Int3 cell = cell_of(bottom); cell.y < top; ++cell.y) {
        const Tile* tile = find(tile_of(cell));
        const auto [x, y, z] = within_tile(cell);
        if (tile == nullptr || (column_at(tile->bits, x, z).liquid >> (y + 1) & 1) == 0) continue;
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
            tile->faces = faces_of(tile->bits);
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
        for (const Triangle& triangle : tile->surface) {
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
