#include "scene/layout.h"

#include <scree/limits.h>

#include <cmath>

#include "core/try.h"
#include "physics/rigid/shape/body_shape.h"

namespace scree::scene {
namespace {

constexpr int32_t kFloorThickness = 4;

int32_t saturated(double value) {
    return static_cast<int32_t>(std::clamp<double>(value, INT32_MIN, INT32_MAX));
}

Box tight_extent(const Sphere& sphere) {
    // Along an axis, the row of cells that reaches farthest is the one nearest to the center.
    Vec3 off_center;
    for (int axis = 0; axis < 3; ++axis) {
        off_center[axis] = sphere.center[axis] - std::floor(sphere.center[axis]) - 0.5;
    }
    const double slack = sphere.radius * sphere.radius - dot(off_center, off_center);
    if (slack < 0) return {};
    Box box;
    for (int axis = 0; axis < 3; ++axis) {
        const double reach = std::sqrt(slack + off_center[axis] * off_center[axis]);
        box.min[axis] = saturated(std::ceil(sphere.center[axis] - reach - 0.5));
        box.max[axis] = saturated(std::floor(sphere.center[axis] + reach + 0.5));
    }
    return box;
}

Box tight_extent(const Stamp& stamp) {
    Int3 size = stamp.model->cells.box().size();
    if (stamp.quarter_turns % 2 != 0) std::swap(size.x, size.z);
    return {stamp.at, stamp.at + size};
}

}  // namespace

std::optional<Box> extent_of(const Addition& addition) {
    if (const auto* stamp = std::get_if<Stamp>(&addition)) return tight_extent(*stamp);
    if (const auto* blast = std::get_if<Explosion>(&addition))
        return tight_extent(Sphere{blast->center, blast->radius});
    const auto* edit = std::get_if<Edit>(&addition);
    if (edit == nullptr) return std::nullopt;
    const auto* sphere = std::get_if<Sphere>(&edit->shape);
    return sphere != nullptr ? tight_extent(*sphere) : std::get<Box>(edit->shape);
}

Box fit_around(std::span<const Addition> additions) {
    Box all;
    for (const Addition& addition : additions) {
        const auto* edit = std::get_if<Edit>(&addition);
        if (edit != nullptr ? edit->mode == EditMode::kPlace : !std::holds_alternative<Explosion>(addition))
            all = unite(all, extent_of(addition).value_or(Box{}));
    }
    return all;
}

Box fit_around(const Plan& plan, std::span<const Addition> additions) {
    Box all = fit_around(additions);
    for (const BodyEntry& entry : plan.bodies) all = unite(all, physics::cells_around(entry.body));
    return all;
}

Result<Layout> Layout::around(const Box& content, int32_t margin, bool floor) {
    SCREE_TRY(check_size(content));
    Layout layout;
    layout.world = {content.min - Int3{margin, floor ? kFloorThickness : 0, margin},
                    content.max + Int3{margin, margin, margin}};
    SCREE_TRY(check_size(layout.world));
    layout.floor = layout.world;
    layout.floor.max.y = content.min.y;
    return layout;
}

int32_t margin_to_play(const Box& model) {
    const Int3 size = model.size();
    int32_t margin = std::clamp(std::max({size.x, size.y, size.z}) / 4, 32, 128);
    while (margin > 0 && !Layout::around(model, margin, true)) margin /= 2;
    return margin;
}

Result<Box> cut_to(const Box& world, const std::optional<Box>& region) {
    const Box part = intersect(world, region.value_or(world));
    if (!part.empty()) return part;
    return fail("the region lies outside the world, which is {},{},{},{},{},{}", world.min.x, world.min.y,
                world.min.z, world.max.x, world.max.y, world.max.z);
}

}  // namespace scree::scene
