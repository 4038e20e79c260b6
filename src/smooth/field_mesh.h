#pragma once

#include <scree/smooth_terrain.h>

#include "smooth/arena.h"
#include "smooth/field.h"
#include "smooth/field_mesh_args.h"

namespace scree {

/// The spans of a box of bricks, in host memory.
struct GatheredMesh {
    /// A vertex, as field_mesh_args.h lays it out.
    struct Vertex {
        uint32_t place = 0;
        uint32_t look = 0;

        /// In 255ths of its cube.
        [[nodiscard]] Int3 point() const;
        [[nodiscard]] Cell value() const;
        [[nodiscard]] Float3 normal() const;
    };
    using Triangle = std::array<Vertex, 3>;

    Box bricks;
    gpu::Buffer buffer;  ///< A GatheredBrick for each, and then the words.
    uint32_t room = 0;   ///< The capacity for spans, in words.

    /// The number of words that all spans need.
    [[nodiscard]] uint32_t words() const;
    /// In the same order whenever the field is the same.
    void for_each_triangle(const std::function<void(Int3 cube, const Triangle&)>& visit) const;
    [[nodiscard]] bool is_solid(Int3 cell) const;
};

/// A field with its mesh. Boxes are in the world's coordinates.
class FieldMesh {
public:
    [[nodiscard]] static Result<FieldMesh> create(WorldStore& world);

    [[nodiscard]] Field& field() { return field_; }
    /// The cubes whose triangles or normals depend on the samples of `cells`.
    [[nodiscard]] Box cubes_around(const Box& cells) const;
    /// Makes sure that a small remesh will not fail.
    Result<> reserve(const Box& cubes);
    Result<> remesh(const Box& cubes);
    /// Starts to copy the spans of `into.bricks`, into a new buffer with a capacity of `into.room` words.
    Result<gpu::Serial> gather(GatheredMesh& into) const;

    /// For commands that are recorded now. No sample outside `extent` may be inside.
    [[nodiscard]] FieldMeshRef ref(const Box& extent) const;

private:
    FieldMesh(const std::shared_ptr<gpu::Context>& context, Field field);

    std::shared_ptr<gpu::Context> context_;
    Field field_;
    gpu::Buffer spans_;
    gpu::Buffer nodes_;
    gpu::Buffer cases_;
    gpu::Buffer count_;
    Arena heap_;
};

}  // namespace scree
