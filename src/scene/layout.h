// Where a scene's world and its parts lie.
#pragma once

#include <scree/edit.h>

#include <optional>
#include <span>

#include "scene/plan/plan.h"

namespace scree::scene {

/// The tight box of the cells that `addition` can touch. None for terrain, which has no end.
std::optional<Box> extent_of(const Addition& addition);

/// The box around all that `additions` put down, which is empty if they only dig or are terrain.
Box fit_around(std::span<const Addition> additions);

/// The same, with the plan's bodies.
Box fit_around(const Plan& plan, std::span<const Addition> additions);

struct Layout {
    Box world;
    Box floor;  ///< The part of `world` that is a slab of stone. May be empty.

    /// The world with `margin` cells of air beside and above `content`, and perhaps a floor below it.
    [[nodiscard]] static Result<Layout> around(const Box& content, int32_t margin, bool floor);
};

/// A margin that leaves room to pour and dig around a model, and keeps the world within the limits.
int32_t margin_to_play(const Box& model);

/// The part of `world` that is in `region`. Fails if there is none.
Result<Box> cut_to(const Box& world, const std::optional<Box>& region);

}  // namespace scree::scene
