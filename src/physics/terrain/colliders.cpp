#include "physics/terrain/colliders.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <tuple>
#include <utility>

#include "core/work_sharing.h"
#include "mesh/marching_cubes/cases.h"

namespace scree::physics {
namespace {

bool same_solids(const TileBits& a, const TileBits& b) {
    return std::ranges::equal(a, b, {}, solids_in, solids_in);
}

bool same_bits(const SharedTileBits& a, const SharedTileBits& b) {
    return a == b || std::memcmp(a->data(), b->data(), sizeof(TileBits)) == 0;
}
bool same_samples(const std::shared_ptr<const TileSamples>& a, const std::shared_ptr<const TileSamples>& b) {
    return a == b || (a && b && *a == *b);
}

Box changed_cells(Int3 place, const TileBits& before, const TileBits& after) {
    Box changed;
    for (int i = 0; i < kTileColumns; ++i) {
        uint32_t bits = (before[i].firm ^ after[i].firm) | (before[i].loose ^ after[i].loose);
        // A change of a block's current counts as one of the column's cells in it.
        if (bits > kTileCellBits) bits = (bits & kTileCellBits) | 15U << (1 + 4 * ((i % kTileSpan + 3) & 3));
        if (bits == 0) continue;
        const Int3 foot = cells_of(place).min + Int3{i % kTileSpan - 1, -1, i / kTileSpan - 1};
        changed = unite(changed, {foot + Int3{0, std::countr_zero(bits), 0},
                                  foot + Int3{1, 32 - std::countl_zero(bits), 1}});
    }
    return changed;
}

std::vector<TerrainTile::Corner> corners_of(const TileMask& solids) {
    std::vector<TerrainTile::Corner> corners;
    for_each_in({{}, {kTileCells, 1, kTileCells}}, [&](Int3 at) {
        const uint32_t own = column_at(solids, at.x, at.z);
        const std::array<uint32_t, 6> sides{
            column_at(solids, at.x - 1, at.z), column_at(solids, at.x + 1, at.z), own << 1, own >> 1,
            column_at(solids, at.x, at.z - 1), column_at(solids, at.x, at.z + 1)};
        const uint32_t through = (sides[0] & sides[1]) | (sides[2] & sides[3]) | (sides[4] & sides[5]);
        for (uint32_t left = own & ~through & 0xffffU << 1; left != 0; left &= left - 1) {
            const int bit = std::countr_zero(left);
            uint32_t links = 0;
            for (size_t side = 0; side < sides.size(); ++side) links |= (sides[side] >> bit & 1) << side;
            corners.push_back({static_cast<uint8_t>(at.x), static_cast<uint8_t>(bit - 1),
                               static_cast<uint8_t>(at.z), static_cast<uint8_t>(links)});
        }
    });
    return corners;
}

TerrainTile summarized(Int3 place, const SharedTileBits& bits,
                       const std::shared_ptr<const TileSamples>& samples) {
    TerrainTile tile{bits, samples};
    if (bits == empty_tile_bits() && !samples) return tile;
    uint64_t hash = hash_cell(place, 0);
    for (const TileColumn& column : *bits) {
        tile.solid_levels |= solids_in(column);
        tile.powder_levels |= powder_in(column);
        tile.liquid_levels |= liquid_in(column);
        hash = mix64(hash ^ column.firm ^ uint64_t{powder_in(column)} << 32);
    }
    for (size_t i = 0; samples && i < samples->size(); i += sizeof(uint32_t)) {
        uint32_t word = 0;
        std::memcpy(&word, &(*samples)[i], sizeof(word));
        hash = mix64(hash ^ word);
    }
    if (samples || (tile.solid_levels | tile.powder_levels) != 0) tile.hash = hash;
    if (tile.solid_levels != 0) tile.corners = corners_of(mask_of(*bits, solids_in));
    return tile;
}

void visit_faces(std::span<const Face> faces, Int3 place, const Aabb& extent,
                 const std::function<void(const Triangle&)>& visit) {
    const Vec3 corner = to_vec3(cells_of(place).min);
    const Int3 low = -cell_of(corner - extent.low);
    const Int3 high = cell_of(extent.high - corner);
    for (const Face& face : faces) {
        if (face.high[0] < low.x || face.low[0] > high.x || face.high[2] < low.z || face.low[2] > high.z ||
            face.high[1] < low.y || face.low[1] > high.y)
            continue;
        for (const Triangle& triangle : face.triangles(place)) visit(triangle);
    }
}

/// What one column says of a liquid's level.
struct LiquidColumn {
    int level = 0;  ///< As if its liquid had all come down. If it is dry, the top of its ground.
    bool wet = false;
};

LiquidColumn read_liquid_column(const Colliders& colliders, Int3 cell, int end) {
    LiquidColumn found{cell.y};
    int firm_cells = 0;
    const TerrainTile* tile = colliders.find(tile_of(cell));
    for (; cell.y < end; ++cell.y) {
        const auto [x, y, z] = within_tile(cell);
        if (y == 0) tile = colliders.find(tile_of(cell));
        const TileColumn column = tile != nullptr ? column_at(*tile->bits, x, z) : TileColumn{~0U, 0};
        if ((liquid_in(column) >> (y + 1) & 1) != 0) {
            found = {found.level + 1 + std::exchange(firm_cells, 0), true};
        } else if ((column.firm >> (y + 1) & 1) != 0) {
            ++(found.level == cell.y && !found.wet ? found.level : firm_cells);
        }
    }
    return found;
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
    readbacks_ = {readback};
    ++generation_;
    // Most tiles are known and the same, and finding that out is most of the work.
    std::vector<uint8_t> same(readback->tiles.size());
    for_each_chunk(same.size(), kTilesPerChunk, sharing_threads(), [&](size_t, size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) {
            const auto found = tiles_.find(readback->tiles[i]);
            if (found == tiles_.end()) continue;
            Tile& tile = found->second;
            if (!same_bits(tile.bits, readback->bits[i]) || !same_samples(tile.samples, readback->samples[i]))
                continue;
            tile.generation = generation_;
            tile.samples = readback->samples[i];
            same[i] = 1;
        }
    });
    std::vector<Box> changed;
    for (size_t i = 0; i < readback->tiles.size(); ++i) {
        if (same[i] != 0) continue;
        const Int3 place = readback->tiles[i];
        const SharedTileBits& bits = readback->bits[i];
        Tile& tile = tiles_[place];
        tile.generation = generation_;
        if (tile.bits) {
            const bool same_smooth = same_samples(tile.samples, readback->samples[i]);
            changed.push_back(same_smooth ? changed_cells(place, *tile.bits, *bits) : cells_of(place));
            if (!same_solids(*tile.bits, *bits)) tile.faces.reset();
            if (!same_smooth) tile.surface.reset();
            tile.powder_faces.reset();
        }
        static_cast<TerrainTile&>(tile) = summarized(place, bits, readback->samples[i]);
    }
    has_liquid_ = false;
    std::erase_if(tiles_, [&](const auto& entry) {
        has_liquid_ = has_liquid_ || entry.second.liquid_levels != 0;
        return entry.second.generation != generation_;
    });
    return changed;
}

void Colliders::add(const SharedReadback& readback) {
    readbacks_.push_back(readback);
    for (size_t i = 0; i < readback->tiles.size(); ++i) {
        const Int3 place = readback->tiles[i];
        if (knows(place)) continue;
        const Tile& tile = tiles_[place] = Tile{summarized(place, readback->bits[i], readback->samples[i])};
        has_liquid_ = has_liquid_ || tile.liquid_levels != 0;
    }
}

bool Colliders::differ_from(const Readback& readback) const {
    for (size_t i = 0; i < readback.tiles.size(); ++i) {
        const Tile* tile = find_entry(readback.tiles[i]);
        if (tile != nullptr &&
            !(same_bits(tile->bits, readback.bits[i]) && same_samples(tile->samples, readback.samples[i])))
            return true;
    }
    return false;
}

const Colliders::Tile* Colliders::find_entry(Int3 tile) const {
    const auto found = tiles_.find(tile);
    return found == tiles_.end() ? nullptr : &found->second;
}

bool Colliders::knows(const Box& cells) const {
    bool known = true;
    for_each_in(tiles_of(cells), [&](Int3 tile) { known = known && tiles_.contains(tile); });
    return known;
}

std::vector<Int3> Colliders::unknown_among(std::span<const Int3> tiles) const {
    std::vector<uint8_t> known(tiles.size());
    for_each_chunk(tiles.size(), kTilesPerChunk, sharing_threads(), [&](size_t, size_t first, size_t end) {
        for (size_t i = first; i < end; ++i) known[i] = knows(tiles[i]) ? 1 : 0;
    });
    std::vector<Int3> unknown;
    for (size_t i = 0; i < tiles.size(); ++i) {
        if (known[i] == 0) unknown.push_back(tiles[i]);
    }
    return unknown;
}

bool Colliders::is_solid(Int3 cell) const { return has_solid(cell, cell.y + 1); }

bool Colliders::has_solid(Int3 bottom, int end) const {
    const Tile* tile = nullptr;
    for (Int3 cell = bottom; cell.y < end; ++cell.y) {
        const auto [x, y, z] = within_tile(cell);
        if (y == 0 || tile == nullptr) tile = find_entry(tile_of(cell));
        if (tile == nullptr || (solids_in(column_at(*tile->bits, x, z)) >> (y + 1) & 1) != 0 ||
            (tile->samples && density_in(*tile->samples, {x, y, z}) >= static_cast<int>(kInsideDensity)))
            return true;
    }
    return false;
}

bool Colliders::is_firm(Int3 cell) const {
    const auto [x, y, z] = within_tile(cell);
    return is_solid(cell) || (column_at(*find(tile_of(cell))->bits, x, z).firm >> (y + 1) & 1) != 0;
}

bool Colliders::is_liquid(Int3 cell) const {
    const Tile* tile = find_entry(tile_of(cell));
    const auto [x, y, z] = within_tile(cell);
    return tile != nullptr && (liquid_in(column_at(*tile->bits, x, z)) >> (y + 1) & 1) != 0;
}

bool Colliders::has_liquid(const Box& cells) const {
    bool found = false;
    for_each_in(has_liquid_ ? tiles_of(cells) : Box{}, [&](Int3 place) {
        const Tile* tile = find_entry(place);
        found = found || (tile != nullptr && tile->liquid_levels != 0);
    });
    return found;
}

std::optional<double> Colliders::liquid_level(std::span<const Vec3> places, double low, double high) const {
    if (!has_liquid_) return std::nullopt;
    std::vector<LiquidColumn> columns;
    int highest = std::numeric_limits<int>::min();
    for (const Vec3 place : places) {
        const LiquidColumn& column = columns.emplace_back(
            read_liquid_column(*this, cell_of({place.x, low, place.z}), cell_of({0, high, 0}).y + 1));
        if (column.wet) highest = std::max(highest, column.level);
    }
    std::erase_if(columns,
                  [&](const LiquidColumn& column) { return !column.wet && column.level >= highest; });
    if (columns.empty()) return std::nullopt;
    std::ranges::sort(columns, {},
                      [](const LiquidColumn& column) { return std::pair(column.wet, column.level); });
    const LiquidColumn& median = columns[columns.size() / 2];
    return median.wet ? std::optional<double>(median.level) : std::nullopt;
}

Vec3 Colliders::current_at(Vec3 point) const {
    const Int3 cell = cell_of(point);
    const Tile* tile = find_entry(tile_of(cell));
    return tile != nullptr ? current_in(*tile->bits, within_tile(cell)).velocity : Vec3{};
}

double Colliders::wet_share(Vec3 bottom, double height) const {
    const double top = bottom.y + height;
    double wet = 0;
    for (Int3 cell = cell_of(bottom); has_liquid_ && cell.y < top; ++cell.y) {
        if (is_liquid(cell)) wet += std::min(cell.y + 1.0, top) - std::max<double>(cell.y, bottom.y);
    }
    return wet / height;
}

void Colliders::find_faces(const Tile& tile, Int3 place) const {
    if (!tile.faces) {
        tile.faces = faces_of(mask_of(*tile.bits, solids_in));
        ++builds_;
    }
    if (tile.samples && !tile.surface) tile.surface = surface_of(*tile.samples, place);
}

void Colliders::prepare(const Aabb& extent) const {
    for_each_in(tiles_of(extent.grown(1).cells()), [&](Int3 place) {
        const Tile* tile = find_entry(place);
        if (tile == nullptr) return;
        find_faces(*tile, place);
        if (tile->powder_levels != 0 && !tile->powder_faces)
            tile->powder_faces = faces_of(mask_of(*tile->bits, powder_in));
    });
}

void Colliders::for_each_triangle(const Aabb& extent,
                                  const std::function<void(const Triangle&)>& visit) const {
    for_each_in(tiles_of(extent.grown(1).cells()), [&](Int3 place) {
        const Tile* tile = find_entry(place);
        if (tile == nullptr) return;
        find_faces(*tile, place);
        visit_faces(tile->faces.value(), place, extent, visit);
        if (!tile->surface) return;
        for (const Triangle& triangle : *tile->surface) {
            if (extent.touches(Aabb::of(triangle))) visit(triangle);
        }
    });
}

void Colliders::for_each_powder_triangle(const Aabb& extent, const std::function<bool(Int3)>& is_ignored,
                                         const std::function<void(const Triangle&)>& visit) const {
    const Box cells = extent.grown(1).cells();
    for_each_in(tiles_of(cells), [&](Int3 place) {
        const Tile* tile = find_entry(place);
        if (tile == nullptr || tile->powder_levels == 0) return;
        const Box own = cells_of(place);
        TileMask mask = mask_of(*tile->bits, powder_in);
        bool whole = true;
        const Box asked =
            is_ignored ? intersect(cells, {own.min - Int3{1, 1, 1}, own.max + Int3{1, 1, 1}}) : Box{};
        for_each_in(asked, [&](Int3 cell) {
            const Int3 at = cell - own.min;
            uint32_t& column = column_at(mask, at.x, at.z);
            if ((column >> (at.y + 1) & 1) == 0 || !is_ignored(cell)) return;
            column &= ~(1U << (at.y + 1));
            whole = false;
        });
        if (whole && !tile->powder_faces) tile->powder_faces = faces_of(mask);
        visit_faces(whole ? *tile->powder_faces : faces_of(mask), place, extent, visit);
    });
}

double Colliders::clearance(Vec3 origin, Vec3 direction, double limit) const {
    // In short pieces, a slanted ray's extent holds few triangles that it misses.
    constexpr double kPiece = 6;
    for (int piece = 0; piece * kPiece < limit; ++piece) {
        const Vec3 from = origin + direction * (piece * kPiece);
        const Aabb extent = Aabb{from, from}.swept(direction * std::min(kPiece, limit - piece * kPiece));
        if (!knows(extent.grown(1).cells())) return piece * kPiece;
        const auto stop_at = [&](const Triangle& triangle) {
            limit = std::min(limit, meet(triangle, origin, direction).value_or(limit));
        };
        for_each_triangle(extent, stop_at);
        for_each_powder_triangle(extent, nullptr, stop_at);
    }
    return limit;
}

}  // namespace scree::physics
