#include "physics/character/character_desc.h"

#include <scree/limits.h>

#include <algorithm>

#include "core/for_each.h"
#include "core/try.h"

namespace scree::physics {
namespace {

Result<> check_part(const FigurePart& part, const MaterialTable& materials) {
    if (part.frames.empty() || !std::ranges::is_sorted(part.frames, {}, &PartFrame::frame))
        return fail("each part of a figure needs frames, in rising order");
    for (const PartFrame& frame : part.frames) {
        SCREE_TRY(check_place(frame.pivot, "a part's pivot"));
        if (!frame.model) continue;
        const Int3 size = frame.model->cells.box().size();
        if (std::max({size.x, size.y, size.z}) > kMaxPosedSide)
            return fail("a part of a figure is more than {} cells long", kMaxPosedSide);
        bool is_known = true;
        for_each_filled(frame.model->cells, [&](Int3, Cell cell) {
            is_known = is_known && materials.find(cell.material()) != nullptr;
        });
        if (!is_known) return fail("a figure has a material that this world lacks");
    }
    return {};
}

}  // namespace

CharacterDesc within_limits(CharacterDesc desc) {
    for (const DescRange& range : kDescRanges) {
        double& value = desc.*range.field;
        value = value > range.low ? std::min(value, range.high) : range.low;
    }
    desc.step = std::min(desc.step, desc.height / 2);
    return desc;
}

Result<> check_desc(const CharacterDesc& desc, const MaterialTable& materials) {
    for (const auto& [name, field, low, high] : kDescRanges) {
        if (std::isnan(desc.*field) || desc.*field < low || desc.*field > high)
            return fail("a character's {} must be from {} to {}, not {}", name, low, high, desc.*field);
    }
    for (const auto& [material, cost] : desc.costs) {
        if (materials.find(material) == nullptr)
            return fail("a cost names material {}, which this world lacks", material);
        if (std::isnan(cost) || cost < 0.125 || cost > kImpassable)
            return fail("a material's cost must be from 0.125 to {}, not {}", kImpassable, cost);
    }
    if (!desc.figure) return {};
    for (const FigurePart& part : desc.figure->parts) SCREE_TRY(check_part(part, materials));
    return {};
}

Result<> check_place(Vec3 point, std::string_view what) {
    if (is_finite(point) && length(point) <= 2.0 * kMaxCoordinate) return {};
    return fail("{} must be finite, and within reach of a world", what);
}

Result<> check_character(const Character& character, const MaterialTable& materials) {
    SCREE_TRY(check_place(character.position, "a character's position"));
    SCREE_TRY(check_place(character.order.goal.value_or(Vec3{}), "a character's goal"));
    if (!is_finite(character.velocity) || !std::isfinite(character.yaw))
        return fail("a character's velocity and yaw must be finite");
    return check_desc(character.desc, materials);
}

Result<> check_path(std::span<const PathPoint> path) {
    for (const PathPoint& point : path) SCREE_TRY(check_place(point.position, "a point of a path"));
    return {};
}

}  // namespace scree::physics
