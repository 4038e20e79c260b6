// Each struct lists its keys once, in `fields`, which serves both writing and reading. Structured bindings
// name the members, so that a member added to a public struct does not compile until it is saved too.
#include "io/save_sections.h"

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

#include "core/try.h"

namespace scree::io {
namespace {

using Json = nlohmann::json;

template <class T, template <class...> class Template>
constexpr bool kIs = false;
template <template <class...> class Template, class... Args>
constexpr bool kIs<Template<Args...>, Template> = true;

// The names of an enum's values or a variant's alternatives, in their order.
constexpr std::array<std::string_view, 4> names_of(const Phase&) {
    return {"solid", "powder", "liquid", "gas"};
}
constexpr std::array<std::string_view, 3> names_of(const EditMode&) { return {"place", "erase", "paint"}; }
constexpr std::array<std::string_view, 4> names_of(const Footing&) {
    return {"air", "ground", "sliding", "swimming"};
}
constexpr std::array<std::string_view, 3> names_of(const PlayerView&) { return {"scene", "first", "third"}; }
constexpr std::array<std::string_view, 3> names_of(const AnimalKind&) { return {"sheep", "deer", "fox"}; }
constexpr std::array<std::string_view, 6> names_of(const Pattern&) {
    return {"plain", "rock", "earth", "sand", "grass", "bricks"};
}
constexpr std::array<std::string_view, 2> names_of(const Shape&) { return {"box", "sphere"}; }
constexpr std::array<std::string_view, 5> names_of(const Addition&) {
    return {"edit", "stamp", "noise", "benchmark", "explosion"};
}

template <class T>
size_t index_of(const T& kind, const std::string& name) {
    const auto names = names_of(kind);
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw std::range_error("an unknown name " + Json(name).dump());
    return found - names.begin();
}

/// Writes an object's keys, or reads them. A key that is absent keeps its default.
class Members {
public:
    explicit Members(Json& object) : out_(&object) {}
    explicit Members(const Json::object_t& object) : in_(&object) {}

    template <class T>
    void operator()(const char* key, T& value);

private:
    Json* out_ = nullptr;
    const Json::object_t* in_ = nullptr;
};

void fields(Members field, Box& box) {
    field("min", box.min);
    field("max", box.max);
}

void fields(Members field, Sphere& sphere) {
    field("center", sphere.center);
    field("radius", sphere.radius);
}

void fields(Members field, Rgb& color) {
    field("r", color.r);
    field("g", color.g);
    field("b", color.b);
}

void fields(Members field, Look& look) {
    auto& [color, roughness, metal, transparency, emission] = look;
    field("color", color);
    field("roughness", roughness);
    field("metal", metal);
    field("transparency", transparency);
    field("emission", emission);
}

void fields(Members field, Decay& decay) {
    auto& [into, chance] = decay;
    field("into", into);
    field("chance", chance);
}

void fields(Members field, Material& material) {
    auto& [id, name, phase, density, viscosity, look, speckle, decay] = material;
    field("id", id);
    field("name", name);
    field("phase", phase);
    field("density", density);
    field("viscosity", viscosity);
    field("look", look);
    field("speckle", speckle);
    field("decay", decay);
}

void fields(Members field, Reaction& reaction) {
    auto& [a, b, a_becomes, b_becomes, chance] = reaction;
    field("a", a);
    field("b", b);
    field("a_becomes", a_becomes);
    field("b_becomes", b_becomes);
    field("chance", chance);
}

/// A filter is kept as the ids that it leaves out, which are usually none.
void fields(Members field, MaterialSet& filter) {
    std::vector<MaterialId> except;
    for (int index = 0; index < kMaterialIdCount; ++index) {
        const auto id = static_cast<MaterialId>(index);
        if (!filter.contains(id)) except.push_back(id);
    }
    field("except", except);
    filter = MaterialSet::all();
    for (const MaterialId id : except) filter.remove(id);
}

void fields(Members field, Edit& edit) {
    auto& [shape, mode, material, color, filter] = edit;
    field("shape", shape);
    field("mode", mode);
    field("material", material);
    field("color", color);
    field("filter", filter);
}

void fields(Members field, Stamp& stamp) {
    auto& [model, at, quarter_turns, filter] = stamp;
    field("at", at);
    field("quarter_turns", quarter_turns);
    field("filter", filter);
}

void fields(Members field, NoiseTerrain& terrain) {
    auto& [height, amplitude, wavelength, octaves, caves, island_radius, island_center, shore, trees,
           filter] = terrain;
    field("height", height);
    field("amplitude", amplitude);
    field("wavelength", wavelength);
    field("octaves", octaves);
    field("caves", caves);
    field("island_radius", island_radius);
    field("island_center", island_center);
    field("shore", shore);
    field("trees", trees);
    field("filter", filter);
}

void fields(Members field, BenchmarkTerrain& terrain) {
    auto& [storm, edge, filter] = terrain;
    field("storm", storm);
    field("edge", edge);
    field("filter", filter);
}

void fields(Members field, Explosion& explosion) {
    field("center", explosion.center);
    field("radius", explosion.radius);
    field("filter", explosion.filter);
}

void fields(Members field, EmitterRecord& record) {
    field("what", record.emitter.what);
    field("grid", record.grid);
    field("every", record.emitter.every);
    field("start", record.emitter.start);
    field("stop", record.emitter.stop);
    field("id", record.emitter.id);
}

void fields(Members field, GridRecord& grid) {
    field("box", grid.box);
    field("palette", grid.palette);
    field("chunks", grid.chunks);
}

void fields(Members field, Camera& camera) {
    auto& [position, look_at, up, fov, orthographic, aperture] = camera;
    field("position", position);
    field("look_at", look_at);
    field("up", up);
    field("fov", fov);
    field("orthographic", orthographic);
    field("aperture", aperture);
}

void fields(Members field, CameraKey& key) {
    auto& [time, camera] = key;
    field("time", time);
    field("camera", camera);
}

void fields(Members field, Sky& sky) {
    auto& [hour, sun, sea_level, haze, color, day_seconds] = sky;
    field("hour", hour);
    field("sun", sun);
    field("sea_level", sea_level);
    field("haze", haze);
    field("color", color);
    field("day_seconds", day_seconds);
}

void fields(Members field, Lamp& lamp) {
    auto& [position, color, range] = lamp;
    field("position", position);
    field("color", color);
    field("range", range);
}

void fields(Members field, Rotation& rotation) {
    auto& [xyz, w] = rotation;
    field("xyz", xyz);
    field("w", w);
}

void fields(Members field, Waypoint& place) {
    auto& [x, z] = place;
    field("x", x);
    field("z", z);
}

void fields(Members field, Player& player) {
    auto& [position, velocity, yaw, pitch, view, route, lamp, footing, heading, stride, swing, lag, stalled] =
        player;
    field("position", position);
    field("velocity", velocity);
    field("yaw", yaw);
    field("pitch", pitch);
    field("view", view);
    field("route", route);
    field("lamp", lamp);
    field("footing", footing);
    field("heading", heading);
    field("stride", stride);
    field("swing", swing);
    field("lag", lag);
    field("stalled", stalled);
}

void fields(Members field, Animal& animal) {
    auto& [kind, position, heading, wild, dice, goal, urge, speed, stride, grazing, patience] = animal;
    field("kind", kind);
    field("position", position);
    field("heading", heading);
    field("wild", wild);
    field("dice", dice);
    field("goal", goal);
    field("urge", urge);
    field("speed", speed);
    field("stride", stride);
    field("grazing", grazing);
    field("patience", patience);
}

void fields(Members field, BodyRecord& record) {
    auto& [model, position, rotation, velocity, spin, density, asleep, id, outlined] = record.body;
    field("position", position);
    field("rotation", rotation);
    field("velocity", velocity);
    field("spin", spin);
    field("density", density);
    field("asleep", asleep);
    field("id", id);
    field("outlined", outlined);
    field("grid", record.grid);
}

void fields(Members field, SmoothRecord& record) {
    auto& [material, hard, pattern, texture, texture_size] = record.material;
    field("material", material);
    field("hard", hard);
    field("pattern", pattern);
    field("texture_size", texture_size);
    field("width", record.width);
    field("height", record.height);
}

void fields(Members field, VersionsSection& section) {
    field("rules", section.versions.rules);
    field("generator", section.versions.generator);
}

void fields(Members field, WorldSection& section) {
    field("seed", section.seed);
    field("tick", section.tick);
    field("materials", section.materials.materials);
    field("reactions", section.materials.reactions);
    field("grids", section.grids);
    field("emitters", section.emitters);
    field("player", section.player);
    field("bodies", section.bodies);
    field("animals", section.animals);
    field("wildlife", section.wildlife);
    field("smooth_materials", section.smooth_materials);
    field("smooth_grids", section.smooth_grids);
}

void fields(Members field, NotesSection& section) {
    field("camera", section.camera);
    field("sky", section.sky);
    field("data_count", section.data_count);
    field("camera_keys", section.camera_path.keys);
    field("lamps", section.lamps);
}

template <class T>
Json write(T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (std::is_enum_v<T>) {
        return names_of(value).at(static_cast<size_t>(value));
    } else if constexpr (kIs<T, Vector3>) {
        return Json::array({value.x, value.y, value.z});
    } else if constexpr (kIs<T, std::optional>) {
        return value ? write(*value) : Json();
    } else if constexpr (kIs<T, std::vector>) {
        Json list = Json::array();
        for (auto& item : value) list.push_back(write(item));
        return list;
    } else if constexpr (kIs<T, std::variant>) {
        Json object = std::visit([](auto& chosen) { return write(chosen); }, value);
        object["kind"] = names_of(value).at(value.index());
        return object;
    } else {
        Json object = Json::object();
        fields(Members(object), value);
        return object;
    }
}

template <size_t Index = 0, class Variant>
void choose(Variant& variant, size_t index) {
    if constexpr (Index < std::variant_size_v<Variant>) {
        if (index == Index) variant.template emplace<Index>();
        choose<Index + 1>(variant, index);
    }
}

template <class T>
T read_integer(const Json& json) {
    if (json.is_number_unsigned() ? std::in_range<T>(json.get<uint64_t>())
                                  : json.is_number_integer() && std::in_range<T>(json.get<int64_t>())) {
        return json.get<T>();
    }
    throw std::range_error("a value that is not a whole number in range");
}

template <class T>
void read(const Json& json, T& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
        json.get_to(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        // JSON has only null for a number that is not finite.
        value = json.is_null() ? std::numeric_limits<T>::quiet_NaN() : json.get<T>();
    } else if constexpr (std::is_integral_v<T>) {
        value = read_integer<T>(json);
    } else if constexpr (std::is_enum_v<T>) {
        value = static_cast<T>(index_of(value, json.get<std::string>()));
    } else if constexpr (kIs<T, Vector3>) {
        for (int axis = 0; axis < 3; ++axis) read(json.at(axis), value[axis]);
    } else if constexpr (kIs<T, std::optional>) {
        if (!json.is_null()) read(json, value.emplace());
    } else if constexpr (kIs<T, std::vector>) {
        value.clear();
        for (const Json& item : json.get_ref<const Json::array_t&>()) read(item, value.emplace_back());
    } else if constexpr (kIs<T, std::variant>) {
        choose(value, index_of(value, json.at("kind").get<std::string>()));
        std::visit([&](auto& chosen) { read(json, chosen); }, value);
    } else {
        fields(Members(json.get_ref<const Json::object_t&>()), value);
    }
}

template <class T>
void Members::operator()(const char* key, T& value) {
    if (out_ != nullptr) {
        (*out_)[key] = write(value);
    } else if (const auto found = in_->find(key); found != in_->end()) {
        read(found->second, value);
    }
}

}  // namespace

template <class Section>
Result<std::string> to_json(const Section& section) {
    Section copy = section;
    try {
        return write(copy).dump();
    } catch (const Json::type_error&) {
        return fail("a material's name is not UTF-8 text");
    }
}

template <class Section>
Result<Section> from_json(std::string_view text) {
    const Json json = Json::parse(text, nullptr, false);
    if (json.is_discarded()) return fail("it is not JSON");
    Section section;
    try {
        read(json, section);
    } catch (const Json::exception&) {
        return fail("it holds a value of the wrong type");
    } catch (const std::range_error& error) {
        return fail("it holds {}", error.what());
    }
    return section;
}

template Result<std::string> to_json(const VersionsSection&);
template Result<std::string> to_json(const WorldSection&);
template Result<std::string> to_json(const NotesSection&);
template Result<VersionsSection> from_json(std::string_view);
template Result<WorldSection> from_json(std::string_view);
template Result<NotesSection> from_json(std::string_view);

}  // namespace scree::io
