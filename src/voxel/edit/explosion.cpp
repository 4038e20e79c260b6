// Plans for explosions. What burns is read from the world's reactions, so users' materials catch fire too.
#include <scree/limits.h>

#include <cmath>

#include "core/hash.h"
#include "core/try.h"
#include "voxel/edit/edit_plan.h"
#include "voxel/edit/explosion_args.h"
#include "voxel/shaders.h"

namespace scree {
namespace {

/// Of 256 solid cells in the crater, this many fly off as gravel.
constexpr uint32_t kThrownSolids = 48;

uint32_t cell_named(const MaterialTable& table, std::string_view name, uint16_t color = 0) {
    const Material* material = table.find_built_in(name);
    return material == nullptr ? 0 : Cell::of(material->id, color).bits;
}

uint16_t direct_color(Rgb color) {
    return static_cast<uint16_t>(kDirectColor | (color.r >> 3) << 10 | (color.g >> 3) << 5 | color.b >> 3);
}

Result<gpu::Buffer> upload_fates(WorldStore& store) {
    const MaterialTable& table = store.desc().materials;
    SCREE_ASSIGN(gpu::Buffer buffer, store.context().allocate(kMaterialIdCount * sizeof(BlastFate),
                                                              gpu::Memory::kHost, "an explosion"));
    const std::span fates(buffer.host<BlastFate>(), kMaterialIdCount);
    std::ranges::fill(fates, BlastFate{});
    for (const Material& material : table.materials) {
        BlastFate& fate = fates[material.id];
        fate.phase = static_cast<uint32_t>(material.phase);
        if (material.id != kAir) fate.lit = table.ignited(material.id);
        // What is already burning would leave gravel in the color of its glow.
        if (fate.lit != 0 || material.decay.chance > 0) continue;
        if (material.phase != Phase::kGas)
            fate.thrown = material.phase == Phase::kSolid ? kThrownSolids : 256;
        if (material.phase == Phase::kPowder) fate.debris = material.id;
        if (material.phase == Phase::kSolid) {
            fate.debris =
                cell_named(table, "gravel", material.id == kStone ? 0 : direct_color(material.look.color));
            if (fate.debris == 0) fate.thrown = 0;
        }
    }
    return buffer;
}

Result<EditPlan> plan_within(WorldStore& store, const Explosion& explosion, const Box& within) {
    const bool radius_fits = explosion.radius >= 0 && explosion.radius <= kMaxBlastRadius;  // Not if NaN.
    if (!is_finite(explosion.center) || !radius_fits) {
        return fail("an explosion needs a finite center and a radius from 0 to {}", kMaxBlastRadius);
    }
    const auto fixed = [](double cells) { return static_cast<int32_t>(std::lround(cells * kBlastUnit)); };
    const Box box = box_around({explosion.center, explosion.radius}, within);
    const Vec3 center = box.empty() ? Vec3{} : explosion.center - to_vec3(box.min);
    SCREE_ASSIGN(gpu::Buffer fates, upload_fates(store));
    const double crater_cells =
        4.2 * (explosion.radius + 1) * (explosion.radius + 1) * (explosion.radius + 1);
    const ExplosionSource source{
        .fates = fates.address(),
        .center = {fixed(center.x), fixed(center.y), fixed(center.z)},
        .radius = fixed(explosion.radius),
        .lump_shift = std::ilogb(std::max(explosion.radius, 4.0)) - 1,
        .salt = static_cast<uint32_t>(mix64(store.desc().seed)),
        .fire = cell_named(store.desc().materials, "fire"),
        .smoke = cell_named(store.desc().materials, "smoke"),
        .thrown_share =
            static_cast<uint32_t>(65536 * std::min(1.0, 0.4 * store.flying().limit() / crater_cells)),
        // Debris that leaves at this speed lands about three radii away.
        .throw_speed = static_cast<int32_t>(std::sqrt(3 * explosion.radius * kFlightGravity * kFlightUnit))};
    static_assert(kMaxBlastRadius <= 256, "the shader's sums over a lump must fit 31 bits");
    EditPlan plan = EditPlan::over(store, box, explosion.filter, voxel_shaders::kEditExplosion, source);
    plan.limit_to(box, explosion.filter);
    plan.params.origin = box.min;
    plan.kind = EditPlan::Kind::kExplosion;
    plan.uploads.push_back(std::move(fates));
    return plan;
}

}  // namespace

Result<EditPlan> plan_explosion(WorldStore& store, const Explosion& explosion) {
    return plan_within(store, explosion, store.reach());
}

Ticket<EditReport> World::explode(const Explosion& explosion) {
    return queue_edit(*store_, plan_explosion(*store_, explosion), explosion);
}

Ticket<EditReport> World::explode_at(const Aim& aim, const Explosion& explosion) {
    return queue_edit(*store_, aimed(*store_, aim, plan_within(*store_, explosion, kAimReach)), explosion,
                      aim);
}

}  // namespace scree
