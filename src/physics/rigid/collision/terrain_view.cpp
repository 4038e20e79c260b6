#include "physics/rigid/collision/terrain_view.h"

namespace scree::physics {

bool TerrainView::look_at(const Colliders& colliders, const Box& cells) {
    tiles_ = tiles_of(cells);
    count_ = tiles_.size();
    size_ = to_vec3f(count_ * kTileCells);
    table_.clear();
    hash_ = 0;
    has_solids_ = has_powder_ = has_liquid_ = has_smooth_ = false;
    for_each_in(tiles_, [&](Int3 place) {
        const TerrainTile* tile = colliders.find(place);
        if (tile == nullptr) return;
        table_.push_back(tile);
        // A sum, so that empty tiles may come and go.
        hash_ += tile->hash;
        has_solids_ = has_solids_ || tile->solid_levels != 0;
        has_powder_ = has_powder_ || tile->powder_levels != 0;
        has_liquid_ = has_liquid_ || tile->liquid_levels != 0;
        has_smooth_ = has_smooth_ || tile->samples;
    });
    return table_.size() == tiles_.volume();
}

bool TerrainView::may_touch(Vec3f center, Vec3f half_size) const {
    if (!has_solids_ && !has_powder_ && !has_smooth_) return false;
    const Vec3f last = size_ - splat(0.5F);
    // Smooth terrain at a point is in the tile of the point half a cell above it on each axis.
    const Int3 low = truncated(min(max(center - half_size, Vec3f{}), last));
    const Int3 high = truncated(min(max(center + half_size + splat(0.5F), Vec3f{}), last));
    bool any = false;
    for_each_in({tile_of(low), tile_of(high) + Int3{1, 1, 1}}, [&](Int3 place) {
        const TerrainTile& tile = *table_[place.x + count_.x * (place.y + count_.y * place.z)];
        const int from = std::max(low.y - place.y * kTileCells, 0);
        const int to = std::min(high.y - place.y * kTileCells, kTileCells - 1);
        const uint32_t levels = (8U << to) - (1U << from);
        any = any || tile.samples || ((tile.solid_levels | tile.powder_levels) & levels) != 0;
    });
    return any;
}

std::optional<TerrainView::Surface> TerrainView::smooth_surface(Vec3f point) const {
    // Samples lie at the centers of cells, and a tile has the cubes of samples whose highest corner is in it.
    const Vec3f shifted = point + splat(0.5F);
    const TerrainTile* tile = tile_at(shifted);
    if (tile == nullptr || !tile->samples) return std::nullopt;
    const Int3 highest = within_tile(truncated(shifted));
    const Vec3f share = shifted - to_vec3f(truncated(shifted));
    float density = 0;
    Vec3f gradient;
    for (int corner = 0; corner < 8; ++corner) {
        const Int3 side{corner & 1, corner >> 1 & 1, corner >> 2};
        const auto sample = static_cast<float>(density_in(*tile->samples, highest + side - Int3{1, 1, 1}));
        const Vec3f sign = to_vec3f(side) * 2 - splat(1);
        const Vec3f weight = splat(1) - to_vec3f(side) + times_each(sign, share);
        density += sample * weight.x * weight.y * weight.z;
        gradient +=
            times_each(sign, {weight.y * weight.z, weight.x * weight.z, weight.x * weight.y}) * sample;
    }
    if (density == 0) return std::nullopt;
    const float slope = length(gradient);
    const float distance = (kInsideDensity - 0.5F - density) / std::max(slope, kDensitySlope / 2.0F);
    return Surface{distance, slope > 1 ? gradient * (-1 / slope) : Vec3f{0, 1, 0}};
}

}  // namespace scree::physics
