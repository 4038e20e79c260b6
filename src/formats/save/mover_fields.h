// The names in JSON of characters, bodies and joints; see save_fields.h. Models are kept beside the JSON.
#pragma once

#include "formats/save/save_fields.h"

namespace scree::io::saved {

constexpr std::array<std::string_view, 5> names_of(const PathStatus&) {
    return {"idle", "searching", "walking", "arrived", "no-way"};
}

inline void fields(Members field, Rotation& rotation) {
    auto& [xyz, w] = rotation;
    field("xyz", xyz);
    field("w", w);
}

inline void fields(Members field, Waypoint& place) {
    auto& [x, z] = place;
    field("x", x);
    field("z", z);
}

inline void fields(Members field, MaterialCost& own) {
    auto& [material, cost] = own;
    field("material", material);
    field("cost", cost);
}

inline void fields(Members field, PartFrame& own) {
    auto& [frame, model, pivot] = own;
    field("frame", frame);
    field("pivot", pivot);
}

inline void fields(Members field, FigurePart& part) {
    auto& [name, frames] = part;
    // A file may name a part in any encoding, and JSON holds only UTF-8.
    name = Json::parse(Json(name).dump(-1, ' ', false, Json::error_handler_t::replace)).get<std::string>();
    field("name", name);
    field("frames", frames);
}

inline void fields(Members field, Figure& own) {
    auto& [parts, frame_count] = own;
    field("parts", parts);
    field("frame_count", frame_count);
}

inline void fields(Members field, CharacterDesc& own) {
    auto& [height, radius, speed, step, jump, drop, costs, figure] = own;
    field("height", height);
    field("radius", radius);
    field("speed", speed);
    field("step", step);
    field("jump", jump);
    field("drop", drop);
    field("costs", costs);
    field("figure", figure);
}

inline void fields(Members field, WalkProgress& own) {
    auto& [heading, stride, swing, lag, stalled, search_radius, resting, rested] = own;
    field("heading", heading);
    field("stride", stride);
    field("swing", swing);
    field("lag", lag);
    field("stalled", stalled);
    field("search_radius", search_radius);
    field("resting", resting);
    field("rested", rested);
}

inline void fields(Members field, Player& own) {
    auto& [position, velocity, yaw, pitch, view, route, lamp, footing, desc] = own;
    field("position", position);
    field("velocity", velocity);
    field("yaw", yaw);
    field("pitch", pitch);
    field("view", view);
    field("route", route);
    field("lamp", lamp);
    field("footing", footing);
    field("desc", desc);
}

inline void fields(Members field, PlayerState& player) {
    fields(field, static_cast<Player&>(player));
    fields(field, static_cast<WalkProgress&>(player));
}

inline void fields(Members field, Steering& steering) {
    auto& [forward, right, run, jump, dive] = steering;
    field("forward", forward);
    field("right", right);
    field("run", run);
    field("jump", jump);
    field("dive", dive);
}

inline void fields(Members field, Order& own) {
    auto& [steering, chase, goal] = own;
    field("steering", steering);
    field("chase", chase);
    field("goal", goal);
}

inline void fields(Members field, PathPoint& own) {
    auto& [position, jump] = own;
    field("position", position);
    field("jump", jump);
}

inline void fields(Members field, Character& own) {
    auto& [position, order, desc, velocity, yaw, footing, status, id] = own;
    field("position", position);
    field("order", order);
    field("desc", desc);
    field("velocity", velocity);
    field("yaw", yaw);
    field("footing", footing);
    field("status", status);
    field("id", id);
}

inline void fields(Members field, PathProgress& own) {
    auto& [path, arrived_within, awaits_path, next_path] = own;
    field("path", path);
    field("arrived_within", arrived_within);
    field("awaits_path", awaits_path);
    field("next_path", next_path);
}

inline void fields(Members field, CharacterState& character) {
    fields(field, static_cast<Character&>(character));
    fields(field, static_cast<WalkProgress&>(character));
    fields(field, static_cast<PathProgress&>(character));
}

inline void fields(Members field, SearchProgress& own) {
    auto& [due_in, cooldown] = own;
    field("due_in", due_in);
    field("cooldown", cooldown);
}

inline void fields(Members field, Animal& own) {
    auto& [kind, position, heading, wild, seed, id] = own;
    field("kind", kind);
    field("position", position);
    field("heading", heading);
    field("wild", wild);
    field("seed", seed);
    field("id", id);
}

inline void fields(Members field, AnimalState& animal) {
    auto& [rng, goal, urge, speed, stride, grazing, patience, velocity, footing, walk] =
        static_cast<AnimalProgress&>(animal);
    fields(field, static_cast<Animal&>(animal));
    field("dice", rng);
    field("flight", velocity);
    field("goal", goal);
    field("urge", urge);
    field("speed", speed);
    field("stride", stride);
    field("grazing", grazing);
    field("patience", patience);
    field("footing", footing);
    field("walk", walk);
}

inline void fields(Members field, WildlifeProgress& progress) {
    auto& [searches, ticks_to_search, arrivals] = progress;
    field("searches", searches);
    field("ticks_to_search", ticks_to_search);
    field("arrivals", arrivals);
}

inline void fields(Members field, Body& own) {
    auto& [model, position, rotation, velocity, spin, density, asleep, id, outlined, kinematic] = own;
    field("position", position);
    field("rotation", rotation);
    field("velocity", velocity);
    field("spin", spin);
    field("density", density);
    field("asleep", asleep);
    field("id", id);
    field("outlined", outlined);
    field("kinematic", kinematic);
}

inline void fields(Members field, BodyProgress& own) {
    auto& [fresh, outside, wet, search_radius, grace_ticks, bailing_ticks, still_ticks, still_position,
           still_rotation, next_in_island, load, force, torque] = own;
    field("fresh", fresh);
    field("outside", outside);
    field("wet", wet);
    field("search_radius", search_radius);
    field("grace_ticks", grace_ticks);
    field("bailing_ticks", bailing_ticks);
    field("still_ticks", still_ticks);
    field("still_position", still_position);
    field("still_rotation", still_rotation);
    field("next_in_island", next_in_island);
    field("load", load);
    field("force", force);
    field("torque", torque);
}

inline void fields(Members field, BodyRecord& record) {
    fields(field, static_cast<Body&>(record.body));
    fields(field, static_cast<BodyProgress&>(record.body));
    field("grid", record.grid);
}

inline void fields(Members field, JointLimits& limits) {
    auto& [low, high] = limits;
    field("low", low);
    field("high", high);
}

inline void fields(Members field, Joint& own) {
    auto& [kind, a, b, at, axis, to, length, position, limits, motor, motor_force, break_force, id] = own;
    field("kind", kind);
    field("a", a);
    field("b", b);
    field("at", at);
    field("axis", axis);
    field("to", to);
    field("length", length);
    field("position", position);
    field("limits", limits);
    field("motor", motor);
    field("motor_force", motor_force);
    field("break_force", break_force);
    field("id", id);
}

inline void fields(Members field, JointProgress& own) {
    auto& [body_a, body_b, on_a, on_b, frame_a, frame_b, impulse, torque, motor_impulse, low_impulse,
           high_impulse] = own;
    field("body_a", body_a);
    field("body_b", body_b);
    field("on_a", on_a);
    field("on_b", on_b);
    field("frame_a", frame_a);
    field("frame_b", frame_b);
    field("impulse", impulse);
    field("torque", torque);
    field("motor_impulse", motor_impulse);
    field("low_impulse", low_impulse);
    field("high_impulse", high_impulse);
}

inline void fields(Members field, JointState& joint) {
    fields(field, static_cast<Joint&>(joint));
    fields(field, static_cast<JointProgress&>(joint));
}

}  // namespace scree::io::saved
