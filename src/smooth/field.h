#pragma once

#include <scree/model.h>
#include <scree/ticket.h>

#include <array>
#include <cstring>
#include <functional>
#include <optional>

#include "smooth/arena.h"
#include "smooth/field_args.h"

namespace scree {

/// Each layer's samples in host memory.
using FieldLayers = std::array<CellGrid, 2>;

/// Calls `visit` with boxes of at most `edge` on a side that together make up `box`, until one fails.
Result<> for_each_piece(const Box& box, int32_t edge, const std::function<Result<>(const Box&)>& visit);

constexpr Box widened(const Box& box, int32_t by) {
    return {box.min - Int3{by, by, by}, box.max + Int3{by, by, by}};
}

/// A workgroup for each brick.
constexpr gpu::Groups groups_over(const Box& bricks) {
    const Int3 size = bricks.size();
    return {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y), static_cast<uint32_t>(size.z)};
}

/// A ticket that is ready when `finish`, which is called once a batch is done, gives an outcome. It may name
/// a later batch instead.
template <class T>
Ticket<T> ticket_after(std::shared_ptr<gpu::Context> context, gpu::Serial serial,
                       std::function<std::optional<Result<T>>(gpu::Serial&)> finish) {
    auto state = std::make_shared<typename Ticket<T>::State>();
    state->advance = [own = state.get(), context = std::move(context), serial,
                      finish = std::move(finish)](bool wait) mutable {
        if (!wait && !context->done(serial)) return;
        const Result<> done = context->wait(serial);
        own->outcome = done ? finish(serial) : Result<T>(done.error());
    };
    return Ticket<T>(std::move(state));
}

/// The samples of smooth terrain on the GPU; see field_args.h. Boxes are in the world's coordinates.
class Field {
public:
    /// Gives the one value of a brick's samples, or else fills them in. Many threads call it.
    using BrickMaker = std::function<std::optional<Cell>(Int3 brick, Brick& samples)>;
    /// Builds the host's copy. Any thread may call it.
    using Copy = std::function<Result<FieldLayers>()>;

    [[nodiscard]] static Result<Field> create(const std::shared_ptr<gpu::Context>& context,
                                              const Box& bounds);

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
    /// The samples as they are after the work submitted so far.
    [[nodiscard]] Ticket<Copy> copy() const;

    [[nodiscard]] FieldRef ref() const;
    /// The cell from which coordinates on the GPU count.
    [[nodiscard]] Int3 origin() const { return bricks_.min * kBrickEdge; }
    /// They reach one cell past the bounds on each high side, for the cubes that close the surface there.
    [[nodiscard]] const Box& bricks() const { return bricks_; }

private:
    Field(const std::shared_ptr<gpu::Context>& context, const Box& bounds);
    Result<> edit_piece(const Box& bricks, const gpu::Shader& source, const FieldEdit& edit, bool patient);

    std::shared_ptr<gpu::Context> context_;
    Box bounds_;
    Box bricks_;
    gpu::Buffer table_;
    gpu::Buffer params_;
    gpu::Buffer scratch_;
    Arena slots_;
};

}  // namespace scree
