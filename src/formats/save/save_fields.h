// The names in a save's JSON. Each struct lists its keys once, in `fields`, which serves both writing and
// reading. Structured bindings name the members, so that a member added to a public struct does not compile
// until it is saved too.
#pragma once

#include <nlohmann/json.hpp>

#include "formats/save/save_sections.h"

namespace scree::io::saved {

using Json = nlohmann::json;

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
constexpr std::array<std::string_view, 5> names_of(const JointKind&) {
    return {"fixed", "hinge", "ball", "slider", "rope"};
}
constexpr std::array<std::string_view, 6> names_of(const Pattern&) {
    return {"plain", "rock", "earth", "sand", "grass", "bricks"};
}
constexpr std::array<std::string_view, 2> names_of(const Shape&) { return {"box", "sphere"}; }
constexpr std::array<std::string_view, 6> names_of(const Addition&) {
    return {"edit", "stamp", "noise", "benchmark", "explosion", "valley"};
}
constexpr auto names_of(const WorldShape&) { return kWorldShapeNames; }
constexpr auto names_of(const Biome&) { return kBiomeNames; }
constexpr auto names_of(const Moisture&) { return kMoistureNames; }
constexpr auto names_of(const Drainage&) { return kDrainageNames; }
constexpr auto names_of(const GrassHeight&) { return kGrassHeightNames; }
constexpr auto names_of(const GrassHealth&) { return kGrassHealthNames; }
constexpr auto names_of(const GrassDensity&) { return kGrassDensityNames; }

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

inline void fields(Members field, Box& box) {
    field("min", box.min);
    field("max", box.max);
}

inline void fields(Members field, Sphere& sphere) {
    field("center", sphere.center);
    field("radius", sphere.radius);
}

inline void fields(Members field, Rgb& color) {
    field("r", color.r);
    field("g", color.g);
    field("b", color.b);
}

inline void fields(Members field, Look& look) {
    auto& [color, roughness, metal, transparency, emission, cloud, vox_index, vox_place] = look;
    field("color", color);
    field("roughness", roughness);
    field("metal", metal);
    field("transparency", transparency);
    field("emission", emission);
    field("cloud", cloud);
    field("vox_index", vox_index);
    field("vox_place", vox_place);
}

inline void fields(Members field, Decay& decay) {
    auto& [into, chance] = decay;
    field("into", into);
    field("chance", chance);
}

inline void fields(Members field, Material& material) {
    auto& [id, name, phase, density, viscosity, look, speckle, decay, strength] = material;
    field("id", id);
    field("name", name);
    field("phase", phase);
    field("density", density);
    field("viscosity", viscosity);
    field("look", look);
    field("speckle", speckle);
    field("decay", decay);
    field("strength", strength);
}

inline void fields(Members field, Reaction& reaction) {
    auto& [a, b, a_becomes, b_becomes, chance] = reaction;
    field("a", a);
    field("b", b);
    field("a_becomes", a_becomes);
    field("b_becomes", b_becomes);
    field("chance", chance);
}

/// A filter is kept as the ids that it leaves out, which are usually none.
inline void fields(Members field, MaterialSet& filter) {
    std::vector<MaterialId> except;
    for (int index = 0; index < kMaterialIdCount; ++index) {
        const auto id = static_cast<MaterialId>(index);
        if (!filter.contains(id)) except.push_back(id);
    }
    field("except", except);
    filter = MaterialSet::all();
    for (const MaterialId id : except) filter.remove(id);
}

inline void fields(Members field, GrassKind& kind) {
    auto& [height, health, density] = kind;
    field("height", height);
    field("health", health);
    field("density", density);
}

inline void fields(Members field, GrassRule& rule) {
    auto& [biome, moisture, drainage, kinds] = rule;
    field("biome", biome);
    field("moisture", moisture);
    field("drainage", drainage);
    field("kinds", kinds);
}

inline void fields(Members field, Valley& valley) {
    auto& [shape, grass, filter] = valley;
    field("shape", shape);
    field("grass", grass);
    field("filter", filter);
}

inline void fields(Members field, BladeModel& model) {
    auto& [height, columns] = model;
    field("height", height);
    field("columns", columns);
}

inline void fields(Members field, Blades& blades) {
    auto& [wind, models] = blades;
    field("wind", wind);
    field("models", models);
}

inline void fields(Members field, LateFiringRecord& record) {
    auto& [emitter, window, received] = record;
    field("emitter", emitter);
    field("window", window);
    field("received", received);
}

inline void fields(Members field, LandRecord& land) {
    auto& [additions, has_generator, window, view_distance, regions, backlog, missing_regions] = land;
    field("additions", additions);
    field("has_generator", has_generator);
    field("window", window);
    field("view_distance", view_distance);
    field("regions", regions);
    field("backlog", backlog);
    field("missing_regions", missing_regions);
}

inline void fields(Members field, Edit& edit) {
    auto& [shape, mode, material, color, filter, grass, look] = edit;
    field("grass", grass);
    field("shape", shape);
    field("mode", mode);
    field("material", material);
    field("color", color);
    field("look", look);
    field("filter", filter);
}

inline void fields(Members field, Stamp& stamp) {
    auto& [model, at, quarter_turns, filter] = stamp;
    field("at", at);
    field("quarter_turns", quarter_turns);
    field("filter", filter);
}

inline void fields(Members field, NoiseTerrain& terrain) {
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

inline void fields(Members field, BenchmarkTerrain& terrain) {
    auto& [storm, edge, filter] = terrain;
    field("storm", storm);
    field("edge", edge);
    field("filter", filter);
}

inline void fields(Members field, Explosion& explosion) {
    field("center", explosion.center);
    field("radius", explosion.radius);
    field("filter", explosion.filter);
}

inline void fields(Members field, EmitterRecord& record) {
    field("what", record.emitter.what);
    field("grid", record.grid);
    field("every", record.emitter.every);
    field("start", record.emitter.start);
    field("stop", record.emitter.stop);
    field("id", record.emitter.id);
}

inline void fields(Members field, GridRecord& grid) {
    field("box", grid.box);
    field("palette", grid.palette);
    field("chunks", grid.chunks);
}

inline void fields(Members field, Camera& camera) {
    auto& [position, look_at, up, fov, orthographic, aperture] = camera;
    field("position", position);
    field("look_at", look_at);
    field("up", up);
    field("fov", fov);
    field("orthographic", orthographic);
    field("aperture", aperture);
}

inline void fields(Members field, CameraKey& key) {
    auto& [time, camera] = key;
    field("time", time);
    field("camera", camera);
}

inline void fields(Members field, Sky& sky) {
    auto& [hour, sun, sea_level, haze, color, day_seconds] = sky;
    field("hour", hour);
    field("sun", sun);
    field("sea_level", sea_level);
    field("haze", haze);
    field("color", color);
    field("day_seconds", day_seconds);
}

inline void fields(Members field, Lamp& lamp) {
    auto& [position, color, range] = lamp;
    field("position", position);
    field("color", color);
    field("range", range);
}

inline void fields(Members field, SmoothRecord& record) {
    auto& [material, hard, pattern, texture, texture_size] = record.material;
    field("material", material);
    field("hard", hard);
    field("pattern", pattern);
    field("texture_size", texture_size);
    field("width", record.width);
    field("height", record.height);
}

inline void fields(Members field, VersionsSection& section) {
    field("rules", section.versions.rules);
    field("generator", section.versions.generator);
}

inline void fields(Members field, WorldSection& section) {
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
    field("land", section.land);
    field("steering", section.steering);
    field("wildlife_progress", section.wildlife_progress);
    field("colliders", section.colliders);
    field("readbacks", section.readbacks);
    field("joints", section.joints);
    field("pieces", section.pieces);
    field("has_contacts", section.has_contacts);
    field("collapse", section.collapse);
    field("has_flow", section.has_flow);
    field("has_flying", section.has_flying);
    field("has_pending", section.has_pending);
    field("wind", section.wind);
    field("characters", section.characters);
    field("figure_grids", section.figure_grids);
    field("search", section.search);
}

inline void fields(Members field, NotesSection& section) {
    field("camera", section.camera);
    field("sky", section.sky);
    field("data_count", section.data_count);
    field("camera_keys", section.camera_path.keys);
    field("lamps", section.lamps);
    field("blades", section.blades);
    field("cell_mm", section.cell_mm);
    field("model_box", section.model_box);
}

}  // namespace scree::io::saved
