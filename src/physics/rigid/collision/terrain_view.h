#pragma once

#include <optional>
#include <vector>

#include "physics/rigid/float_math.h"
#include "physics/terrain/colliders.h"

namespace scree::physics {

/// The tiles around one body, without a look-up for each. Points count from origin(), and beyond the view
/// there is nothing. It is valid until the colliders change.
class TerrainView {
public:
    /// The nearest point of smooth terrain.
    struct Surface {
        float distance = 0;  ///< Below 0 inside.
        Vec3f normal;
    };

    /// Looks at the tiles that `cells` touches. False, and then no other call is allowed, if one is not
    /// known.
    bool look_at(const Colliders& colliders, const Box& cells);

    [[nodiscard]] Int3 origin() const { return tiles_.min * kTileCells; }
    /// Changes when its solids, powder or smooth terrain do.
    [[nodiscard]] uint64_t hash() const { return hash_; }
    [[nodiscard]] bool has_solids() const { return has_solids_; }
    [[nodiscard]] bool has_powder() const { return has_powder_; }
    [[nodiscard]] bool has_liquid() const { return has_liquid_; }
    [[nodiscard]] bool has_smooth() const { return has_smooth_; }

    /// False if no probe in the box can touch solids, powder or smooth terrain.
    [[nodiscard]] bool may_touch(Vec3f center, Vec3f half_size) const;
    /// The 27 cells around a point, as BitGrid::around gives them.
    [[nodiscard]] uint32_t solids_around(Vec3f point) const {
        return around(point, &TerrainTile::solid_levels, solids_in);
    }
    [[nodiscard]] uint32_t powder_around(Vec3f point) const {
        return around(point, &TerrainTile::powder_levels, powder_in);
    }
    /// None if it is more than about two cells away.
    [[nodiscard]] std::optional<Surface> smooth_surface(Vec3f point) const;
    /// Whether a point is in a solid cell or in smooth terrain.
    [[nodiscard]] bool is_solid(Vec3f point) const {
        if (column_bit(point, solids_in) != 0) return true;
        return has_smooth_ && smooth_surface(point).value_or(Surface{}).distance < 0;
    }
    [[nodiscard]] bool is_powder(Vec3f point) const { return column_bit(point, powder_in) != 0; }
    [[nodiscard]] bool is_liquid(Vec3f point) const { return column_bit(point, liquid_in) != 0; }
    [[nodiscard]] Current current_at(Vec3f point) const {
        const TerrainTile* tile = tile_at(point);
        return tile != nullptr ? current_in(*tile->bits, within_tile(truncated(point))) : Current{};
    }

    /// Calls `visit(Vec3f corner, const TerrainTile&)` for each tile.
    template <class Visit>
    void for_each_tile(Visit visit) const {
        size_t index = 0;
        for_each_in({{}, count_}, [&](Int3 tile) { visit(to_vec3f(tile * kTileCells), *table_[index++]); });
    }

private:
    [[nodiscard]] const TerrainTile* tile_at(Vec3f point) const {
        const Vec3f room = size_ - point;
        if (point.x >= 0 && point.y >= 0 && point.z >= 0 && room.x > 0 && room.y > 0 && room.z > 0) {
            const Int3 tile = tile_of(truncated(point));
            return table_[tile.x + count_.x * (tile.y + count_.y * tile.z)];
        }
        return nullptr;
    }
    template <class Select>
    [[nodiscard]] uint32_t column_bit(Vec3f point, Select select) const {
        const TerrainTile* tile = tile_at(point);
        if (tile == nullptr) return 0;
        const auto [x, y, z] = within_tile(truncated(point));
        return select(column_at(*tile->bits, x, z)) >> (y + 1) & 1;
    }
    template <class Select>
    [[nodiscard]] uint32_t around(Vec3f point, uint32_t TerrainTile::* levels, Select select) const {
        const TerrainTile* tile = tile_at(point);
        if (tile == nullptr) return 0;
        const auto [x, y, z] = within_tile(truncated(point));
        if ((tile->*levels >> y & 7) == 0) return 0;
        uint32_t bits = 0;
#pragma GCC unroll 9
        for (int i = 0; i < 9; ++i) {
            const uint32_t three = select(column_at(*tile->bits, x + i % 3 - 1, z + i / 3 - 1)) >> y;
            bits |= ((three & 1) | (three & 2) << 2 | (three & 4) << 4) << (i % 3 + i / 3 * 9);
        }
        return bits;
    }

    Box tiles_;
    Int3 count_;
    Vec3f size_;
    std::vector<const TerrainTile*> table_;
    uint64_t hash_ = 0;
    bool has_solids_ = false;
    bool has_powder_ = false;
    bool has_liquid_ = false;
    bool has_smooth_ = false;
};

}  // namespace scree::physics
