// Module: core
// Descriptions of changes to a world. They are plain data, so scenes and saves can hold them.
#pragma once

#include <scree/cell.h>
#include <scree/geometry.h>
#include <scree/model.h>

#include <scree/land.h>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <variant>

namespace scree {

using Shape = std::variant<Box, Sphere>;

enum class EditMode : uint8_t {
    kPlace,  ///< Cells become `material`, in `color`.
    kErase,  ///< Cells become air.
    kPaint,  ///< Cells other than air take `color` and keep their material.
};

/// Changes the cells of a shape. What lies outside the world is ignored.
struct Edit {
    Shape shape;
    EditMode mode = EditMode::kPlace;
    MaterialId material = kStone;
    std::optional<Rgb> color;                 ///< None is the material's own.
    MaterialSet filter = MaterialSet::all();  ///< Only cells of these materials change.
    std::optional<GrassKind> grass;           ///< What grows on the cells, if it places kGrass.
    /// Takes the place of `color`, and also gives the surface: for glass, metal, or an entry of a palette.
    std::optional<Look> look;
};

/// Copies a model's cells into a world. Its air overwrites nothing.
struct Stamp {
    std::shared_ptr<const Model> model;
    Int3 at;                ///< Where the low corner of the model's box lands, after turning.
    int quarter_turns = 0;  ///< About y, counterclockwise from above: one turn takes +x to -z.
    MaterialSet filter = MaterialSet::all();
};

/// Ground of fractal gradient noise, seeded by the world: grass on top, soil under it, stone below.
struct NoiseTerrain {
    double height = 40;       ///< The mean level of the ground.
    double amplitude = 24;    ///< The ground stays within this many cells of `height`.
    double wavelength = 128;  ///< Of the first octave, in cells; from 2 to 65,536.
    int octaves = 5;          ///< From 1 to 12.
    double caves = 0;         ///< From 0, none, to 1, riddled.
    /// If above 0, the ground sinks with distance from `island_center`, and is at y = 0 from here on.
    double island_radius = 0;
    Int3 island_center;            ///< Its y is ignored.
    std::optional<int32_t> shore;  ///< Ground below this level is topped with sand, not grass.
    MaterialSet filter = MaterialSet::all();
    double trees = 0;  ///< From 0, none, to 1, one in every 16 x 16 cells: palms by the shore, pines up high.
};

/// The benchmark worlds, which fill edge × edge/2 × edge cells from the origin and ignore the seed.
struct BenchmarkTerrain {
    bool storm = false;   ///< Fills the air over the hills with sand, water and lava.
    int32_t edge = 1024;  ///< A power of two from 16 to 1,024.
    MaterialSet filter = MaterialSet::all();
};

/// Blows a ragged crater, fills it with fire, smoke and loose debris, and lights what burns around it. The
/// outcome follows from the world's seed and cells alone.
struct Explosion {
    Vec3 center;
    double radius = 12;  ///< Nothing changes farther away; the crater takes about three quarters of it.
    MaterialSet filter = MaterialSet::all();  ///< Cells of other materials withstand it.
};

/// Where World::edit_at puts its shape.
struct Aim {
    Ray ray;
    MaterialSet hits = MaterialSet::all();  ///< The ray passes through other materials.
    int32_t offset = 0;                     ///< Moves the shape this many cells out along the hit's normal.
};

/// Anything that a scene can add to a world.
using Addition = std::variant<Edit, Stamp, NoiseTerrain, BenchmarkTerrain, Explosion, Valley>;

/// Identifies an emitter within an engine. Ids are never reused, and 0 means no emitter.
using EmitterId = uint64_t;

/// Applies `what` just before each tick t with start <= t < stop and t - start a multiple of `every`.
/// Ticks count from 0.
struct Emitter {
    Addition what;
    uint64_t every = 1;  ///< 0 fires once, at `start`.
    uint64_t start = 0;
    uint64_t stop = std::numeric_limits<uint64_t>::max();
    EmitterId id = 0;  ///< Set by the engine.

    /// Refills the air in `shape` with `material`.
    [[nodiscard]] static Emitter spring(const Shape& shape, MaterialId material, uint64_t every = 4) {
        return {Edit{.shape = shape, .material = material, .filter = {kAir}}, every};
    }
    /// Removes the cells of `materials` inside `shape`.
    [[nodiscard]] static Emitter drain(const Shape& shape, const MaterialSet& materials, uint64_t every = 1) {
        return {Edit{.shape = shape, .mode = EditMode::kErase, .filter = materials}, every};
    }
};

}  // namespace scree
