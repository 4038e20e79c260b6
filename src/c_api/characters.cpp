#include <scree/files.h>

#include <cmath>

#include "c_api/arguments.h"
#include "c_api/objects.h"

using namespace scree;
using namespace scree::c_api;

static_assert(SCREE_PLAYER_ID == kPlayerId);

namespace {

Character character_of(const Physics& physics, ScreeCharacterId id) {
    Result<Character> character = physics.character(id);
    if (!character) reject_id("this world", "character", id);
    return *std::move(character);
}

/// Applies the CharacterChange that `describe` returns.
template <class Describe>
ScreeStatus change_character(ScreeWorldId world, ScreeCharacterId id, const Describe& describe) noexcept {
    return with<WorldObject>(world, [&](WorldObject& own) {
        Physics& physics = own.engine.physics();
        check(physics.set_character(character_of(physics, id).id, describe(physics)));
    });
}

ScreePathStatus path_status_of(PathStatus status) {
    switch (status) {
        case PathStatus::kIdle:
            break;
        case PathStatus::kSearching:
            return SCREE_PATH_SEARCHING;
        case PathStatus::kWalking:
            return SCREE_PATH_WALKING;
        case PathStatus::kArrived:
            return SCREE_PATH_ARRIVED;
        case PathStatus::kNoWay:
            return SCREE_PATH_NO_WAY;
    }
    return SCREE_PATH_IDLE;
}

double steering_axis(double value, const char* name) {
    if (std::abs(finite(value, name)) > 1) reject("`{}` must be from -1 to 1, not {}", name, value);
    return value;
}

}  // namespace

ScreeCharacterDesc scree_default_character_desc() {
    const CharacterDesc usual;
    return {.struct_size = sizeof(ScreeCharacterDesc),
            .height = usual.height,
            .radius = usual.radius,
            .speed = usual.speed,
            .step_height = usual.step,
            .jump_height = usual.jump};
}

ScreeStatus scree_character_create(ScreeWorldId world, const ScreeCharacterDesc* desc,
                                   ScreeCharacterId* character) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const ScreeCharacterDesc& given = description(desc);
        ScreeCharacterId& id = required(character, "character");
        Character wanted{.position = to_vec3(given.position, "position"),
                         .desc = {.height = finite(given.height, "height"),
                                  .radius = finite(given.radius, "radius"),
                                  .speed = finite(given.speed, "speed"),
                                  .step = finite(given.step_height, "step_height"),
                                  .jump = finite(given.jump_height, "jump_height")}};
        if (given.vox_path != nullptr) {
            wanted.desc.figure =
                std::make_shared<Figure>(value_of(read_figure(to_path(given.vox_path, "vox_path"))));
        }
        id = value_of(own.engine.physics().add_character(wanted));
    });
}

ScreeStatus scree_character_destroy(ScreeWorldId world, ScreeCharacterId character) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        Physics& physics = own.engine.physics();
        check(physics.remove_character(character_of(physics, character).id));
    });
}

ScreeStatus scree_world_get_characters(ScreeWorldId world, const ScreeCharacterId** characters,
                                       size_t* count) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const ArrayOutput output(characters, count, "characters");
        own.listed_characters = converted(own.engine.physics().characters(), &Character::id);
        output.set(own.listed_characters);
    });
}

ScreeStatus scree_character_get_state(ScreeWorldId world, ScreeCharacterId character,
                                      ScreeCharacterState* state) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const Character now = character_of(own.engine.physics(), character);
        required(state, "state") = {.position = to_c(now.position),
                                    .velocity = to_c(now.velocity),
                                    .yaw = now.yaw,
                                    .path_status = path_status_of(now.status),
                                    .on_ground = now.footing == Footing::kGround,
                                    .swimming = now.footing == Footing::kSwimming};
    });
}

ScreeStatus scree_character_set_position(ScreeWorldId world, ScreeCharacterId character, ScreeVec3 position) {
    return change_character(world, character, [&](const Physics&) {
        return CharacterChange{.position = to_vec3(position, "position")};
    });
}

ScreeStatus scree_character_walk_to(ScreeWorldId world, ScreeCharacterId character, ScreeVec3 goal) {
    return change_character(world, character, [&](const Physics&) {
        return CharacterChange{.order = Order{.goal = to_vec3(goal, "goal")}};
    });
}

ScreeStatus scree_character_chase(ScreeWorldId world, ScreeCharacterId character, ScreeCharacterId target) {
    return change_character(world, character, [&](const Physics& physics) {
        if (target == kPlayerId && !physics.player())
            throw Failure(SCREE_ERROR_INVALID_ID, "this world has no player to chase");
        const CharacterId chased = target == kPlayerId ? target : character_of(physics, target).id;
        return CharacterChange{.order = Order{.chase = chased}};
    });
}

ScreeStatus scree_character_steer(ScreeWorldId world, ScreeCharacterId character, ScreeSteering steering) {
    return change_character(world, character, [&](const Physics&) {
        const Steering wanted{.forward = steering_axis(steering.forward, "forward"),
                              .right = steering_axis(steering.right, "right"),
                              .run = steering.run,
                              .jump = steering.jump};
        return CharacterChange{.order = Order{.steering = wanted}, .yaw = finite(steering.yaw, "yaw")};
    });
}
