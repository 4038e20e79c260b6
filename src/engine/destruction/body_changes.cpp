#include "engine/destruction/body_changes.h"

#include "core/for_each.h"
#include "core/hash.h"
#include "core/srgb.h"
#include "physics/rigid/shape/body_ray.h"
#include "voxel/edit/host_edit.h"
#include "voxel/query/packing.h"

namespace scree {
namespace {

constexpr Vec3 kCellCenter{0.5, 0.5, 0.5};
constexpr double kMaxBurstSpeed = 40;  ///< In cells a second.
/// Each is a search through a whole model, so further ones have to hit again.
constexpr int kMaxFracturesInTick = 3;

/// The share of a blow at `point` that reaches the rest of a model. What is lighter than wood gives way, as
/// the crown of a felled tree does.
double uncushioned_share(const Model& model, Vec3 point, const MaterialTable& materials) {
    constexpr double kLeastFirmDensity = 500;
    double densest = 0;
    for_each_in(intersect(physics::Aabb{point, point}.grown(1.5).cells(), model.cells.box()), [&](Int3 at) {
        const Cell cell = model.cells.at(at);
        const Material* material = cell != Cell{} ? materials.find(cell.material()) : nullptr;
        if (material != nullptr) densest = std::max<double>(densest, material->density);
    });
    return densest > 0 ? std::min(densest / kLeastFirmDensity, 1.0) : 1;
}

bool is_solid_material(const MaterialTable& materials, MaterialId id) {
    const Material* material = materials.find(id);
    return material != nullptr && material->phase == Phase::kSolid;
}

void add_to_report(Cell old, Cell now, EditReport& report) {
    if (old.material() == now.material()) {
        ++report.painted;
        return;
    }
    ++report.removed[old.material()];
    if (now != Cell{}) ++report.placed[now.material()];
}

/// A tree or a post would land upright on its stump and stay there, as no real one does. This tips it.
Vec3 toppling_spin(const CellGrid& cells, uint32_t random) {
    constexpr int kSlenderness = 4;
    constexpr double kTipSpeed = 9;  // Of its top, in cells a second.
    const Box& box = cells.box();
    Box base;
    for_each_in({box.min, {box.max.x, std::min(box.min.y + 2, box.max.y), box.max.z}}, [&](Int3 at) {
        if (cells.at(at) != Cell{}) base = unite(base, {at, at + Int3{1, 1, 1}});
    });
    if (box.size().y < kSlenderness * std::max(base.size().x, base.size().z)) return {};
    const Vec3 lean = box.center() - base.center() +
                      Vec3{(random & 255) / 255.0 - 0.5, 0, (random >> 8 & 255) / 255.0 - 0.5};
    return normalize(Vec3{lean.z, 0, -lean.x}) * std::min(2 * kTipSpeed / box.size().y, 0.8);
}

/// The square of the distance from a point to a ray with a unit direction.
double squared_distance(Vec3 point, Vec3 origin, Vec3 direction, double reach) {
    const Vec3 offset = point - origin;
    const Vec3 aside = offset - direction * std::clamp(dot(offset, direction), 0.0, reach);
    return dot(aside, aside);
}

}  // namespace

const Body* BodyChanges::find(BodyId id) const {
    const int32_t index = physics_.bodies().index_of(id);
    return index == kNoBody ? nullptr : &physics_.state().bodies[index];
}

Cell BodyChanges::to_world_colors(Cell cell, const Model& model) {
    if (cell.color() == 0 || cell.color() >= kDirectColor) return cell;
    if (cell.color() > model.palette.size()) return Cell::of(cell.material(), 0, cell.state());
    const Look& look = model.palette[cell.color() - 1];
    const Result<uint16_t> color = world_.palette().color_for(look);
    return Cell::of(cell.material(), color ? *color : direct_color_of(look.color), cell.state());
}

Cell BodyChanges::to_model_colors(Cell cell, Model& model) const {
    if (cell.color() == 0 || cell.color() >= kDirectColor) return cell;
    const Look& look = world_.palette().entries()[cell.color() - 1];
    const auto is_same = [&](const Look& other) {
        return other == look && other.vox_index == look.vox_index;
    };
    const size_t place = std::ranges::find_if(model.palette, is_same) - model.palette.begin();
    if (place >= kMaxPaletteSize) return Cell::of(cell.material(), direct_color_of(look.color), cell.state());
    if (place == model.palette.size()) model.palette.push_back(look);
    return Cell::of(cell.material(), static_cast<uint16_t>(place + 1), cell.state());
}

bool BodyChanges::may_be_affected_by(const EditPlan& plan) const {
    if (plan.kind == EditPlan::Kind::kExplosion) return !physics_.idle();
    if (plan.kind != EditPlan::Kind::kShape || physics_.state().bodies.empty()) return false;
    return std::ranges::any_of(world_.desc().materials.materials, [&](const Material& material) {
        return material.phase == Phase::kSolid && holds_material(plan.params.touches, material.id);
    });
}

void BodyChanges::edit_body(const Body& body, const HostEdit& edit, EditReport& report) {
    const physics::ModelTransform place = physics_.bodies().world_from_model(body);
    const Box reached = intersect(physics::cells_around(body), edit.box());
    const Vec3 middle = place.to_model(reached.center());
    const Box cells = physics::Aabb{middle, middle}.grown(length(to_vec3(reached.size())) / 2 + 1).cells();
    std::optional<Model> after;
    bool removes = false;
    for_each_in(intersect(cells, body.model->cells.box()), [&](Int3 at) {
        const Cell own = body.model->cells.at(at);
        if (own == Cell{}) return;
        const Vec3 center = place.to_world(to_vec3(at) + kCellCenter);
        if (!edit.reaches(center, own.material())) return;
        const Cell old = to_world_colors(own, *body.model);
        auto [stays, loose] = edit.apply(center, old);
        if (stays == old) return;
        if (!after) after = *body.model;
        after->cells.set(at, to_model_colors(stays, *after));
        removes = removes || stays == Cell{};
        add_to_report(old, stays, report);
        if (!loose) return;
        ++report.placed[loose->cell.material()];
        loose->velocity = loose->velocity + body.velocity;
        crumbs_.push_back(pack_flyer(*loose, world_.reach()));
    });
    if (after) change(body, std::move(*after), removes);
}

EditReport BodyChanges::apply(const EditPlan& plan) {
    EditReport report;
    if (!may_be_affected_by(plan)) return report;
    const HostEdit edit(plan, world_.desc().materials);
    std::vector<BodyId> near_ids;
    for (int32_t index = 0; index < std::ssize(physics_.state().bodies); ++index) {
        if (!intersect(physics_.bodies().bounds(index).cells(), edit.box()).empty())
            near_ids.push_back(physics_.state().bodies[index].id);
    }
    for (const BodyId id : near_ids) {
        if (const Body* body = find(id)) edit_body(Body(*body), edit, report);
    }
    if (const std::optional<Sphere> blast = edit.blast()) physics_.blast(blast->center, blast->radius);
    return report;
}

void BodyChanges::apply(std::span<const BodyReaction> reactions) {
    while (!reactions.empty()) {
        const BodyId id = reactions.front().body;
        const auto own = reactions.first(
            std::ranges::find_if(reactions, [&](const BodyReaction& one) { return one.body != id; }) -
            reactions.begin());
        reactions = reactions.subspan(own.size());
        if (find(id) == nullptr) continue;
        const Body body = *find(id);
        std::optional<Model> after;
        bool removes = false;
        for (const BodyReaction& reaction : own) {
            // The cell may have changed since the tick saw it.
            if ((after ? *after : *body.model).cells.at(reaction.cell).material() != reaction.from) continue;
            if (!after) after = *body.model;
            // A product that is not solid is in the grid already.
            const bool stays = is_solid_material(world_.desc().materials, reaction.to);
            after->cells.set(reaction.cell, stays ? Cell::of(reaction.to) : Cell{});
            removes = removes || !stays;
        }
        if (after) change(body, std::move(*after), removes);
    }
}

void BodyChanges::fracture() {
    const MaterialTable& materials = world_.desc().materials;
    const physics::StrengthOf strength = [&](MaterialId id) {
        const Material* material = materials.find(id);
        return material != nullptr ? material->strength : 1;
    };
    std::vector<physics::Impact> impacts;
    const double least_speed = physics::least_breaking_speed(0);
    std::ranges::copy_if(physics_.impacts(), std::back_inserter(impacts),
                         [&](const physics::Impact& impact) { return impact.speed > least_speed; });
    std::ranges::stable_sort(impacts, std::greater(), &physics::Impact::impulse);
    int fractures = 0;
    for (const physics::Impact& impact : impacts) {
        if (fractures == kMaxFracturesInTick) break;
        const Body* const found = find(impact.body);
        if (found == nullptr || found->kinematic) continue;
        const Body body = *found;
        const auto [known, is_new] = weakest_.try_emplace(body.model);
        if (is_new) known->second = physics::weakest_strength(*body.model, strength);
        const double breaking = physics::least_breaking_speed(known->second, body.model->cells.box().size());
        if (impact.speed * std::sqrt(impact.mass_share) <= breaking) continue;
        const physics::ModelTransform place = physics_.bodies().world_from_model(body);
        const Vec3 point = place.to_model(impact.point);
        const double speed = impact.speed * uncushioned_share(*body.model, point, materials);
        const double severity = speed * std::sqrt(impact.mass_share);
        if (severity <= breaking) continue;
        const physics::Blow blow{point, place.rotation.inverse() * impact.normal, speed, impact.mass_share,
                                 mix64(world_.desc().seed + hash_cell(physics::cell_of(impact.point), 0))};
        std::optional<physics::Parts> parts = physics::fracture_model(*body.model, blow, strength);
        if (!parts) continue;
        // Rough cracks interlock, so fragments that only fell on would stay stacked as they were.
        replace(body, std::move(*parts), impact.speed / 3,
                {impact.normal, std::min(severity, kMaxBurstSpeed)});
        ++fractures;
    }
    if (weakest_.size() > 2 * physics_.state().bodies.size())
        std::erase_if(weakest_, [](const auto& known) { return known.first.expired(); });
}

void BodyChanges::change(const Body& body, Model after, bool removes) {
    replace(body, removes ? physics::split_model(*body.model, std::move(after))
                          : physics::Parts{{std::make_shared<const Model>(std::move(after))}});
}

void BodyChanges::replace(const Body& body, physics::Parts parts, double scatter,
                          const physics::Burst& burst) {
    const size_t fitting = parts.models.empty() ? 0 : 1 + make_room(parts.models.size() - 1, body.id);
    for (; parts.models.size() > fitting; parts.models.pop_back()) crumble(body, *parts.models.back());
    for (const physics::Crumb& crumb : parts.crumbs)
        crumble(body, *body.model, crumb.at, crumb.cell, scatter);
    if (const auto replaced = physics_.replace_model(body.id, parts.models, burst); !replaced)
        world_.warnings()->add("a body cannot be changed: " + replaced.error().message);
}

void BodyChanges::add_pieces(const Model& with_struts, Model model, Int3 origin) {
    const physics::Parts parts = physics::split_model(with_struts, std::move(model));
    for (const std::shared_ptr<const Model>& part : parts.models) add_piece(*part, origin);
    for (const auto& [at, cell] : parts.crumbs)
        crumbs_.push_back(pack_flyer(
            {to_vec3(origin + at) + kCellCenter, {}, to_world_colors(cell, with_struts)}, world_.reach()));
}

void BodyChanges::add_piece(Model model, Int3 origin) {
    uint64_t cells = 0;
    const bool is_small = model.cells.box().volume() <= 256;
    if (is_small) for_each_filled(model.cells, [&](Int3, Cell) { ++cells; });
    const auto shared = std::make_shared<const Model>(std::move(model));
    const Body body{.model = shared,
                    .position = to_vec3(origin) + shared->cells.box().center(),
                    .spin = toppling_spin(shared->cells, hash_cell(origin, 0))};
    if ((!is_small || cells > physics::kMaxCrumbCells) && make_room(1, 0) > 0 && physics_.add_piece(body))
        return;
    for_each_filled(shared->cells, [&](Int3 at, Cell cell) {
        crumbs_.push_back(pack_flyer({to_vec3(origin + at) + kCellCenter, {}, to_world_colors(cell, *shared)},
                                     world_.reach()));
    });
}

size_t BodyChanges::make_room(size_t count, BodyId kept) {
    const std::vector<BodyState>& bodies = physics_.state().bodies;
    while (bodies.size() + count > kMaxBodies) {
        const BodyState* smallest = nullptr;
        for (const BodyState& body : bodies) {
            if (body.id < physics::kFirstPieceId || body.id == kept) continue;
            if (smallest == nullptr ||
                body.model->cells.box().volume() < smallest->model->cells.box().volume())
                smallest = &body;
        }
        if (smallest == nullptr) break;
        crumble(*smallest, *smallest->model);
        physics_.bodies().remove(smallest->id);
    }
    return std::min(count, kMaxBodies - bodies.size());
}

void BodyChanges::crumble(const Body& body, const Model& model, Int3 at, Cell cell, double scatter) {
    const Vec3 position = physics_.bodies().world_from_model(body).to_world(to_vec3(at) + kCellCenter);
    const uint32_t random = hash_cell(at, 0);
    const Vec3 kick{(random & 255) / 128.0 - 1, (random >> 8 & 255) / 256.0,
                    (random >> 16 & 255) / 128.0 - 1};
    const Vec3 velocity = body.velocity + cross(body.spin, position - body.position) + kick * scatter;
    crumbs_.push_back(pack_flyer({position, velocity, to_world_colors(cell, model)}, world_.reach()));
}

void BodyChanges::crumble(const Body& body, const Model& model) {
    for_each_filled(model.cells, [&](Int3 at, Cell cell) { crumble(body, model, at, cell, 0); });
}

bool BodyChanges::passes_near(const Ray& ray, double margin) const {
    const Vec3 direction = normalize(ray.direction);
    for (int32_t index = 0; index < std::ssize(physics_.state().bodies); ++index) {
        const physics::Aabb& bounds = physics_.bodies().bounds(index);
        const double reach = length(bounds.high - bounds.low) / 2 + margin;
        if (squared_distance((bounds.low + bounds.high) * 0.5, ray.origin, direction, ray.max_distance) <=
            reach * reach)
            return true;
    }
    return false;
}

std::optional<Hit> BodyChanges::cast(const Ray& ray, const MaterialSet& hits, double distance) const {
    const Vec3 direction = normalize(ray.direction);
    std::optional<Hit> nearest;
    for (int32_t index = 0; index < std::ssize(physics_.state().bodies); ++index) {
        const physics::Aabb& bounds = physics_.bodies().bounds(index);
        const Vec3 size = bounds.high - bounds.low;
        if (4 * squared_distance((bounds.low + bounds.high) * 0.5, ray.origin, direction, distance) >
            dot(size, size))
            continue;
        const Body& body = physics_.state().bodies[index];
        const physics::ModelTransform place = physics_.bodies().world_from_model(body);
        const auto hit = physics::cast_into(body.model->cells, place.to_model(ray.origin),
                                            place.rotation.inverse() * direction, distance, hits);
        if (!hit) continue;
        const Vec3 normal = place.rotation * to_vec3(hit->normal);
        const Vec3 along = max(normal, -normal);
        const int axis = along.y >= std::max(along.x, along.z) ? 1 : (along.x >= along.z ? 0 : 2);
        distance = hit->distance;
        nearest = {physics::cell_of(place.to_world(to_vec3(hit->cell) + kCellCenter)),
                   {},
                   distance,
                   body.model->cells.at(hit->cell).material(),
                   body.id};
        if (along[axis] > 0) nearest->normal[axis] = normal[axis] > 0 ? 1 : -1;
    }
    return nearest;
}

}  // namespace scree
