// Turns a world into the records of its JSON section, for saving it and for hashing it.
#include <map>

#include "core/hasher.h"
#include "core/text.h"
#include "core/try.h"
#include "formats/save/save_sections.h"

namespace scree::io {

Result<> describe(const SavedWorld& world, const std::function<Result<uint32_t>(const Model&)>& add_model,
                  WorldSection& section) {
    std::map<const Model*, uint32_t> grids;
    // A model that is shared is added once.
    const auto grid_of = [&](const Model* model) -> Result<uint32_t> {
        if (model == nullptr) return fail("an emitter's stamp has no model");
        if (!grids.contains(model)) {
            SCREE_ASSIGN(grids[model], add_model(*model));
        }
        return grids[model];
    };
    const auto record_of = [&](const Emitter& emitter) -> Result<EmitterRecord> {
        EmitterRecord record{emitter};
        if (const auto* stamp = std::get_if<Stamp>(&emitter.what)) {
            SCREE_ASSIGN(record.grid, grid_of(stamp->model.get()));
        }
        return record;
    };
    section.seed = world.seed;
    section.tick = world.tick;
    section.collapse = world.collapse;
    section.wind = world.wind;
    section.has_flow = !world.flow.empty();
    section.has_flying = !world.flying.empty();
    section.has_pending = !world.pending.empty();
    section.materials = world.materials;
    for (const Emitter& emitter : world.emitters) {
        SCREE_ASSIGN(section.emitters.emplace_back(), record_of(emitter));
    }
    if (const std::optional<SavedLand>& land = world.land) {
        LandRecord& record =
            section.land.emplace(LandRecord{{}, land->has_generator, land->window, land->view_distance});
        for (const Addition& addition : land->additions) {
            SCREE_ASSIGN(record.additions.emplace_back(), record_of({addition}));
        }
        for (const LateFiring& firing : land->backlog) {
            SCREE_ASSIGN(EmitterRecord emitter, record_of(firing.emitter));
            record.backlog.push_back({std::move(emitter), firing.window, firing.received});
        }
        record.missing_regions = land->damage.missing;
    }
    const auto& [player, steering, bodies, animals, wildlife, wildlife_progress, joints, contacts, pieces,
                 characters, search] = world.movers;
    for (const BodyState& body : bodies) {
        SCREE_ASSIGN(const uint32_t grid, grid_of(body.model.get()));
        section.bodies.push_back({body, grid});
    }
    section.joints = joints;
    section.pieces = pieces;
    section.has_contacts = !contacts.awake.pairs.empty() || !contacts.asleep.pairs.empty();
    section.player = player;
    section.characters = characters;
    section.search = search;
    SCREE_TRY(for_each_figure_model(section.player, section.characters,
                                    [&](const std::shared_ptr<const Model>& model) -> Result<> {
                                        section.figure_grids.emplace_back();
                                        if (!model) return {};
                                        SCREE_ASSIGN(section.figure_grids.back(), grid_of(model.get()));
                                        return {};
                                    }));
    section.steering = steering;
    section.animals = animals;
    section.wildlife = wildlife;
    section.wildlife_progress = wildlife_progress;
    section.colliders = static_cast<uint32_t>(world.colliders.size());
    section.readbacks = static_cast<uint32_t>(world.readbacks.size());
    for (const SmoothMaterial& material : world.smooth_materials) {
        const ByteImage* texture = material.texture.get();
        section.smooth_materials.push_back({material,
                                            static_cast<uint16_t>(texture != nullptr ? texture->width : 0),
                                            static_cast<uint16_t>(texture != nullptr ? texture->height : 0)});
    }
    return {};
}

Result<> check_description(const SavedWorld& world) {
    WorldSection section{.grids = {{.palette = world.model.palette}}};
    const auto add_model = [&](const Model& model) -> Result<uint32_t> {
        section.grids.push_back({model.cells.box(), model.palette});
        return static_cast<uint32_t>(section.grids.size() - 1);
    };
    SCREE_TRY(describe(world, add_model, section));
    SCREE_ASSIGN(const std::string text, to_json(section));
    return check_section_size(WorldSection::kName, text.size(), kMaxJsonBytes);
}

Result<> check_section_size(std::string_view name, uint64_t bytes, uint64_t max_bytes) {
    if (bytes <= max_bytes) return {};
    return fail("the section '{}' would hold {}; the limit is {}", name, format_bytes(bytes),
                format_bytes(max_bytes));
}

Result<uint64_t> hash_description(SavedWorld world) {
    for (Emitter& emitter : world.emitters) emitter.id = 0;
    for (BodyState& body : world.movers.bodies) body.id = 0;
    std::map<CharacterId, CharacterId> places{{kPlayerId, kPlayerId}};
    for (AnimalState& animal : world.movers.animals)
        places.emplace(std::exchange(animal.id, 0), places.size());
    for (CharacterState& one : world.movers.characters)
        places.emplace(std::exchange(one.id, 0), places.size());
    for (CharacterState& one : world.movers.characters) {
        if (CharacterId& chased = one.order.chase; chased != 0)
            chased = places.contains(chased) ? places[chased] : kPlayerId - 1;
    }
    for (JointState& joint : world.movers.joints) joint.id = joint.a = joint.b = 0;
    world.movers.pieces = 0;
    // Of smooth materials, only hardness changes what happens.
    std::erase_if(world.smooth_materials, [](const SmoothMaterial& one) { return !one.hard; });
    for (SmoothMaterial& one : world.smooth_materials) one = {.material = one.material, .hard = true};
    std::ranges::sort(world.smooth_materials, {}, &SmoothMaterial::material);
    if (world.land) {
        for (LateFiring& firing : world.land->backlog) firing.emitter.id = 0;
        world.land->view_distance = 0;
    }
    WorldSection section;
    SCREE_TRY(describe(
        world,
        [](const Model& model) -> Result<uint32_t> { return static_cast<uint32_t>(hash_cells(model.cells)); },
        section));
    SCREE_ASSIGN(const std::string text, to_json(section));
    Hasher hasher;
    hasher.add(text);
    if (section.has_contacts) hasher.add(contacts_to_bytes(world.movers.contacts));
    for (const auto* list : {&world.colliders, &world.readbacks}) {
        for (const std::string& bytes : *list) hasher.add(bytes);
    }
    return hasher.add(world.pending).value();
}

}  // namespace scree::io
