// The changes to smooth terrain. Its queries are in smooth_queries.cpp.
#include <scree/limits.h>

#include <bit>
#include <cmath>

#include "core/access.h"
#include "core/srgb.h"
#include "core/try.h"
#include "smooth/noise_field.h"
#include "smooth/rounded_model.h"
#include "smooth/shaders.h"
#include "smooth/smooth_store.h"
#include "voxel/edit/edit_plan.h"
#include "voxel/query/packing.h"

namespace scree {
namespace {

Result<> check_brush(const Sphere& sphere, double most) {
    if (is_finite(sphere.center) && sphere.radius >= 0 && sphere.radius <= most) return {};
    return fail("a sphere needs a finite center and a radius from 0 to {}", most);
}

/// Runs `build` for each layer that can take some of the materials.
Result<> build_layers(const SmoothStore& store, const MaterialSet& filter,
                      const std::function<Result<>(const FieldEdit&)>& build) {
    const MaterialSet hard = store.hard();
    FieldEdit edit{.touches = pack_materials(filter), .hard = pack_materials(hard), .mode = kFieldBuild};
    SCREE_TRY(build(edit));
    edit.layer = kHardLayer;
    return hard == MaterialSet() ? Result<>() : build(edit);
}

FieldShape fixed_shape(Vec3 center, Int3 size, double radius, Cell value) {
    // No sample that the shape changes is farther from its center than this on any axis.
    const auto reach = static_cast<uint64_t>(radius) + uint64_t{2} * kMaxSide;
    const int bits = std::min(kFieldFractionBits, 30 - static_cast<int>(std::bit_width(reach)));
    const auto fixed = [&](double cells) -> int64_t { return std::llround(std::ldexp(cells, bits)); };
    return {fixed(center.x),
            fixed(center.y),
            fixed(center.z),
            fixed(radius),
            size * (1 << std::max(bits - 1, 0)),
            bits,
            value.bits};
}

Result<> add_smooth(SmoothStore& store, const Edit& edit) {
    const bool paints = edit.mode == EditMode::kPaint;
    const bool builds = edit.mode == EditMode::kPlace && edit.material != kAir;
    // Clipping keeps the coordinates small for a box that reaches far outside the world.
    const Box nearby = widened(store.world().bounds, 2 * kDensityBand);
    const auto* ball = std::get_if<Sphere>(&edit.shape);
    if (ball != nullptr) SCREE_TRY(check_brush(*ball, kMaxRadius));
    const Box box =
        ball != nullptr ? box_around(*ball, nearby) : intersect(std::get<Box>(edit.shape), nearby);
    if (box.empty()) return {};
    if (builds) SCREE_TRY(store.use(edit.material));

    const MaterialSet hard = store.hard();
    const FieldEdit how{.touches = pack_materials(edit.filter),
                        .hard = pack_materials(hard),
                        .mode = builds ? kFieldBuild : (paints ? kFieldPaint : kFieldDig),
                        .layer = builds && hard.contains(edit.material) ? kHardLayer : kSoftLayer};
    const Cell value =
        Cell::of(builds ? edit.material : kStone, edit.color ? direct_color_of(*edit.color) : 0);
    return store.change(widened(box, kDensityBand), builds, [&](Field& field, const Box& cells) {
        const Vec3 center = (ball != nullptr ? ball->center : box.center()) - to_vec3(field.origin());
        const FieldShape shape = fixed_shape(center, ball != nullptr ? Int3{} : box.size(),
                                             ball != nullptr ? ball->radius : 0, value);
        return field.edit(cells, smooth_shaders::kFieldShape, Field::edit_of(shape, how));
    });
}

Result<> add_smooth(SmoothStore& store, const Stamp& stamp) {
    if (!stamp.model) return fail("the stamp has no model");
    const Box reach = widened(store.world().bounds, kMaxSide + kDensityBand);
    if (stamp.model->cells.box().empty() || !reach.contains(stamp.at)) return {};
    SCREE_TRY(store.use_all_in(stamp.model->cells));
    const RoundedModel model(stamp);
    return store.change(widened(model.box(), kDensityBand), true, [&](Field& field, const Box& cells) {
        return build_layers(store, stamp.filter, [&](const FieldEdit& edit) {
            return field.put(cells, edit,
                             [&](Int3 brick, Brick& samples) { return model.make_brick(brick, samples); });
        });
    });
}

Result<> add_smooth(SmoothStore& store, const NoiseTerrain& terrain) {
    SCREE_ASSIGN(const NoiseField noise, NoiseField::create(terrain, store.world()));
    for (const MaterialId id : {kStone, kSoil, kGrass, terrain.shore ? kSand : kAir})
        SCREE_TRY(store.use(id));
    return store.change(noise.box(), true, [&](Field& field, const Box& cells) {
        return build_layers(store, terrain.filter,
                            [&](const FieldEdit& edit) { return noise.add_to(field, cells, edit); });
    });
}

template <class Other>
Result<> add_smooth(SmoothStore& /*store*/, const Other& /*other*/) {
    return fail("only a box, a sphere, noise or a model can be smooth terrain");
}

}  // namespace

SmoothTerrain::SmoothTerrain(const World& world) : store_(std::make_shared<SmoothStore>(store_of(world))) {}

Result<> SmoothTerrain::define(const SmoothMaterial& material) { return store_->define(material); }
const std::vector<SmoothMaterial>& SmoothTerrain::materials() const { return store_->defined(); }

Result<> SmoothTerrain::add(const Addition& addition) {
    SCREE_TRY(std::visit([&](const auto& what) { return add_smooth(*store_, what); }, addition));
    store_->note(command::Sculpt{addition});
    return {};
}

Result<> SmoothTerrain::soften(const Sphere& sphere, double strength) {
    SCREE_TRY(check_brush(sphere, kMaxSoftenRadius));
    if (std::isnan(strength) || strength < 0 || strength > 1) return fail("the strength must be from 0 to 1");
    const Box box = box_around(sphere, store_->world().bounds);
    if (sphere.radius == 0 || intersect(box, extent()).empty()) return {};
    store_->note(command::Soften{sphere, strength});
    return store_->change(
        box, true, [&](Field& field, const Box& cells) { return field.soften(cells, sphere, strength); });
}

}  // namespace scree
