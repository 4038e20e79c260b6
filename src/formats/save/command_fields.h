// The names in JSON of commands; see save_fields.h.
#pragma once

#include "formats/save/command_codec.h"
#include "formats/save/mover_fields.h"

namespace scree::io::saved {

constexpr std::array<std::string_view, 12> names_of(const Command&) {
    return {"advance",  "add",          "sculpt", "soften",     "add-emitter",    "remove-emitter",
            "set-wind", "set-collapse", "follow", "set-camera", "change-history", "physics"};
}
constexpr std::array<std::string_view, 14> names_of(const command::ToPhysics&) {
    return {"set-player",   "set-animal",    "steer",         "set-wildlife",    "add-body",
            "remove-body",  "set-body",      "push-body",     "add-joint",       "set-motor",
            "remove-joint", "add-character", "set-character", "remove-character"};
}
constexpr std::array<std::string_view, 3> names_of(const command::ChangeHistory::Action&) {
    return {"checkpoint", "undo", "redo"};
}

inline void fields(Members field, Aim& aim) {
    auto& [ray, hits, offset] = aim;
    // JSON has no infinity.
    std::optional<double> reach =
        std::isinf(ray.max_distance) ? std::nullopt : std::optional(ray.max_distance);
    field("origin", ray.origin);
    field("direction", ray.direction);
    field("max_distance", reach);
    field("hits", hits);
    field("offset", offset);
    ray.max_distance = reach.value_or(Ray{}.max_distance);
}

inline void fields(Members field, Emitter& own) {
    auto& [what, every, start, stop, id] = own;
    field("what", what);
    field("every", every);
    field("start", start);
    field("stop", stop);
    field("id", id);
}

inline void fields(Members field, BodyChange& own) {
    auto& [position, rotation, velocity, spin, density, kinematic, outlined] = own;
    field("position", position);
    field("rotation", rotation);
    field("velocity", velocity);
    field("spin", spin);
    field("density", density);
    field("kinematic", kinematic);
    field("outlined", outlined);
}

inline void fields(Members field, CharacterChange& own) {
    auto& [order, position, velocity, yaw, desc] = own;
    field("order", order);
    field("position", position);
    field("velocity", velocity);
    field("yaw", yaw);
    field("desc", desc);
}

inline void fields(Members field, command::Advance& own) {
    auto& [ticks] = own;
    field("ticks", ticks);
}

inline void fields(Members field, command::Add& own) {
    auto& [what, aim] = own;
    field("what", what);
    field("aim", aim);
}

inline void fields(Members field, command::Sculpt& own) {
    auto& [what] = own;
    field("what", what);
}

inline void fields(Members field, command::Soften& own) {
    auto& [sphere, strength] = own;
    field("sphere", sphere);
    field("strength", strength);
}

inline void fields(Members field, command::AddEmitter& own) {
    auto& [emitter] = own;
    field("emitter", emitter);
}

inline void fields(Members field, command::RemoveEmitter& own) {
    auto& [id] = own;
    field("id", id);
}

inline void fields(Members field, command::SetWind& own) {
    auto& [wind] = own;
    field("wind", wind);
}

inline void fields(Members field, command::SetCollapse& own) {
    auto& [collapses] = own;
    field("collapses", collapses);
}

inline void fields(Members field, command::Follow& own) {
    auto& [point] = own;
    field("point", point);
}

inline void fields(Members field, command::SetCamera& own) {
    auto& [camera] = own;
    field("camera", camera);
}

inline void fields(Members field, command::ChangeHistory& own) {
    auto& [action, keeps_player] = own;
    field("action", action);
    field("keeps_player", keeps_player);
}

inline void fields(Members field, command::SetPlayer& own) {
    auto& [before, after] = own;
    field("before", before);
    field("after", after);
}

inline void fields(Members field, command::SetAnimal& own) {
    auto& [before, after] = own;
    field("before", before);
    field("after", after);
}

inline void fields(Members field, command::Steer& own) {
    auto& [steering] = own;
    field("steering", steering);
}

inline void fields(Members field, command::SetWildlife& own) {
    auto& [count] = own;
    field("count", count);
}

inline void fields(Members field, command::AddBody& own) {
    auto& [body] = own;
    field("body", body);
}

inline void fields(Members field, command::RemoveBody& own) {
    auto& [id] = own;
    field("id", id);
}

inline void fields(Members field, command::SetBody& own) {
    auto& [id, change] = own;
    field("id", id);
    field("change", change);
}

inline void fields(Members field, command::PushBody& own) {
    auto& [id, linear, angular, point, is_impulse] = own;
    field("id", id);
    field("linear", linear);
    field("angular", angular);
    field("point", point);
    field("is_impulse", is_impulse);
}

inline void fields(Members field, command::AddJoint& own) {
    auto& [joint] = own;
    field("joint", joint);
}

inline void fields(Members field, command::SetMotor& own) {
    auto& [id, speed, force] = own;
    field("id", id);
    field("speed", speed);
    field("force", force);
}

inline void fields(Members field, command::RemoveJoint& own) {
    auto& [id] = own;
    field("id", id);
}

inline void fields(Members field, command::AddCharacter& own) {
    auto& [character] = own;
    field("character", character);
}

inline void fields(Members field, command::SetCharacter& own) {
    auto& [id, change] = own;
    field("id", id);
    field("change", change);
}

inline void fields(Members field, command::RemoveCharacter& own) {
    auto& [id] = own;
    field("id", id);
}

inline void fields(Members field, CommandSection& own) {
    auto& [commands, grids, uses] = own;
    field("commands", commands);
    field("grids", grids);
    field("uses", uses);
}

}  // namespace scree::io::saved
