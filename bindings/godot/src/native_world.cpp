#include "native_world.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <sstream>
#include <vector>

#include "collider_tiles.h"
#include "conversions.h"

namespace scree_godot {
namespace {

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

/// Godot's integers are signed.
Variant integer(uint64_t value) { return static_cast<int64_t>(value); }

template <class T, class Convert>
Variant array_of(const T* items, size_t count, Convert convert) {
    Variant array = Variant::array();
    for (const T& item : std::span(items, count)) array.append(convert(item));
    return array;
}

template <class T>
Variant bytes_of(std::span<const T> values) {
    Variant packed = Variant::packed_bytes(values.size_bytes());
    std::memcpy(packed.bytes(), values.data(), values.size_bytes());
    return packed;
}

Variant picture_of(const ScreePicture& picture) {
    const size_t pixels = static_cast<size_t>(picture.width) * picture.height;
    const std::span depths(picture.depth, static_cast<size_t>(picture.depth_width) * picture.depth_height);
    float nearest = std::numeric_limits<float>::max();
    float farthest = 0;
    for (const float depth : depths) {
        nearest = std::min(nearest, depth);
        if (std::isfinite(depth)) farthest = std::max(farthest, depth);
    }
    return Variant::dictionary({{"width", int64_t{picture.width}},
                                {"height", int64_t{picture.height}},
                                {"colors", bytes_of(std::span(picture.rgba, pixels * 4))},
                                {"depths", bytes_of(depths)},
                                {"nearest", double{std::min(nearest, farthest)}},
                                {"farthest", double{farthest}}});
}

}  // namespace

Variant NativeWorld::load(const std::string& input, const std::string& overrides, bool room_to_play) {
    if (device_.id() == 0) {
        const ScreeDeviceDesc device_desc = scree_default_device_desc();
        check(scree_device_create(&device_desc, device_.out()));
    }
    const std::vector<std::string> lines = lines_of(overrides);
    std::vector<const char*> pointers(lines.size());
    std::ranges::transform(lines, pointers.begin(), [](const std::string& line) { return line.c_str(); });
    ScreeLoadDesc desc = scree_default_load_desc();
    desc.input = input.c_str();
    desc.overrides = pointers.data();
    desc.override_count = pointers.size();
    desc.room_to_play = room_to_play;
    ScreeWorldId loaded = 0;
    check(scree_world_load(device_.id(), &desc, &loaded));
    renderer_.reset();
    world_.reset();
    *world_.out() = loaded;
    changes_since_tick_ = 0;
    return true;
}

Variant NativeWorld::save(const std::string& path) {
    Ticket ticket;
    check(scree_world_save(world(), path.c_str(), ticket.out()));
    check(scree_ticket_wait(ticket.id()));
    return true;
}

Variant NativeWorld::update(Vector3 focus) {
    if (info().endless) check(scree_world_follow(world(), to_scree(focus)));
    check(scree_world_update(world()));
    Variant warnings = Variant::array();
    for (;;) {
        const char* warning = nullptr;
        check(scree_world_take_warning(world(), &warning));
        if (warning == nullptr) break;
        warnings.append(warning);
    }
    const ScreeWorldInfo now = info();
    return Variant::dictionary({{"min", to_godot(now.bounds.min)},
                                {"max", to_godot(now.bounds.max)},
                                {"tick", integer(now.tick)},
                                {"warnings", warnings}});
}

Variant NativeWorld::step(int64_t ticks, bool reactions, bool contacts, bool pieces, bool splashes) {
    if (ticks < 0) throw std::runtime_error("the number of ticks must not be negative");
    ScreeEventDesc wanted = scree_default_event_desc();
    wanted.reactions = reactions;
    wanted.contacts = contacts;
    wanted.pieces = pieces;
    wanted.splashes = splashes;
    check(scree_world_enable_events(world(), &wanted));
    Ticket ticket;
    check(scree_world_step(world(), ticks, ticket.out()));
    check(scree_ticket_wait(ticket.id()));
    return take_events();
}

Variant NativeWorld::take_events() {
    const auto reaction = [this](const ScreeReactionEvent& event) {
        return Variant::dictionary({{"before", material_name(event.before)},
                                    {"after", material_name(event.after)},
                                    {"count", integer(event.count)},
                                    {"position", to_godot(event.center)}});
    };
    const auto contact = [](const ScreeContactEvent& event) {
        return Variant::dictionary({{"body", integer(event.body)},
                                    {"position", to_godot(event.point)},
                                    {"normal", to_godot(event.normal)},
                                    {"impulse", event.impulse}});
    };
    const auto piece = [](const ScreePieceEvent& event) {
        return Variant::dictionary(
            {{"body", integer(event.body)}, {"position", to_godot(event.position)}, {"mass", event.mass}});
    };
    const auto splash = [](const ScreeSplashEvent& event) {
        return Variant::dictionary(
            {{"body", integer(event.body)}, {"position", to_godot(event.position)}, {"speed", event.speed}});
    };
    ScreeEvents events{};
    check(scree_world_take_events(world(), &events));
    return Variant::dictionary({{"tick", integer(info().tick)},
                                {"reactions", array_of(events.reactions, events.reaction_count, reaction)},
                                {"contacts", array_of(events.contacts, events.contact_count, contact)},
                                {"pieces", array_of(events.pieces, events.piece_count, piece)},
                                {"splashes", array_of(events.splashes, events.splash_count, splash)},
                                {"overflowed", events.overflowed}});
}

Variant NativeWorld::edit_sphere(Vector3 center, double radius, const std::string& material, int64_t color,
                                 const std::string& replace) {
    ScreeEditDesc desc = scree_default_edit_desc();
    desc.shape = SCREE_SHAPE_SPHERE;
    desc.center = to_scree(center);
    desc.radius = radius;
    return edit(desc, material, color, replace);
}

Variant NativeWorld::edit_box(Vector3i min, Vector3i max, const std::string& material, int64_t color,
                              const std::string& replace) {
    ScreeEditDesc desc = scree_default_edit_desc();
    desc.shape = SCREE_SHAPE_BOX;
    desc.box = {to_scree(min), to_scree(max)};
    return edit(desc, material, color, replace);
}

Variant NativeWorld::edit(ScreeEditDesc desc, const std::string& material, int64_t color,
                          const std::string& replace) {
    desc.material = find_material(material);
    desc.mode = desc.material == SCREE_AIR ? SCREE_EDIT_ERASE : SCREE_EDIT_PLACE;
    desc.has_color = color >= 0;
    desc.color = {static_cast<uint8_t>(color >> 16), static_cast<uint8_t>(color >> 8),
                  static_cast<uint8_t>(color)};
    if (!replace.empty()) desc.filter = find_materials(replace);
    Ticket ticket;
    check(scree_world_edit(world(), &desc, ticket.out()));
    return edit_report(ticket);
}

Variant NativeWorld::explode(Vector3 center, double radius) {
    ScreeExplosionDesc desc = scree_default_explosion_desc();
    desc.center = to_scree(center);
    desc.radius = radius;
    Ticket ticket;
    check(scree_world_explode(world(), &desc, ticket.out()));
    return edit_report(ticket);
}

Variant NativeWorld::cast_ray(Vector3 origin, Vector3 direction, double max_distance,
                              const std::string& ignore) {
    ScreeMaterialSet filter = find_materials(ignore);
    for (uint64_t& word : filter.words) word = ~word;
    const ScreeRay ray{to_scree(origin), to_scree(direction), max_distance};
    Ticket ticket;
    check(scree_world_cast_rays(world(), &ray, 1, &filter, ticket.out()));
    const ScreeRayHit* hit = nullptr;
    size_t count = 0;
    check(scree_ticket_get_ray_hits(ticket.id(), &hit, &count));
    if (!hit->hit) return Variant::dictionary({});
    return Variant::dictionary({{"distance", hit->distance},
                                {"normal", to_godot(hit->normal)},
                                {"cell", to_godot(hit->cell)},
                                {"material", material_name(hit->material)},
                                {"body", integer(hit->body)}});
}

Variant NativeWorld::count_cells() {
    Ticket ticket;
    check(scree_world_count_cells(world(), nullptr, ticket.out()));
    ScreeCounts counts{};
    check(scree_ticket_get_counts(ticket.id(), &counts));
    return by_material(counts.materials);
}

Variant NativeWorld::take_changed_regions() {
    Ticket ticket;
    check(scree_world_find_changed_regions(world(), changes_since_tick_, ticket.out()));
    const ScreeBox* regions = nullptr;
    size_t count = 0;
    check(scree_ticket_get_regions(ticket.id(), &regions, &count));
    changes_since_tick_ = info().tick;
    return array_of(regions, count, [](const ScreeBox& region) {
        return Variant::dictionary({{"min", to_godot(region.min)}, {"max", to_godot(region.max)}});
    });
}

Variant NativeWorld::read_colliders(Vector3i first_tile, Vector3i last_tile, bool walls) {
    return read_collider_tiles(world(), first_tile, last_tile, walls);
}

Variant NativeWorld::draw(int64_t width, int64_t height, Vector3 position, Vector3 forward, Vector3 up,
                          double extent, bool orthographic, int64_t quality, bool with_sky, Vector3 sun) {
    const ScreeWorldId drawn = world();
    ScreeRendererDesc renderer_desc = scree_default_renderer_desc();
    renderer_desc.width = static_cast<int32_t>(width);
    renderer_desc.height = static_cast<int32_t>(height);
    if (renderer_.id() == 0) check(scree_renderer_create(device_.id(), &renderer_desc, renderer_.out()));
    check(scree_renderer_resize(renderer_.id(), renderer_desc.width, renderer_desc.height));

    ScreeCamera camera = scree_default_camera();
    const ScreeVec3 eye = to_scree(position);
    camera.position = eye;
    camera.look_at = {eye.x + forward[0], eye.y + forward[1], eye.z + forward[2]};
    camera.up = to_scree(up);
    (orthographic ? camera.orthographic_height : camera.fov_degrees) = extent;
    ScreeDrawDesc desc = scree_default_draw_desc();
    desc.camera = &camera;
    desc.quality = static_cast<ScreeQuality>(quality);
    desc.transparent = !with_sky;
    desc.sun = to_scree(sun);
    check(scree_renderer_draw(renderer_.id(), drawn, &desc));

    Ticket ticket;
    check(scree_renderer_read(renderer_.id(), true, ticket.out()));
    ScreePicture picture{};
    check(scree_ticket_get_picture(ticket.id(), &picture));
    return picture_of(picture);
}

ScreeWorldId NativeWorld::world() const {
    if (world_.id() == 0) throw std::runtime_error("no world is loaded; set `scene`, or call load_world()");
    return world_.id();
}

ScreeWorldInfo NativeWorld::info() const {
    ScreeWorldInfo result{};
    check(scree_world_get_info(world(), &result));
    return result;
}

ScreeMaterial NativeWorld::find_material(const std::string& name) const {
    ScreeMaterial material = SCREE_AIR;
    check(scree_world_find_material(world(), name.c_str(), &material));
    return material;
}

ScreeMaterialSet NativeWorld::find_materials(const std::string& names) const {
    ScreeMaterialSet set{};
    for (const std::string& name : lines_of(names)) set = scree_material_set_with(set, find_material(name));
    return set;
}

Variant NativeWorld::material_name(ScreeMaterial material) const {
    const char* name = nullptr;
    check(scree_world_get_material_name(world(), material, &name));
    return name != nullptr ? name : "";
}

Variant NativeWorld::by_material(std::span<const uint64_t> counts) const {
    Variant named = Variant::dictionary({});
    for (size_t id = 0; id < counts.size(); ++id) {
        if (counts[id] != 0) named.set(material_name(static_cast<ScreeMaterial>(id)), integer(counts[id]));
    }
    return named;
}

Variant NativeWorld::edit_report(const Ticket& ticket) const {
    ScreeEditReport report{};
    check(scree_ticket_get_edit_report(ticket.id(), &report));
    return Variant::dictionary(
        {{"removed", by_material(report.removed)}, {"placed", by_material(report.placed)}});
}

}  // namespace scree_godot
