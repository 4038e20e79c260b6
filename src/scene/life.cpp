#include "scene/life.h"

#include "core/access.h"
#include "engine/engine_impl.h"

namespace scree::scene {
namespace {

Result<> place_player(Engine& engine, const Plan& plan) {
    std::optional<Player>& player = engine.physics().player();
    player = plan.player;
    if (!plan.has_spawn) {
        Vec3 middle = engine.world().bounds().center();
        middle.y = engine.world().bounds().max.y;
        SCREE_ASSIGN(player->position, engine.ground_below(middle));
    }
    SCREE_TRY(impl_of(engine).ticker.free_player().wait());
    return impl_of(engine).ticker.update_camera(true);
}

/// Gives the id of each of the plan's bodies, or 0 for one that is left out.
Result<std::vector<BodyId>> place_bodies(Engine& engine, const Plan& plan, bool cut) {
    Physics& physics = engine.physics();
    for (const Body& saved : plan.gives("body") ? physics.bodies() : std::vector<Body>())
        SCREE_TRY(physics.remove_body(saved.id));
    std::vector<BodyId> ids;
    for (const BodyEntry& entry : plan.bodies) {
        ids.push_back(0);
        const bool outside = intersect(engine.world().bounds(), physics::cells_around(entry.body)).empty();
        if (outside && (cut || entry.nested)) continue;
        // Only a body that the scene itself defines must fit. A saved one has an id.
        SCREE_ASSIGN(ids.back(), entry.place.blame(cut || entry.nested || entry.body.id != 0
                                                       ? impl_of(physics).restore_body(entry.body)
                                                       : physics.add_body(entry.body)));
    }
    return ids;
}

/// `saved` are those that the engine had before the plan's bodies took the place of its own.
Result<> place_joints(Physics& physics, const Plan& plan, const std::vector<Joint>& saved,
                      const std::vector<BodyId>& ids) {
    std::vector<JointEntry> entries;
    if (plan.gives("body") || plan.gives("joint")) {
        for (const Joint& joint : physics.joints()) SCREE_TRY(physics.remove_joint(joint.id));
        for (const Joint& joint : plan.gives("joint") ? std::vector<Joint>() : saved)
            entries.push_back({plan.place, joint});
    }
    entries.insert(entries.end(), plan.joints.begin(), plan.joints.end());
    for (auto& [place, joint, a, b] : entries) {
        if (a) joint.a = ids[*a];
        if (b) joint.b = ids[*b];
        // A joint goes with a body that is left out.
        if (!physics.body(joint.a) || ((b || joint.b != 0) && !physics.body(joint.b))) continue;
        SCREE_TRY(place.blame(impl_of(physics).restore_joint(joint)));
    }
    return {};
}

Result<> place_characters(Engine& engine, const Plan& plan, bool cut) {
    Physics& physics = engine.physics();
    for (const Character& saved : plan.gives("character") ? physics.characters() : std::vector<Character>())
        SCREE_TRY(physics.remove_character(saved.id));
    std::vector<CharacterId> ids;
    for (const CharacterEntry& entry : plan.characters) {
        ids.push_back(0);
        if (cut && !engine.world().bounds().contains(physics::cell_of(entry.character.position))) continue;
        SCREE_ASSIGN(ids.back(), entry.place.blame(impl_of(physics).restore_character(entry.character)));
    }
    for (size_t i = 0; i < ids.size(); ++i) {
        const std::optional<size_t> chases = plan.characters[i].chases;
        if (chases && ids[i] != 0)
            SCREE_TRY(physics.set_character(ids[i], {.order = Order{.chase = ids[*chases]}}));
    }
    return {};
}

}  // namespace

Result<> bring_to_life(Engine& engine, const Plan& plan, bool cut) {
    Physics& physics = engine.physics();
    Notes& notes = engine.notes();
    if (plan.gives("lamp")) notes.lamps.clear();
    notes.lamps.insert(notes.lamps.end(), plan.lamps.begin(), plan.lamps.end());
    const std::vector<Joint> saved_joints = physics.joints();
    SCREE_ASSIGN(const std::vector<BodyId> ids, place_bodies(engine, plan, cut));
    SCREE_TRY(place_joints(physics, plan, saved_joints, ids));
    if (plan.gives("animal")) physics.animals().clear();
    std::ranges::copy_if(plan.animals, std::back_inserter(physics.animals()), [&](const Animal& animal) {
        return !cut || engine.world().bounds().contains(physics::cell_of(animal.position));
    });
    SCREE_TRY(place_characters(engine, plan, cut));
    if (plan.cell_mm) notes.cell_mm = plan.cell_mm;
    Blades& blades = notes.blades;
    blades.wind = plan.blade_wind.value_or(blades.wind);
    if (plan.gives("grass.model")) blades.models.clear();
    for (const BladeEntry& entry : plan.blades) blades.models.push_back(entry.model);
    physics.wildlife() = plan.wildlife.value_or(physics.wildlife());
    return plan.player ? place_player(engine, plan) : Result<>();
}

}  // namespace scree::scene
