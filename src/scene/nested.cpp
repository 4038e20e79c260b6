#include "scene/nested.h"

#include <map>
#include <numbers>

#include "core/access.h"
#include "core/for_each.h"
#include "core/try.h"
#include "engine/contents.h"
#include "physics/rigid/shape/body_shape.h"
#include "scene/layout.h"
#include "scene/models.h"
#include "sim/schedule/schedule.h"
#include "smooth/smooth_store.h"

namespace scree::scene {
namespace {

class Nester {
public:
    Nester(const NestedContents& contents, const Stamp& stamp, const MaterialMap& ids, const Place& place,
           const NestingScene& scene)
        : contents_(contents),
          placement_(stamp),
          ids_(ids),
          place_(place),
          scene_(scene),
          plan_(scene.plan) {}

    Result<> add_smooth() {
        for (SmoothMaterial material : contents_.smooth_materials) {
            material.material = ids_[material.material];
            const auto known =
                std::ranges::find(plan_.smooth, material.material,
                                  [](const SmoothEntry& entry) { return entry.material.material; });
            if (known == plan_.smooth.end()) {
                plan_.smooth.push_back({place_, {}, material});
            } else if (known->material.hard != material.hard || known->material.pattern != material.pattern) {
                warn(fmt::format(
                    "its [[smooth]] for '{}' gives way to an earlier one; give it a material of its own",
                    plan_.materials.find(material.material)->name));
            }
        }
        for (size_t layer = 0; layer < contents_.smooth.size(); ++layer) {
            const Box box = contents_.smooth[layer].tight_box();
            if (box.empty()) continue;
            SCREE_ASSIGN(Model samples, renumbered({contents_.smooth[layer]}, box, ids_));
            scene_.entries.push_back({.place = place_, .smooth = true, .sample_layer = layer});
            scene_.additions.emplace_back(Stamp{std::make_shared<const Model>(std::move(samples)),
                                                placement_.box(box).min, placement_.quarter_turns()});
        }
        return {};
    }

    Result<> add_movers() {
        const double angle = placement_.quarter_turns() * std::numbers::pi / 2;
        const auto index_of = [&](BodyId id) -> std::optional<size_t> {
            const auto found = std::ranges::find(contents_.bodies, id, &Body::id);
            if (found == contents_.bodies.end()) return std::nullopt;
            return plan_.bodies.size() + (found - contents_.bodies.begin());
        };
        for (Joint joint : contents_.joints) {
            joint.at = placement_.point(joint.at);
            joint.axis = placement_.direction(joint.axis);
            if (joint.to) joint.to = placement_.point(*joint.to);
            joint.id = 0;
            plan_.joints.push_back({place_, joint, index_of(joint.a), index_of(joint.b)});
        }
        for (Body body : contents_.bodies) {
            SCREE_ASSIGN(body.model, own_model(body.model));
            body.position = placement_.point(body.position);
            body.rotation = Rotation::about({0, 1, 0}, angle) * body.rotation;
            body.velocity = placement_.direction(body.velocity);
            body.spin = placement_.direction(body.spin);
            body.asleep = false;
            body.id = 0;
            plan_.bodies.push_back({.place = place_, .body = std::move(body), .nested = true});
        }
        for (Animal animal : contents_.animals) {
            animal.position = placement_.point(animal.position);
            animal.heading -= angle;
            animal.id = 0;
            animal.seed +=
                plan_.animals.size() / contents_.animals.size() * 7919;  // Copies choose for themselves.
            plan_.animals.push_back(animal);
        }
        const size_t first = plan_.characters.size();
        for (Character character : contents_.characters) {
            character.position = placement_.point(character.position);
            character.velocity = placement_.direction(character.velocity);
            character.yaw -= angle;
            character.id = 0;
            Order& order = character.order;
            if (order.goal) order.goal = placement_.point(*order.goal);
            const auto chased = std::ranges::find(contents_.characters, order.chase, &Character::id);
            if (order.chase != kPlayerId) order.chase = 0;
            CharacterEntry& entry =
                plan_.characters.emplace_back(CharacterEntry{place_, std::move(character)});
            if (chased != contents_.characters.end())
                entry.chases = first + (chased - contents_.characters.begin());
        }
        for (const Lamp& lamp : contents_.lamps)
            plan_.lamps.push_back({placement_.point(lamp.position), lamp.color, lamp.range});
        if (plan_.lamps.size() >= kMaxLamps)
            return fail("with its lamps the scene has more than 255; use glowing cells");
        return {};
    }

    Result<> add_emitters() {
        for (Emitter emitter : contents_.emitters) {
            std::visit([&](auto& what) { what.filter = own_filter(what.filter); }, emitter.what);
            if (auto* edit = std::get_if<Edit>(&emitter.what)) {
                edit->material = ids_[edit->material];
                if (auto* sphere = std::get_if<Sphere>(&edit->shape))
                    sphere->center = placement_.point(sphere->center);
                if (auto* box = std::get_if<Box>(&edit->shape))
                    *box = placement_.box(intersect(*box, contents_.walls));
            } else if (auto* stamp = std::get_if<Stamp>(&emitter.what)) {
                stamp->at = placement_.box(extent_of(emitter.what).value_or(Box{})).min;
                stamp->quarter_turns += placement_.quarter_turns();
                SCREE_ASSIGN(stamp->model, own_model(stamp->model));
            } else if (auto* explosion = std::get_if<Explosion>(&emitter.what)) {
                explosion->center = placement_.point(explosion->center);
            } else {
                warn("its timed terrain would cover all of this scene, so it is left out");
                continue;
            }
            scene_.entries.push_back(
                {.place = place_, .schedule = {emitter.every, emitter.start, emitter.stop}});
            scene_.additions.push_back(std::move(emitter.what));
        }
        return {};
    }

    void add_functions() {
        for (DistanceFunction function : contents_.functions) {
            if (placement_.quarter_turns() != 0) {
                warn("a live function cannot be turned, so it is left out");
                continue;
            }
            function.origin = physics::cell_of(placement_.point(to_vec3(function.origin)));
            if (function.material) function.material = ids_[*function.material];
            scene_.functions.push_back(std::move(function));
        }
    }

private:
    void warn(std::string_view text) { scene_.warnings.push_back(place_.say(text)); }

    Result<std::shared_ptr<const Model>> own_model(const std::shared_ptr<const Model>& model) {
        std::shared_ptr<const Model>& own = models_[model];
        if (!own) {
            SCREE_ASSIGN(Model made, renumbered(*model, model->cells.box(), ids_));
            own = std::make_shared<const Model>(std::move(made));
        }
        return own;
    }

    /// Materials that the added scene does not know count as one does that no scene can name.
    [[nodiscard]] MaterialSet own_filter(const MaterialSet& filter) const {
        MaterialSet own = filter.contains(kLastGameMaterial + 1) ? MaterialSet::all() : MaterialSet();
        for (int index = 0; index < kMaterialIdCount; ++index) {
            const auto id = static_cast<MaterialId>(index);
            if (id != kAir && ids_[id] == kAir) continue;
            own.remove(ids_[id]);
            if (filter.contains(id)) own.add(ids_[id]);
        }
        return own;
    }

    const NestedContents& contents_;
    Placement placement_;
    const MaterialMap& ids_;
    const Place& place_;
    const NestingScene& scene_;
    Plan& plan_;
    std::map<std::shared_ptr<const Model>, std::shared_ptr<const Model>> models_;
};

}  // namespace

Placement::Placement(const Stamp& stamp) : turns_(stamp.quarter_turns & 3) {
    const Box& own = stamp.model->cells.box();
    shift_ = to_vec3(stamp.at) - min(direction(to_vec3(own.min)), direction(to_vec3(own.max)));
}

Vec3 Placement::direction(Vec3 own) const {
    for (int turn = 0; turn < turns_; ++turn) own = {own.z, own.y, -own.x};
    return own;
}

Box Placement::box(const Box& own) const {
    const Int3 one = physics::cell_of(point(to_vec3(own.min)));
    const Int3 other = physics::cell_of(point(to_vec3(own.max)));
    return {min(one, other), max(one, other)};
}

Result<NestedContents> NestedContents::of(Engine& engine) {
    NestedContents contents{.walls = engine.world().bounds(),
                            .smooth_materials = engine.smooth().materials(),
                            .bodies = engine.physics().bodies(),
                            .joints = engine.physics().joints(),
                            .lamps = engine.notes().lamps,
                            .animals = engine.physics().animals(),
                            .characters = engine.physics().characters()};
    SCREE_ASSIGN(contents.smooth, smooth_samples(engine));
    const uint64_t now = engine.world().tick();
    for (Emitter emitter : engine.emitters()) {
        const std::optional<uint64_t> next =
            ScheduledEdit{{}, emitter.every, emitter.start, emitter.stop}.next_firing(now);
        if (!next) continue;
        emitter.start = *next - now;
        if (emitter.stop != Emitter{}.stop) emitter.stop -= now;
        contents.emitters.push_back(std::move(emitter));
    }
    return contents;
}

Box NestedContents::extent() const {
    Box box = solid_box(smooth);
    for (const Body& body : bodies) box = unite(box, physics::cells_around(body));
    for (const Emitter& emitter : emitters)
        box = unite(box, intersect(walls, fit_around({&emitter.what, 1})));
    return box;
}

Result<> add_nested(const NestedContents& contents, const Stamp& stamp, const MaterialMap& ids,
                    const Place& place, const NestingScene& scene) {
    Nester nester(contents, stamp, ids, place, scene);
    SCREE_TRY(nester.add_smooth());
    SCREE_TRY(nester.add_movers());
    nester.add_functions();
    return nester.add_emitters();
}

Result<> add_samples(Engine& engine, const Stamp& samples, size_t layer) {
    SCREE_ASSIGN(FieldLayers layers, smooth_samples(engine));
    const Box& world = engine.world().bounds();
    CellGrid& grid = layers.at(layer);
    if (grid.box().empty()) {
        SCREE_ASSIGN(grid, CellGrid::create(world));
    }
    const Placement placement(samples);
    for_each_filled(samples.model->cells, [&](Int3 own, Cell sample) {
        const Int3 at = placement.box({own, own + Int3{1, 1, 1}}).min;
        if (world.contains(at) && density_of(sample.bits) > density_of(grid.at(at).bits))
            grid.set(at, sample);
    });
    return store_of(engine.smooth())->load(layers);
}

}  // namespace scree::scene
