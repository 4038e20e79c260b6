// The tables of a scene file that are not cells: the player, characters, bodies, joints, animals, lamps and
// smooth materials. Each is read over the item of a save that it stands for, so a key that is not given
// changes nothing.
#include <fmt/format.h>
#include <scree/limits.h>
#include <scree/maze.h>

#include <numbers>

#include "physics/character/character_desc.h"
#include "physics/rigid/joints.h"
#include "scene/plan/plan.h"

namespace scree::scene {
namespace {

const Keys kPlayerKeys{.known = {"spawn", "route", "view", "yaw", "pitch", "lamp", "file", "height", "radius",
                                 "speed", "step", "jump"}};
const Keys kCharacterKeys{.known = {"spawn", "goal", "chase", "name", "yaw", "file", "height", "radius",
                                    "speed", "step", "jump", "drop", "costs"},
                          .required = {"spawn"}};
const Keys kBodyKeys{.known = {"file", "at", "velocity", "spin", "rotate", "tilt", "density", "material",
                               "cells", "outline", "name", "kinematic"},
                     .required = {"file", "at"}};
const Keys kJointKeys{.known = {"kind", "a", "b", "at", "axis", "to", "length", "limits", "motor",
                                "motor_force", "break_force"},
                      .required = {"kind", "a", "at"}};
const Keys kAnimalKeys{.known = {"kind", "at", "yaw"}, .required = {"kind", "at"}};
const Keys kLampKeys{.known = {"position", "color", "range"}, .required = {"position"}};
const Keys kSmoothKeys{.known = {"material", "hard", "pattern", "texture", "texture_size"},
                       .required = {"material"}};
const Keys kMazeKeys{.known = {"corridors", "roof"}};

std::optional<double> read_angle(Reader& read, const Value* value, double most = 1e6) {
    const std::optional<double> degrees = read.number(value, -most, most);
    return degrees ? std::optional(*degrees * std::numbers::pi / 180) : std::nullopt;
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

/// Gives the file of its figure, if it names one.
std::optional<FigureFile> read_desc(Reader& read, const Value& table, const MaterialTable& materials,
                                    CharacterDesc& desc) {
    for (const auto& [key, field, low, high] : physics::kDescRanges)
        desc.*field = read.number(table.find(key), low, high).value_or(desc.*field);
    if (const Value* costs = table.find("costs")) {
        if (costs->kind != Value::Kind::kTable) read.expected(*costs, "a table such as { water = 10 }");
        desc.costs.clear();
        for (const Value& cost : costs->items) {
            const Value name{
                .kind = Value::Kind::kText, .key = "costs", .place = cost.place, .text = cost.key};
            desc.costs.push_back({read.material(&name, materials).value_or(kAir),
                                  read.number(&cost, 0.125, kImpassable).value_or(1)});
        }
    }
    const Value* file = table.find("file");
    return file != nullptr ? std::optional(FigureFile{file->place, read.text(file).value_or("")})
                           : std::nullopt;
}

CharacterEntry read_character(Reader& read, const Value& value, Character character,
                              const MaterialTable& materials) {
    const Value& table = read.table(&value, kCharacterKeys);
    character.position = read.point(table.find("spawn")).value_or(character.position);
    character.yaw = read_angle(read, table.find("yaw")).value_or(character.yaw);
    if (const std::optional<Vec3> goal = read.point(table.find("goal"))) character.order = {.goal = goal};
    if (table.find("goal") != nullptr && table.find("chase") != nullptr)
        read.reject(table.place, "a character has a 'goal' or a 'chase', and not both");
    std::optional<FigureFile> figure = read_desc(read, table, materials, character.desc);
    return {table.place, std::move(character), std::move(figure), read.text(table.find("name")).value_or("")};
}

void read_characters(Reader& read, std::span<const Value> tables, const io::SavedWorld& saved, Plan& plan) {
    for (const Value& table : tables) {
        CharacterEntry entry =
            read_character(read, table, saved_item(table, saved.movers.characters), plan.materials);
        if (entry.name == "player" || (!entry.name.empty() && std::ranges::count(plan.characters, entry.name,
                                                                                 &CharacterEntry::name) > 0))
            read.reject(entry.place, fmt::format("the name '{}' is taken", entry.name));
        plan.characters.push_back(std::move(entry));
    }
    for (size_t i = 0; i < tables.size(); ++i) {
        const Value* chase = tables[i].find("chase");
        const std::optional<std::string> name = read.text(chase);
        if (!name) continue;
        const auto found = std::ranges::find(plan.characters, *name, &CharacterEntry::name);
        if (*name == "player") {
            plan.characters[i].character.order = {.chase = kPlayerId};
        } else if (!name->empty() && *name == plan.characters[i].name) {
            read.reject(chase->place, "a character cannot chase itself");
        } else if (found != plan.characters.end() && !name->empty()) {
            plan.characters[i].chases = found - plan.characters.begin();
        } else {
            read.reject(
                chase->place,
                fmt::format(
                    "no character is named '{}'; chase \"player\", or give a [[character]] that 'name'",
                    *name));
        }
    }
}

void read_player(Reader& read, const Value* value, const std::optional<Player>& saved, Plan& plan) {
    if (value == nullptr) return;
    const Value& table = read.table(value, kPlayerKeys);
    const std::optional<Vec3> spawn = read.point(table.find("spawn"));
    if (spawn && length(*spawn) > 2.0 * kMaxCoordinate)
        read.reject(table.place, "'spawn' is beyond any world");
    Player& player = plan.player.emplace(saved.value_or(Player{.lamp = plan.maze.has_value()}));
    player.position = spawn.value_or(player.position);
    plan.has_spawn = spawn || saved;
    if (const std::optional<double> yaw = read_angle(read, table.find("yaw"))) player.yaw = *yaw;
    player.pitch = read_angle(read, table.find("pitch"), 89).value_or(player.pitch);
    if (const auto view = read.choice(table.find("view"), {"scene", "first", "third"}))
        player.view = static_cast<PlayerView>(*view);
    player.lamp = read.flag(table.find("lamp")).value_or(player.lamp);
    plan.player_figure = read_desc(read, table, plan.materials, player.desc);
    if (table.find("route") != nullptr) player.route.clear();
    for (const Value& place : Reader::list(table.find("route")))
        player.route.push_back(read_waypoint(read, place));
}

BodyEntry read_body(Reader& read, const Value& value, Body body, const MaterialTable& materials) {
    const Value& table = read.table(&value, kBodyKeys);
    FileEntry file{.name = read.text(table.find("file")).value_or(""),
                   .at = Int3{},
                   .material = read.material(table.find("material"), materials),
                   .keys = {.cells = read.integer(table.find("cells"), 1, kMaxPosedSide)}};
    if (file.material == kAir) read.reject(table.place, "a body cannot be of air");
    if (file.keys.cells) file.keys.given = {"cells"};
    if (file.keys.cells && file.name.empty()) read.reject(table.place, "'cells' needs 'file'");
    const std::optional<double> rotate = read_angle(read, table.find("rotate"));
    const std::optional<double> tilt = read_angle(read, table.find("tilt"));
    // A saved body's rotation is a turn about y after a lean, and the one that is not given stays.
    const Rotation turn = Rotation::about({0, 1, 0}, 2 * std::atan2(body.rotation.xyz.y, body.rotation.w));
    if (rotate || tilt) {
        body.rotation = (rotate ? Rotation::about({0, 1, 0}, *rotate) : turn) *
                        (tilt ? Rotation::about({1, 0, 0}, *tilt) : turn.inverse() * body.rotation);
    }
    body.velocity = read.point(table.find("velocity")).value_or(body.velocity);
    if (const std::optional<Vec3> spin = read.point(table.find("spin")))
        body.spin = *spin * (std::numbers::pi / 180);
    body.density = read.number(table.find("density"), 1, 1e6).value_or(body.density);
    body.outlined = read.flag(table.find("outline")).value_or(body.outlined);
    body.kinematic = read.flag(table.find("kinematic")).value_or(body.kinematic);
    const auto moves = [](const Value& item) {
        return item.overridden && item.key != "outline" && item.key != "name";
    };
    body.asleep = body.asleep && std::ranges::none_of(table.items, moves);
    return {table.place,     std::move(file),
            std::move(body), read.point(table.find("at")),
            false,           read.text(table.find("name")).value_or("")};
}

std::optional<size_t> read_body_name(Reader& read, const Value* value, const std::vector<BodyEntry>& bodies) {
    const std::optional<std::string> name = read.text(value);
    if (!name) return std::nullopt;
    const auto found = std::ranges::find(bodies, *name, &BodyEntry::name);
    if (found != bodies.end() && !name->empty()) return found - bodies.begin();
    read.reject(value->place, fmt::format("no body is named '{}'; give a [[body]] that 'name'", *name));
    return std::nullopt;
}

JointEntry read_joint(Reader& read, const Value& value, Joint joint, const std::vector<BodyEntry>& bodies) {
    const Value& table = read.table(&value, kJointKeys);
    if (const auto kind = read.choice(table.find("kind"), {"fixed", "hinge", "ball", "slider", "rope"}))
        joint.kind = static_cast<JointKind>(*kind);
    const auto read_travel = [&](const Value* given) {
        return joint.kind == JointKind::kSlider ? read.number(given, -1e6, 1e6) : read_angle(read, given);
    };
    joint.at = read.point(table.find("at")).value_or(joint.at);
    joint.axis = read.point(table.find("axis")).value_or(joint.axis);
    if (const std::optional<Vec3> to = read.point(table.find("to"))) joint.to = to;
    joint.length = read.number(table.find("length"), 0, 1e6).value_or(joint.length);
    if (const Value* limits = table.find("limits")) {
        if (limits->kind == Value::Kind::kArray && limits->items.size() == 2) {
            joint.limits = {read_travel(&limits->items.front()).value_or(0),
                            read_travel(&limits->items.back()).value_or(0)};
        } else {
            read.expected(*limits, "a low and a high limit, such as [-90, 90]");
        }
    }
    if (const std::optional<double> motor = read_travel(table.find("motor"))) joint.motor = motor;
    joint.motor_force = read.number(table.find("motor_force"), 0, 1e18).value_or(joint.motor_force);
    if (const Value* force = table.find("motor_force"); force != nullptr && !joint.motor)
        read.reject(force->place, "'motor_force' needs a 'motor'; motor = 0 makes a brake");
    joint.break_force = read.number(table.find("break_force"), 0, 1e18).value_or(joint.break_force);
    JointEntry entry{table.place, joint, read_body_name(read, table.find("a"), bodies),
                     read_body_name(read, table.find("b"), bodies)};
    if (const Result<> valid = physics::check_joint(joint); !valid)
        read.reject(table.place, valid.error().message);
    if (entry.a && entry.a == entry.b) read.reject(table.place, "a joint's 'a' and 'b' are the same body");
    return entry;
}

Animal read_animal(Reader& read, const Value& value, Animal animal) {
    const Value& table = read.table(&value, kAnimalKeys);
    if (const auto kind = read.choice(table.find("kind"), {"sheep", "deer", "fox"}))
        animal.kind = static_cast<AnimalKind>(*kind);
    animal.position = read.point(table.find("at")).value_or(animal.position);
    animal.heading = read_angle(read, table.find("yaw")).value_or(animal.heading);
    return animal;
}

Lamp read_lamp(Reader& read, const Value& value, const Lamp& lamp) {
    const Value& table = read.table(&value, kLampKeys);
    return {read.point(table.find("position")).value_or(lamp.position),
            read.color(table.find("color")).value_or(lamp.color),
            read.number(table.find("range"), 0, kMaxLampRange).value_or(lamp.range)};
}

SmoothEntry read_smooth(Reader& read, const Value& value, SmoothMaterial material,
                        const MaterialTable& materials) {
    const Value& table = read.table(&value, kSmoothKeys);
    material.material = read.material(table.find("material"), materials).value_or(material.material);
    material.hard = read.flag(table.find("hard")).value_or(material.hard);
    material.texture_size =
        read.number(table.find("texture_size"), 0.01, 100'000).value_or(material.texture_size);
    if (const auto pattern =
            read.choice(table.find("pattern"), {"plain", "rock", "earth", "sand", "grass", "bricks"})) {
        material.pattern = static_cast<Pattern>(*pattern);
        material.texture = nullptr;
    }
    const Value* texture = table.find("texture");
    return {texture != nullptr ? texture->place : table.place, read.text(texture), std::move(material)};
}

}  // namespace

void read_life(Reader& read, const Value& root, const io::SavedWorld& saved, Plan& plan) {
    if (const Value* value = root.find("maze")) {
        const Value& table = read.table(value, kMazeKeys);
        plan.maze = {
            value->place,
            static_cast<int>(read.integer(table.find("corridors"), 2, Maze::kMostCorridors).value_or(8)),
            read.flag(table.find("roof")).value_or(false)};
    }
    read_player(read, root.find("player"), saved.movers.player, plan);
    read_characters(read, Reader::list(root.find("character")), saved, plan);
    plan.wildlife = read.integer(root.find("wildlife"), 0, 256);
    for (const Value& body : Reader::list(root.find("body"))) {
        BodyEntry entry = read_body(read, body, saved_item(body, saved.movers.bodies), plan.materials);
        if (!entry.name.empty() && std::ranges::count(plan.bodies, entry.name, &BodyEntry::name) > 0)
            read.reject(entry.place, fmt::format("two bodies are named '{}'", entry.name));
        plan.bodies.push_back(std::move(entry));
    }
    for (const Value& joint : Reader::list(root.find("joint")))
        plan.joints.push_back(read_joint(read, joint, saved_item(joint, saved.movers.joints), plan.bodies));
    for (const Value& animal : Reader::list(root.find("animal"))) {
        const Animal fresh{.seed = plan.seed.value_or(0) * 977 + plan.animals.size()};
        plan.animals.push_back(read_animal(
            read, animal, animal.saved_index ? Animal(saved_item(animal, saved.movers.animals)) : fresh));
    }
    for (const Value& lamp : Reader::list(root.find("lamp"))) {
        plan.lamps.push_back(read_lamp(read, lamp, saved_item(lamp, saved.lamps)));
        if (plan.lamps.size() >= kMaxLamps)
            read.reject(lamp.place, "a scene has room for 255 lamps; use glowing cells");
    }
    for (const Value& smooth : Reader::list(root.find("smooth"))) {
        plan.smooth.push_back(
            read_smooth(read, smooth, saved_item(smooth, saved.smooth_materials), plan.materials));
    }
}

}  // namespace scree::scene
