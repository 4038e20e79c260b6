#include "c_api/arguments.h"
#include "c_api/objects.h"

using namespace scree;
using namespace scree::c_api;

namespace {

/// Calls `act` with the world's physics and the body's present state.
template <class Act>
ScreeStatus with_body(ScreeWorldId world, ScreeBodyId id, const Act& act) noexcept {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const Result<Body> body = own.engine.physics().body(id);
        if (!body) reject_id("this world", "body", id);
        act(own.engine.physics(), *body);
    });
}

std::optional<Vec3> point_of_action(const ScreeVec3* point) {
    return point != nullptr ? std::optional(to_vec3(*point, "point")) : std::nullopt;
}

}  // namespace

ScreeBodyDesc scree_default_body_desc() {
    return {.struct_size = sizeof(ScreeBodyDesc), .rotation = {0, 0, 0, 1}};
}

ScreeStatus scree_body_create(ScreeWorldId world, const ScreeBodyDesc* desc, ScreeBodyId* body) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const ScreeBodyDesc& given = description(desc);
        ScreeBodyId& id = required(body, "body");
        const Body wanted{.model = own.model(given.model),
                          .position = to_vec3(given.position, "position"),
                          .rotation = to_rotation(given.rotation, "rotation"),
                          .velocity = to_vec3(given.linear_velocity, "linear_velocity"),
                          .spin = to_vec3(given.angular_velocity, "angular_velocity"),
                          .density = finite(given.density, "density"),
                          .kinematic = given.kinematic};
        id = value_of(own.engine.physics().add_body(wanted));
    });
}

ScreeStatus scree_body_destroy(ScreeWorldId world, ScreeBodyId body) {
    return with_body(world, body, [&](Physics& physics, const Body&) { check(physics.remove_body(body)); });
}

ScreeStatus scree_world_get_bodies(ScreeWorldId world, const ScreeBodyId** bodies, size_t* count) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const ArrayOutput output(bodies, count, "bodies");
        own.listed_bodies = converted(own.engine.physics().bodies(), &Body::id);
        output.set(own.listed_bodies);
    });
}

ScreeStatus scree_body_get_state(ScreeWorldId world, ScreeBodyId body, ScreeBodyState* state) {
    return with_body(world, body, [&](const Physics& physics, const Body& now) {
        required(state, "state") = {.position = to_c(now.position),
                                    .rotation = to_c(now.rotation),
                                    .linear_velocity = to_c(now.velocity),
                                    .angular_velocity = to_c(now.spin),
                                    .mass = value_of(physics.mass(body)),
                                    .asleep = now.asleep};
    });
}

ScreeStatus scree_body_set_transform(ScreeWorldId world, ScreeBodyId body, ScreeVec3 position,
                                     ScreeQuat rotation) {
    return with_body(world, body, [&](Physics& physics, const Body&) {
        check(physics.set_body(body, {.position = to_vec3(position, "position"),
                                      .rotation = to_rotation(rotation, "rotation")}));
    });
}

ScreeStatus scree_body_set_velocity(ScreeWorldId world, ScreeBodyId body, ScreeVec3 linear,
                                    ScreeVec3 angular) {
    return with_body(world, body, [&](Physics& physics, const Body&) {
        check(physics.set_body(body,
                               {.velocity = to_vec3(linear, "linear"), .spin = to_vec3(angular, "angular")}));
    });
}

ScreeStatus scree_body_apply_force(ScreeWorldId world, ScreeBodyId body, ScreeVec3 force,
                                   const ScreeVec3* point) {
    return with_body(world, body, [&](Physics& physics, const Body&) {
        check(physics.add_force(body, to_vec3(force, "force"), point_of_action(point)));
    });
}

ScreeStatus scree_body_apply_impulse(ScreeWorldId world, ScreeBodyId body, ScreeVec3 impulse,
                                     const ScreeVec3* point) {
    return with_body(world, body, [&](Physics& physics, const Body&) {
        check(physics.add_impulse(body, to_vec3(impulse, "impulse"), point_of_action(point)));
    });
}
