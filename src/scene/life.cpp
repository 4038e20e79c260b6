#include "scene/life.h"

#include "physics/mechanics.h"

namespace scree::scene {
namespace {

Result<> place_player(Engine& engine, const Plan& plan) {
    std::optional<Player>& player = engine.physics().player();
    const std::optional<Player> saved = std::exchange(player, plan.player);
    if (!plan.has_spawn && saved) {
        player->position = saved->position;
    } else if (!plan.has_spawn) {
        Vec3 middle = engine.world().bounds().center();
        middle.y = engine.world().bounds().max.y;
        SCREE_ASSIGN(player->position, engine.ground_below(middle));
    }
    return engine.physics().mechanics().free_player();
}

}  // namespace

Result<> bring_to_life(Engine& engine, const Plan& plan) {
    Physics& physics = engine.physics();
    std::vector<Lamp>& lamps = engine.notes().lamps;
    lamps.insert(lamps.end(), plan.lamps.begin(), plan.lamps.end());
    for (const BodyEntry& entry : plan.bodies) {
        Body body = entry.body;
        body.position = body.position + to_vec3(body.model->cells.tight_box().size()) * 0.5;
        SCREE_TRY(entry.place.blame(physics.add_body(body)));
    }
    physics.animals().insert(physics.animals().end(), plan.animals.begin(), plan.animals.end());
    Blades& blades = engine.notes().blades;
    blades.wind = plan.wind.value_or(blades.wind);
    for (const BladeEntry& entry : plan.blades) blades.models.push_back(entry.model);
    physics.wildlife() = plan.wildlife.value_or(physics.wildlife());
    return plan.player ? place_player(engine, plan) : Result<>();
}

}  // namespace scree::scene
