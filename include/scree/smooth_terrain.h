// Module: smooth
#pragma once

#include <scree/mesh.h>
#include <scree/smooth_material.h>
#include <scree/world.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace scree {

class SmoothStore;

inline constexpr double kMaxSoftenRadius = 64;

struct SmoothHit {
    Vec3 point;
    Vec3 normal;
    double distance = 0;  ///< In cells, from the ray's origin.
    MaterialId material = kAir;
};

/// What a collider needs of a box of smooth terrain.
struct SmoothPatch {
    /// Three for each triangle, counterclockwise seen from outside, counted from the box's low corner. Boxes
    /// that do not overlap share no triangle. The triangles lie within the box moved down half a cell on each
    /// axis.
    std::vector<Float3> corners;
    /// For each cell, whether its center is inside the terrain: x runs fastest, then y, then z.
    std::vector<bool> solid;
};

/// Ground without steps: a density field with a sample at the center of each of a world's cells, and its
/// marching-cubes mesh. Both stay on the GPU, and take no memory until something is added.
///
/// Changes go through the world's queue, in order with its edits and ticks, and give the same samples on
/// every device. Those up to about 80 cells across do not wait for the GPU; if one then does not fit the
/// memory budget, it changes nothing, and Engine::take_warnings says so. Larger ones wait. An engine's world
/// has its own smooth terrain, and must be given no other.
class SmoothTerrain {
public:
    /// An empty terrain with the world's bounds, seed and materials.
    explicit SmoothTerrain(const World& world);

    SmoothTerrain(SmoothTerrain&&) noexcept = default;
    SmoothTerrain& operator=(SmoothTerrain&&) noexcept = default;
    SmoothTerrain(const SmoothTerrain&) = delete;
    SmoothTerrain& operator=(const SmoothTerrain&) = delete;
    ~SmoothTerrain() = default;

    /// A material that is not defined can be dug, and has a pattern. `hard` applies to what is built from now
    /// on.
    Result<> define(const SmoothMaterial& material);
    [[nodiscard]] const std::vector<SmoothMaterial>& materials() const;

    /// Builds, digs or paints a shape, rounds off a model, or adds noise terrain without its trees. Colors
    /// keep five bits a channel.
    Result<> add(const Addition& addition);
    Result<> dig(const Shape& shape) { return add(Edit{.shape = shape, .mode = EditMode::kErase}); }
    /// Fills the air in `shape`.
    Result<> build(const Shape& shape, MaterialId material) {
        return add(Edit{.shape = shape, .material = material, .filter = {kAir}});
    }
    /// Wears down bumps and fills hollows, most at the center. `strength` is from 0 to 1.
    Result<> soften(const Sphere& sphere, double strength = 1);

    /// A box around all that has been added. Empty if nothing has.
    [[nodiscard]] Box extent() const;
    /// A number that grows whenever a patch may have changed, and is 0 until then.
    [[nodiscard]] uint64_t revision() const;

    /// The first triangle that faces the ray.
    [[nodiscard]] Ticket<std::optional<SmoothHit>> cast(const Ray& ray) const;
    /// The triangles that are drawn in a box of at most 256³ cells.
    [[nodiscard]] Ticket<SmoothPatch> patch(const Box& box) const;
    /// `mesh` with all the triangles added, as closed shells with normals. If `colors`, each has the mean
    /// color of its texture. Waits for the GPU.
    [[nodiscard]] Result<Mesh> mesh(Mesh mesh = {}, bool colors = true) const;

private:
    friend struct Access;
    std::shared_ptr<SmoothStore> store_;
};

}  // namespace scree
