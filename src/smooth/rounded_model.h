#pragma once

#include <scree/edit.h>

#include <optional>

namespace scree {

/// A stamp's cells as samples of a density field. A blur places the surface, but each cell stays on its own
/// side of it, so no feature is lost.
class RoundedModel {
public:
    /// `stamp` must have a model, and outlive this.
    explicit RoundedModel(const Stamp& stamp);

    /// The cells that the stamp covers.
    [[nodiscard]] const Box& box() const { return box_; }
    /// As Field::BrickMaker.
    std::optional<Cell> make_brick(Int3 brick, Brick& samples) const;

private:
    [[nodiscard]] Int3 in_model(Int3 cell) const;
    [[nodiscard]] uint32_t value_of(Cell cell) const;
    [[nodiscard]] std::optional<Cell> even_value(const Box& cells) const;

    const Model& model_;
    int turns_;
    Box box_;
};

}  // namespace scree
