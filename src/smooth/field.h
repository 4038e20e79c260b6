#pragma once

#include <scree/model.h>
#include <scree/ticket.h>

#include <array>
#include <cstring>
#include <functional>
#include <optional>

#include "smooth/field_args.h"
#include "voxel/store.h"

namespace scree {

/// Each layer's samples in host memory.
using FieldLayers = std::array<CellGrid, 2>;

/// Calls `visit` with boxes of at most `edge` on a side that together make up `box`, until one fails.
Result<> for_each_piece(const Box& box, int32_t edge, const std::function<Result<>(const Box&)>& visit);

constexpr Box widened(const Box& box, int32_t by) {
    return {box.min - Int3{by, by, by}, box.max + Int3{by, by, by}};
}

/// The samples of smooth terrain: the side channels of a world; see field_args.h. Boxes are in the world's
/// coordinates.
///
/// Changes go through the world's queue. A change that fits one piece (kFieldPiece bricks on a side) returns
/// at once, and a later failure becomes a warning. Larger ones wait.
class Field {
public:
    /// Gives the one value of a brick's samples, or else fills them in. Many threads call it.
    using BrickMaker = std::function<std::optional<Cell>(Int3 brick, Brick& samples)>;

    /// What the steps that have been recorded have done to the samples.
    struct Changes {
        uint64_t revision = 0;
        std::vector<Box> unmeshed;
        void note(const Box& cells);
    };

    /// `world` must outlive the field.
    [[nodiscard]] static Result<Field> create(WorldStore& world);

    template <class Source>
    static FieldEdit edit_of(const Source& source, FieldEdit edit) {
        static_assert(sizeof(Source) <= sizeof(edit.source));
        std::memcpy(edit.source, &source, sizeof(Source));
        return edit;
    }

    /// Runs a kernel that is built on field_edit.glsl over the bricks that `cells` touches.
    Result<> edit(const Box& cells, const gpu::Shader& source, const FieldEdit& edit);
    /// The same with samples from the host.
    Result<> put(const Box& cells, const FieldEdit& edit, const BrickMaker& make);
    Result<> soften(const Box& cells, const Sphere& sphere, double strength);
    /// Replaces all samples that the grids cover.
    Result<> overwrite(const FieldLayers& layers);

    [[nodiscard]] const std::shared_ptr<Changes>& changes() const { return changes_; }
    /// Ready when all changes so far have happened.
    [[nodiscard]] const Ticket<>& last_change() const { return last_change_; }

    [[nodiscard]] FieldRef ref() const;
    /// The cell from which coordinates on the GPU count.
    [[nodiscard]] Int3 origin() const { return bricks_.min * kBrickEdge; }
    /// They reach one cell past the bounds on each high side, for the cubes that close the surface there.
    [[nodiscard]] const Box& bricks() const { return bricks_; }

private:
    explicit Field(WorldStore& world);
    /// `before` records what the kernel reads.
    Result<> queue_piece(const Box& cells, const gpu::Shader& source, FieldEdit edit, bool waits,
                         std::function<void(Step&)> before = {});

    WorldStore* world_;
    Box bricks_;
    std::shared_ptr<Changes> changes_ = std::make_shared<Changes>();
    Ticket<> last_change_ = Result<>();
    std::shared_ptr<gpu::Buffer> scratch_ = std::make_shared<gpu::Buffer>();
};

}  // namespace scree
