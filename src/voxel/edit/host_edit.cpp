#include "voxel/edit/host_edit.h"

#include "voxel/query/packing.h"

namespace scree {
namespace {

Int3 floor_of(Vec3 point) {
    return {static_cast<int32_t>(std::floor(point.x)), static_cast<int32_t>(std::floor(point.y)),
            static_cast<int32_t>(std::floor(point.z))};
}

}  // namespace

HostEdit::HostEdit(const EditPlan& plan, const MaterialTable& materials)
    : plan_(plan), materials_(materials) {
    const Vec3 origin = to_vec3(plan.params.origin);
    if (plan.kind == EditPlan::Kind::kExplosion) {
        std::memcpy(static_cast<void*>(&explosion_), plan.params.source, sizeof(explosion_));
        sphere_ = {origin + to_vec3(explosion_.center) * (1.0 / kBlastUnit),
                   static_cast<double>(explosion_.radius) / kBlastUnit};
        return;
    }
    SphereSource source{};
    std::memcpy(&source, plan.params.source, sizeof(source));
    const auto in_cells = [&](int64_t fixed) {
        return std::ldexp(static_cast<double>(fixed), -source.fraction_bits);
    };
    if (source.whole_box == 0)
        sphere_ = {
            origin + Vec3{in_cells(source.center_x), in_cells(source.center_y), in_cells(source.center_z)},
            in_cells(source.radius)};
}

std::optional<Sphere> HostEdit::blast() const {
    return plan_.kind == EditPlan::Kind::kExplosion ? sphere_ : std::nullopt;
}

bool HostEdit::reaches(Vec3 center, MaterialId material) const {
    if (!holds_material(plan_.params.touches, material)) return false;
    if (!sphere_) return box().contains(floor_of(center));
    const Vec3 offset = center - sphere_->center;
    return dot(offset, offset) <= sphere_->radius * sphere_->radius;
}

Phase HostEdit::phase_of(Cell cell) const {
    const Material* material = materials_.find(cell.material());
    return material != nullptr ? material->phase : Phase::kGas;
}

HostEdit::Outcome HostEdit::apply(Vec3 center, Cell old) const {
    if (plan_.kind == EditPlan::Kind::kExplosion) return apply_blast(center, old);
    const Cell value{plan_.params.value};
    if (plan_.params.paints != 0) return {Cell::of(old.material(), value.color(), old.state())};
    // To the grid a body's place is air, so an edit that fills air takes that place itself.
    if (value == Cell{} || holds_material(plan_.params.touches, kAir)) return {};
    if (phase_of(value) == Phase::kSolid) return {value};
    return {{}, FlyingCell{center, {}, value}};
}

HostEdit::Outcome HostEdit::apply_blast(Vec3 center, Cell old) const {
    const Int3 at = floor_of(center);
    const Int3 offset = floor_of((center - to_vec3(plan_.params.origin)) * kBlastUnit) - explosion_.center;
    const BlastFate fate = plan_.uploads.front().host<BlastFate>()[old.material()];
    const int crater = blast_crater(explosion_, at);
    Cell debris{blast_within(offset, crater) ? blast_thrown(explosion_, fate, old.bits, at) : 0};
    if (debris == Cell{}) {
        const Cell remains{blast_remains(explosion_, fate, old.bits, offset, at, crater)};
        if (remains.bits == kNoCell) return {old};
        if (phase_of(remains) == Phase::kSolid) return {remains};
        // The grid's own part of the blast brings the fire and the smoke.
        if (phase_of(remains) == Phase::kGas) return {};
        debris = remains;
    }
    return {
        {},
        FlyingCell{center, unpack_flyer({.velocity = blast_velocity(explosion_, fate, offset, at)}).velocity,
                   debris}};
}

}  // namespace scree
