// What a scene asks for: checked, but with no other file read and nothing on the GPU yet.
#pragma once

#include <scree/edit.h>
#include <scree/material.h>
#include <scree/movers.h>
#include <scree/smooth_material.h>
#include <scree/view.h>

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "formats/save/save.h"
#include "scene/plan/toml.h"

namespace scree::scene {

/// One key of an entry's `materials`: the cells of a color, or of a palette index, get a material.
struct Mapping {
    Place place;
    std::variant<Rgb, uint16_t> from;
    MaterialId material = kStone;
};

/// The keys of an entry that say how its file becomes cells.
struct FileKeys {
    std::vector<std::string> given;  ///< The names of those that the entry has.
    std::string as;
    std::optional<int32_t> height;
    std::string iso;
    std::optional<int32_t> cells;
    bool shell = false;
    std::optional<bool> z_up;
    std::optional<int> series;
    std::optional<Int3> dims;
    std::optional<Vec3> spacing;
    std::string type;
    std::optional<double> cell_size;
    std::optional<double> step_scale;
    std::optional<bool> live;
    std::optional<Box> region;
    std::optional<int64_t> label;
    std::optional<bool> invert;
    std::optional<std::array<double, 2>> range;

    friend bool operator==(const FileKeys&, const FileKeys&) = default;
};

struct FileEntry {
    std::string name;        ///< As written in the scene.
    std::optional<Int3> at;  ///< None keeps the file's own coordinates.
    int quarter_turns = 0;
    std::optional<MaterialId> material;  ///< For its cells that no mapping names.
    std::optional<Rgb> color;
    MaterialSet filter = MaterialSet::all();
    std::vector<Mapping> mappings;
    FileKeys keys;
};

struct NoiseEntry {
    NoiseTerrain terrain;
    bool centered = true;  ///< Its island_center is still to become the middle of the world.
};

/// When an entry applies; the fields are those of Emitter.
struct Schedule {
    uint64_t every = 0;
    uint64_t start = 0;
    uint64_t stop = UINT64_MAX;

    [[nodiscard]] bool immediate() const { return every == 0 && start == 0; }
};

/// One [[add]]. The edge of a BenchmarkTerrain is still to follow from the world's size.
struct Entry {
    Place place;
    std::variant<Edit, FileEntry, NoiseEntry, BenchmarkTerrain, Explosion, Valley> what;
    Schedule schedule;
    bool smooth = false;
    /// Set for the smooth terrain of a scene that is added: it is then a stamp of the samples of this layer.
    std::optional<size_t> sample_layer;
};

/// One [[body]]. If its file has a name, its model is still to be read.
struct BodyEntry {
    Place place;
    FileEntry file;
    Body body;
    std::optional<Vec3> corner;  ///< The low one of its model, from which its position is still to follow.
    bool nested = false;         ///< It came with a scene or save that was added.
    std::string name;
};

/// A .vox file that is still to be read as a figure.
struct FigureFile {
    Place place;
    std::string name;
};

/// One [[character]].
struct CharacterEntry {
    Place place;
    Character character;
    std::optional<FigureFile> figure;
    std::string name;
    std::optional<size_t> chases;  ///< An index of Plan::characters.
};

/// One [[joint]].
struct JointEntry {
    Place place;
    Joint joint;
    /// Indices of the plan's bodies. Where there is none, the joint's own id holds: a saved body's, or 0.
    std::optional<size_t> a;
    std::optional<size_t> b;
};

/// One [[smooth]].
struct SmoothEntry {
    Place place;
    std::optional<std::string> texture;
    SmoothMaterial material;
};

/// One [[grass.model]]. If its file has a name, its columns are still to be read.
struct BladeEntry {
    Place place;
    std::string file;
    BladeModel model;
};

struct MazeKeys {
    Place place;
    int corridors = 0;
    bool roof = false;
};

/// The keys of [camera] that were given.
struct CameraKeys {
    Place place;
    std::optional<Vec3> position;
    std::optional<Vec3> look_at;
    std::optional<Vec3> up;
    std::optional<double> fov;
    std::optional<double> orthographic;
    std::optional<double> aperture;
    double time = 0;  ///< Of a [[camera.key]].
};

/// The keys of [sky] that were given.
struct SkyKeys {
    std::optional<double> hour;
    std::optional<Vec3> sun;
    std::optional<int32_t> sea_level;
    std::optional<double> haze;
    std::optional<Rgb> color;
    std::optional<double> day_seconds;
};

struct Plan {
    Place place;       ///< The scene as a whole.
    Place size_place;  ///< Where its size was given.
    std::optional<Int3> size;
    bool fit = false;
    std::optional<Int3> software_size;  ///< None if an override gave the size.
    std::optional<int32_t> margin;
    std::optional<bool> floor;
    std::optional<uint64_t> seed;
    std::optional<CameraKeys> camera;
    std::vector<CameraKeys> camera_path;  ///< By rising time.
    SkyKeys sky;
    MaterialTable materials = MaterialTable::built_in();
    std::vector<Entry> entries;
    std::optional<MazeKeys> maze;
    std::optional<Player> player;
    std::optional<FigureFile> player_figure;
    bool has_spawn = false;
    std::vector<CharacterEntry> characters;
    std::vector<BodyEntry> bodies;
    std::vector<JointEntry> joints;
    std::vector<Animal> animals;
    std::optional<int> wildlife;
    std::vector<Lamp> lamps;
    std::vector<SmoothEntry> smooth;
    std::optional<Int3> window;
    std::optional<Int3> software_window;  ///< None if an override gave the window.
    std::optional<double> view_distance;
    std::optional<double> blade_wind;
    std::vector<BladeEntry> blades;
    std::optional<double> cell_mm;
    std::optional<bool> collapse;
    std::optional<Vec3> wind;
    Place wind_place;
    MaterialSet own_materials;  ///< Those that the scene defines itself.
    /// The keys of the lists above that were given, and so take the place of a save's.
    std::vector<std::string> lists;

    [[nodiscard]] bool gives(std::string_view list) const { return std::ranges::count(lists, list) > 0; }
};

extern const Keys kSceneKeys;
extern const Keys kEntryKeys;

/// The item of a save's `list` that a table stands for, or else a new one.
template <class T>
T saved_item(const Value& table, const std::vector<T>& list) {
    return table.saved_index ? list.at(*table.saved_index) : T{};
}

/// With `saved`, the tree holds changes to that.
Result<Plan> read_plan(const Value& root, const io::SavedWorld* saved = nullptr);
void read_life(Reader& read, const Value& root, const io::SavedWorld& saved, Plan& plan);
void read_land(Reader& read, const Value& root, const io::SavedWorld& saved, Plan& plan);
std::optional<GrassKind> read_grass_kind(Reader& read, const Value* value);
Entry read_entry(Reader& read, const Value& value, const MaterialTable& materials);

}  // namespace scree::scene
