#include "scene/plan/saved_keys.h"

namespace scree::scene {
namespace {

using Items = std::vector<Value>;

Value number_value(const std::string& key, double number) {
    return {.kind = Value::Kind::kReal, .key = key, .real = number};
}
Value list_value(const std::string& key, Items items) {
    return {.kind = Value::Kind::kArray, .key = key, .items = std::move(items)};
}

Value point_value(const std::string& key, Vec3 point) {
    return list_value(key,
                      {number_value(key, point.x), number_value(key, point.y), number_value(key, point.z)});
}

/// `keys_of` gives the items of each one's table.
template <class T, class KeysOf>
Value saved_list(const std::string& key, const std::vector<T>& list, KeysOf keys_of) {
    Items tables;
    for (const T& item : list)
        tables.push_back({.key = key, .items = keys_of(item), .saved_index = tables.size()});
    return list_value(key, std::move(tables));
}

Items camera_items(const Camera& camera) {
    return {point_value("position", camera.position), point_value("look_at", camera.look_at)};
}

std::optional<Value> saved_value(const io::SavedWorld& saved, const std::string& key) {
    const auto no_keys = [](const auto&) { return Items(); };
    if (key == "lamp")
        return saved_list(key, saved.lamps,
                          [](const Lamp& lamp) { return Items{point_value("position", lamp.position)}; });
    if (key == "animal")
        return saved_list(key, saved.movers.animals,
                          [](const Animal& animal) { return Items{point_value("at", animal.position)}; });
    if (key == "character")
        return saved_list(key, saved.movers.characters,
                          [](const Character& one) { return Items{point_value("spawn", one.position)}; });
    if (key == "body")
        return saved_list(key, saved.movers.bodies,
                          [](const Body& body) { return Items{point_value("velocity", body.velocity)}; });
    if (key == "joint") {
        return saved_list(key, saved.movers.joints, [](const Joint& joint) {
            return Items{point_value("at", joint.at), point_value("axis", joint.axis)};
        });
    }
    if (key == "smooth") return saved_list(key, saved.smooth_materials, no_keys);
    if (key == "grass")
        return Value{.key = key, .items = {saved_list("model", saved.blades.models, no_keys)}};
    if (key == "camera" && saved.camera) {
        Value camera{.key = key, .items = camera_items(*saved.camera)};
        camera.items.push_back(saved_list("key", saved.camera_path.keys, [](const CameraKey& one) {
            Items items = camera_items(one.camera);
            items.push_back(number_value("time", one.time));
            return items;
        }));
        return camera;
    }
    if (key != "player" || !saved.movers.player) return std::nullopt;
    Items route;
    for (const auto& [x, z] : saved.movers.player->route)
        route.push_back(list_value("route", {number_value("route", x), number_value("route", z)}));
    return Value{.key = key,
                 .items = {point_value("spawn", saved.movers.player->position),
                           list_value("route", std::move(route))}};
}

void set_places(Value& value, const Place& place) {
    value.place = place;
    for (Value& item : value.items) set_places(item, place);
}

}  // namespace

void add_saved_keys(Value& root, const io::SavedWorld& saved, const Override& change) {
    if (root.find(change.path[0]) != nullptr) return;
    if (std::optional<Value> value = saved_value(saved, change.path[0]))
        set_places(root.items.emplace_back(std::move(*value)), root.place);
}

}  // namespace scree::scene
