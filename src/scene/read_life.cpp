// The tables of a scene file that are not cells: the player, bodies, animals, lamps and smooth materials.
#include <scree/limits.h>
#include <scree/maze.h>

#include <numbers>

#include "scene/plan.h"

namespace scree::scene {
namespace {

const Keys kPlayerKeys{.known = {"spawn", "route", "view", "yaw", "pitch", "lamp"}};
const Keys kBodyKeys{
    .known = {"file", "at", "velocity", "spin", "rotate", "tilt", "density", "material", "cells", "outline"},
    .required = {"file", "at"}};
const Keys kAnimalKeys{.known = {"kind", "at", "yaw"}, .required = {"kind", "at"}};
const Keys kLampKeys{.known = {"position", "color", "range"}, .required = {"position"}};
const Keys kSmoothKeys{.known = {"material", "hard", "pattern", "texture", "texture_size"},
                       .required = {"material"}};
const Keys kMazeKeys{.known = {"corridors", "roof"}};

double read_angle(Reader& read, const Value* value, double most = 1e6) {
    return read.number(value, -most, most).value_or(0) * std::numbers::pi / 180;
}

Waypoint read_waypoint(Reader& read, const Value& value) {
    if (value.kind != Value::Kind::kArray || value.items.size() != 2) {
        read.expected(value, "a list of places such as [[60, 20], [60, 90]], each an x and a z");
        return {};
    }
    const auto at = [&](size_t i) {
        return read.number(&value.items[i], -kMaxCoordinate, kMaxCoordinate).value_or(0);
    };
    return {at(0), at(1)};
}

void read_player(Reader& read, const Value* value, Plan& plan) {
    if (value == nullptr) return;
    const Value& table = read.table(value, kPlayerKeys);
    const std::optional<Vec3> spawn = read.point(table.find("spawn"));
    if (spawn && length(*spawn) > 2.0 * kMaxCoordinate)
        read.reject(table.place, "'spawn' is beyond any world");
    Player& player = plan.player.emplace(Player{.position = spawn.value_or(Vec3{})});
    plan.has_spawn = spawn.has_value();
    player.yaw = player.heading = read_angle(read, table.find("yaw"));
    player.pitch = read_angle(read, table.find("pitch"), 89);
    player.view =
        static_cast<PlayerView>(read.choice(table.find("view"), {"scene", "first", "third"}).value_or(0));
    player.lamp = read.flag(table.find("lamp")).value_or(plan.maze.has_value());
    for (const Value& place : Reader::list(table.find("route")))
        player.route.push_back(read_waypoint(read, place));
}

BodyEntry read_body(Reader& read, const Value& value, const MaterialTable& materials) {
    const Value& table = read.table(&value, kBodyKeys);
    BodyEntry entry{.place = table.place,
                    .file = {.name = read.text(table.find("file")).value_or(""),
                             .at = Int3{},
                             .material = read.material(table.find("material"), materials),
                             .keys = {.cells = read.integer(table.find("cells"), 1, kMaxPosedSide)}}};
    if (entry.file.material == kAir) read.reject(table.place, "a body cannot be of air");
    if (entry.file.keys.cells) entry.file.keys.given = {"cells"};
    entry.body = {.position = read.point(table.find("at")).value_or(Vec3{}),
                  .rotation = Rotation::about({0, 1, 0}, read_angle(read, table.find("rotate"))) *
                              Rotation::about({1, 0, 0}, read_angle(read, table.find("tilt"))),
                  .velocity = read.point(table.find("velocity")).value_or(Vec3{}),
                  .spin = read.point(table.find("spin")).value_or(Vec3{}) * (std::numbers::pi / 180),
                  .density = read.number(table.find("density"), 1, 1e6).value_or(0),
                  .outlined = read.flag(table.find("outline")).value_or(false)};
    return entry;
}

Animal read_animal(Reader& read, const Value& value, uint64_t number) {
    const Value& table = read.table(&value, kAnimalKeys);
    return {.kind = static_cast<AnimalKind>(
                read.choice(table.find("kind"), {"sheep", "deer", "fox"}).value_or(0)),
            .position = read.point(table.find("at")).value_or(Vec3{}),
            .heading = read_angle(read, table.find("yaw")),
            .dice = number};
}

Lamp read_lamp(Reader& read, const Value& value) {
    const Value& table = read.table(&value, kLampKeys);
    return {read.point(table.find("position")).value_or(Vec3{}),
            read.color(table.find("color")).value_or(Lamp{}.color),
            read.number(table.find("range"), 0, kMaxLampRange).value_or(Lamp{}.range)};
}

SmoothEntry read_smooth(Reader& read, const Value& value, const MaterialTable& materials) {
    const Value& table = read.table(&value, kSmoothKeys);
    SmoothEntry entry{.place = table.place, .texture = read.text(table.find("texture"))};
    entry.material = {.material = read.material(table.find("material"), materials).value_or(kStone),
                      .hard = read.flag(table.find("hard")).value_or(false),
                      .texture_size = read.number(table.find("texture_size"), 0.01, 100'000).value_or(32)};
    if (const auto pattern =
            read.choice(table.find("pattern"), {"plain", "rock", "earth", "sand", "grass", "bricks"})) {
        entry.material.pattern = static_cast<Pattern>(*pattern);
    }
    if (entry.texture) entry.place = table.find("texture")->place;
    return entry;
}

}  // namespace

void read_life(Reader& read, const Value& root, Plan& plan) {
    if (const Value* value = root.find("maze")) {
        const Value& table = read.table(value, kMazeKeys);
        plan.maze = {
            value->place,
            static_cast<int>(read.integer(table.find("corridors"), 2, Maze::kMostCorridors).value_or(8)),
            read.flag(table.find("roof")).value_or(false)};
    }
    read_player(read, root.find("player"), plan);
    plan.wildlife = read.integer(root.find("wildlife"), 0, 256);
    for (const Value& body : Reader::list(root.find("body")))
        plan.bodies.push_back(read_body(read, body, plan.materials));
    for (const Value& animal : Reader::list(root.find("animal"))) {
        plan.animals.push_back(read_animal(read, animal, plan.seed.value_or(0) * 977 + plan.animals.size()));
    }
    for (const Value& lamp : Reader::list(root.find("lamp"))) {
        plan.lamps.push_back(read_lamp(read, lamp));
        if (plan.lamps.size() >= kMaxLamps)
            read.reject(lamp.place, "a scene has room for 255 lamps; use glowing cells");
    }
    for (const Value& smooth : Reader::list(root.find("smooth"))) {
        plan.smooth.push_back(read_smooth(read, smooth, plan.materials));
    }
}

}  // namespace scree::scene
