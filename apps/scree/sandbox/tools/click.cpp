#include "sandbox/tools/click.h"

#include <algorithm>
#include <span>

namespace scree::sandbox {
namespace {

constexpr Rgb kRemovalColor{255, 70, 60};

Shape outline_of(const Addition& addition, const Box& world) {
    if (const auto* edit = std::get_if<Edit>(&addition)) return edit->shape;
    if (const auto* blast = std::get_if<Explosion>(&addition)) return Sphere{blast->center, blast->radius};
    const auto* stamp = std::get_if<Stamp>(&addition);
    if (stamp == nullptr) return world;
    Int3 size = stamp->model->cells.box().size();
    if (stamp->quarter_turns % 2 != 0) std::swap(size.x, size.z);
    return Box{stamp->at, stamp->at + size};
}

Vec3 center_of(const Shape& shape) {
    const auto* sphere = std::get_if<Sphere>(&shape);
    return sphere != nullptr ? sphere->center : std::get<Box>(shape).center();
}

// Emitters cannot be seen, and may be buried, so the pointer need not touch one: the nearest in the picture
// wins.
const Emitter* pointed_emitter(Engine& engine, const Ray& ray) {
    const World& world = engine.world();
    const Emitter* nearest = nullptr;
    double best = 0;
    for (const Emitter& emitter : engine.emitters()) {
        if (world.tick() >= emitter.stop || (emitter.every == 0 && world.tick() > emitter.start)) continue;
        const Vec3 to = center_of(outline_of(emitter.what, world.bounds())) - ray.origin;
        const double alignment = dot(to, ray.direction) / length(to);
        if (!(alignment > best)) continue;
        nearest = &emitter;
        best = alignment;
    }
    return nearest;
}

}  // namespace

Click::Click(Engine& engine, const Brush& brush, const Ray& ray)
    : engine_(engine),
      brush_(brush),
      ray_(ray),
      hits_(engine.world().cast(std::span(&ray, 1), brush.aim(ray, engine.world().materials()).hits)) {}

Result<bool> Click::has_target() const {
    if (brush_.tool == Tool::kRemove) return pointed_emitter(engine_, ray_) != nullptr;
    SCREE_TRY(hits_.wait());
    return hits_.wait()->front().has_value();
}

Result<std::optional<Ticket<EditReport>>> Click::act() const {
    std::optional<Ticket<EditReport>> blast;
    if (brush_.tool == Tool::kRemove) {
        SCREE_TRY(engine_.remove_emitter(pointed_emitter(engine_, ray_)->id));
        return blast;
    }
    World& world = engine_.world();
    const Hit hit = *hits_.wait()->front();
    if (brush_.tool == Tool::kBlast) {
        blast = world.explode({to_vec3(hit.cell) + Vec3{0.5, 0.5, 0.5}, brush_.blast_radius()});
        return blast;
    }
    const Int3 cell = hit.cell + hit.normal * brush_.aim(ray_, world.materials()).offset;
    const Shape shape = brush_.shape(min(max(cell, world.bounds().min), world.bounds().max - Int3{1, 1, 1}));
    SCREE_TRY(engine_.add_emitter(brush_.tool == Tool::kSpring
                                      ? Emitter::spring(shape, brush_.material)
                                      : Emitter::drain(shape, world.materials().loose())));
    return blast;
}

std::optional<BrushPreview> removal_preview(Engine& engine, const Ray& ray) {
    const Emitter* emitter = pointed_emitter(engine, ray);
    if (emitter == nullptr) return std::nullopt;
    return BrushPreview{.aim = {ray},
                        .shape = outline_of(emitter->what, engine.world().bounds()),
                        .color = kRemovalColor,
                        .fixed = true};
}

}  // namespace scree::sandbox
