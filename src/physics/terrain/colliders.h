#pragma once

#include <scree/smooth_terrain.h>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/hash.h"
#include "physics/shapes.h"
#include "physics/terrain/tile_bits.h"

namespace scree::physics {

/// The host's copy of the terrain around what moves. A tile's faces are found when they are first wanted, and
/// kept until its solid bits change.
class Colliders {
public:
    explicit Colliders(std::shared_ptr<WorldStore> store) : store_(std::move(store)) {}

    /// `smooth` must outlive this.
    void set_smooth(const SmoothTerrain* smooth) { smooth_ = smooth; }

    /// Queues a read of the tiles that `boxes` touch, unless one is under way. Never waits.
    void request(std::span<const Box> boxes);
    /// Takes in that read if it has finished, or once it has, and forgets all other tiles. Gives the cells of
    /// the known tiles that changed.
    Result<std::vector<Box>> collect(bool wait);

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
        TileBits bits{};
        mutable std::optional<std::vector<Face>> faces;
        uint64_t revision = 0;  ///< Of the smooth terrain, for the two below.
        std::vector<Triangle> surface;
        std::vector<bool> under_surface;
    };
    struct Hash {
        size_t operator()(Int3 tile) const { return hash_cell(tile, 0); }
    };
    struct Patch {
        Int3 tile;
        uint64_t revision = 0;
        Ticket<SmoothPatch> ticket;
    };
    struct Read {
        std::vector<Int3> tiles;
        Ticket<std::vector<TileBits>> bits;
        std::vector<Patch> patches;
    };

    [[nodiscard]] const Tile* find(Int3 tile) const;
    [[nodiscard]] std::vector<Patch> request_patches(std::span<const Int3> tiles) const;
    void take_bits(std::span<const Int3> tiles, std::span<const TileBits> bits, std::vector<Box>& changed);

    std::shared_ptr<WorldStore> store_;
    const SmoothTerrain* smooth_ = nullptr;
    std::unordered_map<Int3, Tile, Hash> tiles_;
    std::optional<Read> read_;
    mutable uint64_t builds_ = 0;
};

}  // namespace scree::physics
