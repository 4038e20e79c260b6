// The top level of a scene file.
#include <fmt/format.h>
#include <scree/limits.h>

#include <algorithm>

#include "core/text.h"
#include "formats/toml/material_reader.h"
#include "scene/plan/maze.h"
#include "scene/plan/plan.h"

namespace scree::scene {

const Keys kSceneKeys{
    .known = {"size",   "seed",          "camera",          "sky",      "add",      "margin",
              "floor",  "software_size", "software_window", "material", "reaction", "player",
              "body",   "animal",        "wildlife",        "lamp",     "smooth",   "maze",
              "window", "view_distance", "grass",           "cell_mm",  "collapse", "joint",
              "wind",   "character"}};

namespace {

const Keys kCameraKeys{.known = {"position", "look_at", "up", "fov", "orthographic", "aperture", "key"}};
const Keys kCameraPathKeys{.known = {"time", "position", "look_at", "up", "fov", "orthographic", "aperture"},
                           .required = {"time"}};
const Keys kSkyKeys{.known = {"hour", "sun", "sea_level", "haze", "color", "day_seconds"}};

/// The value of `key`, unless it is from the file and an override set `rival`, which it would hide.
const Value* unless_overridden(const Value& table, std::string_view key, std::string_view rival) {
    const Value* value = table.find(key);
    const Value* other = table.find(rival);
    return value != nullptr && !value->overridden && other != nullptr && other->overridden ? nullptr : value;
}

std::optional<Int3> read_size(Reader& read, const Value* value) {
    const std::optional<Int3> size = read.cell(value, 1, kMaxSide);
    if (!size) return std::nullopt;
    const Result<> allowed = check_size({{}, *size});
    return allowed ? size : read.reject(value->place, allowed.error().message);
}

void read_extent(Reader& read, const Value& root, Plan& plan) {
    plan.software_size = read_size(read, root.find("software_size"));
    plan.margin = read.integer(root.find("margin"), 0, kMaxSide);
    plan.floor = read.flag(root.find("floor"));
    const Value* size = root.find("size");
    if (size == nullptr) return;
    plan.size_place = size->place;
    if (size->overridden) plan.software_size.reset();
    if (size->kind == Value::Kind::kArray) {
        plan.size = read_size(read, size);
    } else if (lower_case(size->text) == "fit") {
        plan.fit = true;
    } else {
        read.expected(*size, "[x, y, z] or \"fit\"");
    }
}

CameraKeys read_camera_keys(Reader& read, const Value& table) {
    return {
        .place = table.place,
        .position = read.point(table.find("position")),
        .look_at = read.point(table.find("look_at")),
        .up = read.point(table.find("up")),
        .fov = read.number(table.find("fov"), 0.001, 179.999),
        .orthographic = read.number(unless_overridden(table, "orthographic", "fov"), 0.001, kMaxCoordinate),
        .aperture = read.number(table.find("aperture"), 0, kMaxSide),
        .time = read.number(table.find("time"), 0, 1e9).value_or(0),
    };
}

void read_camera(Reader& read, const Value* value, const CameraPath& saved, Plan& plan) {
    const Value& table = read.table(value, kCameraKeys);
    if (table.items.empty()) return;
    plan.camera = read_camera_keys(read, table);
    std::vector<CameraKeys>& path = plan.camera_path;
    for (const Value& key : Reader::list(table.find("key"))) {
        CameraKeys& keys = path.emplace_back(read_camera_keys(read, read.table(&key, kCameraPathKeys)));
        if (!key.saved_index) continue;
        const Camera camera = saved_item(key, saved.keys).camera;
        keys.orthographic = keys.orthographic.value_or(keys.fov ? 0 : camera.orthographic);
        keys.up = keys.up.value_or(camera.up);
        keys.fov = keys.fov.value_or(camera.fov);
        keys.aperture = keys.aperture.value_or(camera.aperture);
    }
    std::ranges::stable_sort(path, {}, &CameraKeys::time);
    if (const auto twin = std::ranges::adjacent_find(path, {}, &CameraKeys::time); twin != path.end()) {
        read.reject(twin[1].place, fmt::format("another camera key has the time {} too", twin->time));
    }
    // A camera that is given no place of its own starts where its path does.
    if (!path.empty() && !plan.camera->position && !plan.camera->look_at) {
        plan.camera->position = path.front().position;
        plan.camera->look_at = path.front().look_at;
    }
}

SkyKeys read_sky(Reader& read, const Value* value) {
    const Value& table = read.table(value, kSkyKeys);
    SkyKeys sky;
    sky.hour = read.number(table.find("hour"), 0, 24);
    sky.sun = read.point(unless_overridden(table, "sun", "hour"));
    if (sky.sun == Vec3{}) read.reject(table.find("sun")->place, "'sun' is a direction, so not [0, 0, 0]");
    sky.sea_level = read.integer(table.find("sea_level"), -kMaxCoordinate, kMaxCoordinate);
    sky.haze = read.number(table.find("haze"), 0, 100);
    sky.color = read.color(table.find("color"));
    sky.day_seconds = read.number(table.find("day_seconds"), 0, 1e9);
    return sky;
}

}  // namespace

Result<Plan> read_plan(const Value& root, const io::SavedWorld* saved) {
    static const io::SavedWorld nothing{.materials = MaterialTable::built_in()};
    const io::SavedWorld& start = saved != nullptr ? *saved : nothing;
    Reader read;
    const Value* material = root.find("material");
    if (material != nullptr && material->kind == Value::Kind::kText) {
        read.reject(material->place, "a material's name belongs in an [[add]] entry");
    }
    read.table(&root, kSceneKeys);
    Plan plan{.place = root.place, .size_place = root.place, .materials = start.materials};
    for (const Value& item : root.items) plan.lists.push_back(item.key);
    plan.cell_mm = read.number(root.find("cell_mm"), 1e-12, 1e12);
    plan.collapse = read.flag(root.find("collapse"));
    plan.wind = read.point(root.find("wind"));
    if (plan.wind) plan.wind_place = root.find("wind")->place;
    read_extent(read, root, plan);
    plan.seed = read.integer(root.find("seed"), INT64_MIN, INT64_MAX);
    read_camera(read, root.find("camera"), start.camera_path, plan);
    plan.sky = read_sky(read, root.find("sky"));
    io::read_materials(read, root, plan.materials);
    for (size_t i = start.materials.materials.size(); i < plan.materials.materials.size(); ++i)
        plan.own_materials.add(plan.materials.materials[i].id);
    for (const Value& entry : Reader::list(root.find("add"))) {
        plan.entries.push_back(read_entry(read, entry, plan.materials));
    }
    read_life(read, root, start, plan);
    read_land(read, root, start, plan);
    SCREE_TRY(read.outcome());
    SCREE_TRY(expand_maze(plan));
    return plan;
}

}  // namespace scree::scene
