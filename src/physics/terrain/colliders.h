#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "physics/shapes.h"
#include "physics/terrain/readback.h"

namespace scree::physics {

/// One tile's cells, and what follows from them.
struct TerrainTile {
    /// A solid cell with no axis that has solids on both its sides.
    struct Corner {
        uint8_t x = 0;
        uint8_t y = 0;
        uint8_t z = 0;
        uint8_t links = 0;  ///< Which neighbors are solid: bits 0 to 5 are -x, +x, -y, +y, -z and +z.
    };

    SharedTileBits bits;
    std::shared_ptr<const TileSamples> samples;
    // The bits that are set in any column.
    uint32_t solid_levels = 0;
    uint32_t powder_levels = 0;
    uint32_t liquid_levels = 0;
    uint64_t hash = 0;  ///< Of its place and all but its liquid; 0 if it has nothing else.
    std::vector<Corner> corners;
};

/// The host's copy of the terrain around what moves. A tile's faces are found when they are first wanted, and
/// kept until its solid bits change.
class Colliders {
public:
    /// Forgets all tiles but those of `readback`. Gives a box around the changes in each known tile.
    std::vector<Box> replace(const SharedReadback& readback);
    /// Adds tiles that are not known yet.
    void add(const SharedReadback& readback);
    /// Those that were given since the last replace, and that one.
    [[nodiscard]] const std::vector<SharedReadback>& readbacks() const { return readbacks_; }
    /// Whether a known tile is otherwise in `readback`.
    [[nodiscard]] bool differ_from(const Readback& readback) const;

    [[nodiscard]] bool knows(Int3 tile) const { return tiles_.contains(tile); }
    [[nodiscard]] bool knows(const Box& cells) const;
    [[nodiscard]] std::vector<Int3> unknown_among(std::span<const Int3> tiles) const;
    /// Null if it is not known.
    [[nodiscard]] const TerrainTile* find(Int3 tile) const { return find_entry(tile); }
    /// Whether it is a solid or in smooth terrain. What is not known is solid.
    [[nodiscard]] bool is_solid(Int3 cell) const;
    /// Whether any cell from `bottom` up to the height `end` is.
    [[nodiscard]] bool has_solid(Int3 bottom, int end) const;
    /// Whether it is that, or settled powder.
    [[nodiscard]] bool is_firm(Int3 cell) const;
    [[nodiscard]] bool is_liquid(Int3 cell) const;
    /// Whether any known tile that `cells` touches has liquid.
    [[nodiscard]] bool has_liquid(const Box& cells) const;
    /// The velocity of the liquid around a point, in cells a second.
    [[nodiscard]] Vec3 current_at(Vec3 point) const;
    /// How much of an upright line is in liquid, from 0 to 1.
    [[nodiscard]] double wet_share(Vec3 bottom, double height) const;
    /// The height of the liquid around something that reaches from `low` to `high`: the median of the columns
    /// at the x and z of `places`, without those where a bank hides the answer. None if most are dry.
    [[nodiscard]] std::optional<double> liquid_level(std::span<const Vec3> places, double low,
                                                     double high) const;
    /// Finds the faces that the next two calls need for `extent`. Several threads may then make those at
    /// once.
    void prepare(const Aabb& extent) const;
    /// Visits those of solids and smooth terrain that touch `extent`, and perhaps a few more, in an order
    /// that follows from the cells alone.
    void for_each_triangle(const Aabb& extent, const std::function<void(const Triangle&)>& visit) const;
    /// The same for settled powder, as if there were none in the cells that `is_ignored`.
    void for_each_powder_triangle(const Aabb& extent, const std::function<bool(Int3)>& is_ignored,
                                  const std::function<void(const Triangle&)>& visit) const;
    /// How far a ray with a unit direction goes, up to `limit`.
    [[nodiscard]] double clearance(Vec3 origin, Vec3 direction, double limit) const;

    /// How often a tile's faces have been found.
    [[nodiscard]] uint64_t builds() const { return builds_; }

private:
    struct Tile : TerrainTile {
        uint64_t generation = 0;  ///< Of the last replace that had it.
        mutable std::optional<std::vector<Face>> powder_faces;
        mutable std::optional<std::vector<Face>> faces;
        mutable std::optional<std::vector<Triangle>> surface;  ///< Of the smooth terrain.
    };

    [[nodiscard]] const Tile* find_entry(Int3 tile) const;
    void find_faces(const Tile& tile, Int3 place) const;

    std::vector<SharedReadback> readbacks_;
    std::unordered_map<Int3, Tile, TileHash> tiles_;
    uint64_t generation_ = 0;
    bool has_liquid_ = false;  ///< In any tile.
    mutable uint64_t builds_ = 0;
};

}  // namespace scree::physics
