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

/// The host's copy of the terrain around what moves. A tile's faces are found when they are first wanted, and
/// kept until its solid bits change.
class Colliders {
public:
    /// Forgets all tiles but those of `readback`. Gives the cells of the known tiles that have changed.
    std::vector<Box> replace(const SharedReadback& readback);
    /// Adds tiles that are not known yet.
    void add(const SharedReadback& readback);
    /// Those that were given since the last replace, and that one.
    [[nodiscard]] const std::vector<SharedReadback>& readbacks() const { return readbacks_; }
    /// Whether a known tile is otherwise in `readback`.
    [[nodiscard]] bool differ_from(const Readback& readback) const;

    [[nodiscard]] bool knows(Int3 tile) const { return tiles_.contains(tile); }
    [[nodiscard]] bool knows(const Box& cells) const;
    /// What is not known is solid.
    [[nodiscard]] bool is_solid(Int3 cell) const;
    /// How much of an upright line is in liquid, from 0 to 1.
    [[nodiscard]] double wet_share(Vec3 bottom, double height) const;
    /// Visits those that touch `extent`, and perhaps a few more, in an order that follows from the cells
    /// alone.
    void for_each_triangle(const Aabb& extent, const std::function<void(const Triangle&)>& visit) const;
    /// How far a ray with a unit direction goes, up to `limit`.
    [[nodiscard]] double clearance(Vec3 origin, Vec3 direction, double limit) const;

    /// How often a tile's faces have been found.
    [[nodiscard]] uint64_t builds() const { return builds_; }

private:
    struct Tile {
        const TileBits* bits = nullptr;  ///< In one of `readbacks_`.
        std::shared_ptr<const TileSamples> samples;
        mutable std::optional<std::vector<Face>> faces;
        mutable std::optional<std::vector<Triangle>> surface;  ///< Of the smooth terrain.
    };

    [[nodiscard]] const Tile* find(Int3 tile) const;

    std::vector<SharedReadback> readbacks_;
    std::unordered_map<Int3, Tile, TileHash> tiles_;
    mutable uint64_t builds_ = 0;
};

}  // namespace scree::physics
