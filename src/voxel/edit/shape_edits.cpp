// Plans for edits with spheres and boxes.
#include <scree/limits.h>

#include <cmath>

#include "core/try.h"
#include "voxel/edit/edit_plan.h"
#include "voxel/query/packing.h"
#include "voxel/shaders.h"

namespace scree {
namespace {

Result<uint32_t> value_of(WorldStore& store, const Edit& edit) {
    const bool paints = edit.mode == EditMode::kPaint;
    if (edit.mode == EditMode::kErase || (!paints && edit.material == kAir)) return 0U;
    const Material* material = store.desc().materials.find(edit.material);
    if (!paints && material == nullptr) return fail("this world has no material {}", edit.material);
    uint16_t color = 0;
    if (edit.look) {
        SCREE_ASSIGN(color, store.palette().color_for(*edit.look));
    } else if (edit.color) {
        // What is placed keeps its material's surface, so that colored lava glows. Paint is matte.
        Look look = paints ? Look{} : material->look;
        look.color = *edit.color;
        // A color of a .vox file keeps its index there, unless either is more than a plain color.
        const auto is_plain = [](const Look& one) { return one == Look{one.color, one.roughness}; };
        const std::vector<Look>& known = store.palette().entries();
        const auto same = std::ranges::find_if(known, [&](const Look& one) {
            return one.vox_index != 0 && one.color == look.color && is_plain(one);
        });
        if (same != known.end() && is_plain(look)) look = *same;
        SCREE_ASSIGN(color, store.palette().color_for(look));
    }
    if (edit.grass && !paints && edit.material == kGrass) {
        store.note_turf();
        if (color == 0)
            color = static_cast<uint16_t>(turf_color(static_cast<uint32_t>(edit.grass->health), 0));
        return Cell::of(kGrass, color, turf_state(*edit.grass)).bits;
    }
    return paints ? uint32_t{color} << 8 : Cell::of(edit.material, color).bits;
}

SphereSource to_fixed_point(const Sphere& sphere, Int3 origin) {
    const int bits = 29 - std::ilogb(std::max(sphere.radius, 1.0));
    const auto fixed = [&](double value) {
        return static_cast<int64_t>(std::llround(std::ldexp(value, bits)));
    };
    const Vec3 center = sphere.center - to_vec3(origin);
    return {fixed(center.x), fixed(center.y), fixed(center.z), fixed(sphere.radius), bits};
}

Result<EditPlan> plan_within(WorldStore& store, const Edit& edit, const Box& within) {
    Box box;
    SphereSource source{.fraction_bits = 1, .whole_box = 1};
    if (const auto* sphere = std::get_if<Sphere>(&edit.shape)) {
        if (!is_finite(sphere->center) || !std::isfinite(sphere->radius) || sphere->radius < 0 ||
            sphere->radius > kMaxRadius) {
            return fail("a sphere needs a finite center and a radius from 0 to {}", kMaxRadius);
        }
        box = box_around(*sphere, within);
        if (!box.empty()) source = to_fixed_point(*sphere, box.min);
    } else {
        box = intersect(std::get<Box>(edit.shape), within);
    }
    EditPlan plan = EditPlan::over(store, box, edit.filter, voxel_shaders::kEditShape, source);
    plan.limit_to(box, edit.filter);
    plan.params.origin = box.min;
    plan.kind = EditPlan::Kind::kShape;
    plan.params.paints = edit.mode == EditMode::kPaint ? 1 : 0;
    SCREE_ASSIGN(plan.params.value, value_of(store, edit));
    return plan;
}

}  // namespace

Box box_around(const Sphere& sphere, const Box& within) {
    Box box;
    for (int axis = 0; axis < 3; ++axis) {
        const auto clamped = [&](double value) {
            return static_cast<int32_t>(std::clamp<double>(value, within.min[axis], within.max[axis]));
        };
        box.min[axis] = clamped(std::floor(sphere.center[axis] - sphere.radius));
        box.max[axis] = clamped(std::ceil(sphere.center[axis] + sphere.radius));
    }
    return box;
}

Result<EditPlan> plan_edit(WorldStore& store, const Edit& edit) {
    return plan_within(store, edit, store.reach());
}

Result<EditPlan> aimed(const WorldStore& store, const Aim& aim, Result<EditPlan> plan) {
    if (aim.offset < -kMaxSide || aim.offset > kMaxSide) {
        return fail("an aim's offset must be within {} cells", kMaxSide);
    }
    SCREE_ASSIGN(const ClippedRay ray, clip_ray(aim.ray, store.desc().bounds));
    SCREE_TRY(plan);
    plan->aim = aim;
    plan->aim_skipped = ray.skipped;
    plan->params.aim = ray.packed;
    plan->params.aim_hits = pack_materials(aim.hits);
    plan->params.aim_offset = aim.offset;
    return plan;
}

Result<EditPlan> plan_edit_at(WorldStore& store, const Aim& aim, const Edit& edit) {
    return aimed(store, aim, plan_within(store, edit, kAimReach));
}

}  // namespace scree
