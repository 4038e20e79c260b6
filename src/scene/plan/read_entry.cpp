// One [[add]] of a scene file.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <scree/limits.h>
#include <scree/scan_files.h>

#include <array>

#include "core/number_text.h"
#include "core/text.h"
#include "formats/toml/grass_reader.h"
#include "scene/plan/plan.h"

namespace scree::scene {

const Keys kEntryKeys{.known = {"box",      "sphere", "noise",     "file",       "generator", "explosion",
                                "material", "color",  "replace",   "at",         "rotate",    "every",
                                "start",    "stop",   "smooth",    "materials",  "as",        "height",
                                "iso",      "cells",  "shell",     "series",     "dims",      "spacing",
                                "type",     "up",     "cell_size", "step_scale", "live",      "region",
                                "shape",    "grass",  "label",     "invert",     "range"}};

namespace {

const Keys kBoxKeys{.known = {"min", "max"}, .required = {"min", "max"}};
const Keys kSphereKeys{.known = {"center", "radius"}, .required = {"center", "radius"}};
const Keys kNoiseKeys{.known = {"height", "amplitude", "wavelength", "octaves", "caves", "island_radius",
                                "island_center", "shore", "trees"}};

constexpr std::array<std::string_view, 6> kSources{"box",  "sphere",    "noise",
                                                   "file", "generator", "explosion"};

constexpr std::array<std::string_view, 17> kFileKeys{
    "as", "height",    "iso",        "cells", "shell",  "series", "dims",   "spacing", "type",
    "up", "cell_size", "step_scale", "live",  "region", "label",  "invert", "range"};

bool is_file_key(std::string_view key) { return std::ranges::count(kFileKeys, key) > 0; }

Box read_box(Reader& read, const Value& value) {
    const Value& table = read.table(&value, kBoxKeys);
    const Box box{read.cell(table.find("min"), INT32_MIN, INT32_MAX).value_or(Int3{}),
                  read.cell(table.find("max"), INT32_MIN, INT32_MAX).value_or(Int3{})};
    if (min(box.min, box.max) != box.min) read.reject(value.place, "the box's 'max' is below its 'min'");
    return box;
}

Sphere read_sphere(Reader& read, const Value& value, double max_radius = kMaxRadius) {
    const Value& table = read.table(&value, kSphereKeys);
    return {read.point(table.find("center")).value_or(Vec3{}),
            read.number(table.find("radius"), 0, max_radius).value_or(0)};
}

NoiseEntry read_noise(Reader& read, const Value& value, const MaterialSet& filter) {
    const Value& table = read.table(&value, kNoiseKeys);
    NoiseTerrain terrain{.filter = filter};
    const auto take = [&](double& field, std::string_view key, double low, double high) {
        field = read.number(table.find(key), low, high).value_or(field);
    };
    take(terrain.height, "height", -kMaxCoordinate, kMaxCoordinate);
    take(terrain.amplitude, "amplitude", 0, kMaxSide);
    take(terrain.wavelength, "wavelength", 2, 65536);
    take(terrain.caves, "caves", 0, 1);
    take(terrain.trees, "trees", 0, 1);
    take(terrain.island_radius, "island_radius", 0, kMaxSide);
    terrain.octaves = static_cast<int>(read.integer(table.find("octaves"), 1, 12).value_or(terrain.octaves));
    terrain.shore = read.integer(table.find("shore"), -kMaxCoordinate, kMaxCoordinate);
    const std::optional<Int3> center =
        read.cell(table.find("island_center"), -kMaxCoordinate, kMaxCoordinate);
    terrain.island_center = center.value_or(Int3{});
    return {terrain, !center};
}

decltype(Entry::what) read_generator(Reader& read, const Value& table, const MaterialSet& filter) {
    const size_t kind = read.choice(table.find("generator"), {"valley", "storm", "hills"}).value_or(0);
    const Value* shape = table.find("shape");
    if (kind == 0)
        return Valley{
            .shape = io::read_name<WorldShape>(read, shape, kWorldShapeNames).value_or(WorldShape{}),
            .filter = filter};
    if (shape != nullptr) read.reject(shape->place, "'shape' applies only to the generator 'valley'");
    return BenchmarkTerrain{.storm = kind == 1, .filter = filter};
}

int read_quarter_turns(Reader& read, const Value* value) {
    const int64_t degrees = read.integer(value, INT64_MIN, INT64_MAX).value_or(0);
    if (degrees % 90 != 0) read.expected(*value, "a multiple of 90 degrees");
    return static_cast<int>(degrees / 90 & 3);
}

std::vector<Mapping> read_mappings(Reader& read, const Value* table, const MaterialTable& materials) {
    if (table == nullptr) return {};
    if (table->kind != Value::Kind::kTable)
        read.expected(*table, R"(a table such as { "#3070ff" = "water", "12" = "wood" })");
    std::vector<Mapping> mappings;
    for (const Value& item : table->items) {
        const std::string_view key = item.key;
        const MaterialId material = read.material(&item, materials).value_or(kStone);
        uint16_t index = 0;
        std::string_view rest = key;
        const bool is_index = key.size() <= 3 && take_number(rest, index) && rest.empty();
        if (is_index && index >= 1 && index <= 255) {
            mappings.push_back({item.place, index, material});
        } else if (const std::optional<Rgb> color = io::parse_color(key); color && !is_index) {
            mappings.push_back({item.place, *color, material});
        } else {
            read.reject(item.place, fmt::format("'{:.60}' in materials must be a color such as \"#3070ff\", "
                                                "or a palette index from 1 to 255",
                                                key));
        }
    }
    return mappings;
}

std::optional<Vec3> read_spacing(Reader& read, const Value* value) {
    constexpr double kMin = 1e-9;
    if (value == nullptr) return std::nullopt;
    if (value->kind != Value::Kind::kArray) return Vec3{1, 1, 1} * read.number(value, kMin, 1e12).value_or(1);
    const Vec3 spacing = read.point(value).value_or(Vec3{});
    if (std::min({spacing.x, spacing.y, spacing.z}) >= kMin) return spacing;
    return read.reject(value->place, "each number of 'spacing' must be above 0");
}

std::string read_level(Reader& read, const Value* value) {
    if (value == nullptr) return {};
    if (value->kind == Value::Kind::kInteger || value->kind == Value::Kind::kReal) {
        return fmt::format("{}", value->real);
    }
    if (value->text.empty()) read.expected(*value, R"(a number, "bone" or "skin")");
    return value->text;
}

std::optional<bool> read_z_up(Reader& read, const Value* value) {
    if (value == nullptr) return std::nullopt;
    const std::string axis = lower_case(value->text);
    if (axis != "y" && axis != "z") read.expected(*value, R"("y" or "z")");
    return axis == "z";
}

std::optional<std::array<double, 2>> read_range(Reader& read, const Value* value) {
    if (value == nullptr) return std::nullopt;
    if (value->kind != Value::Kind::kArray || value->items.size() != 2) {
        read.expected(*value, "[low, high]");
        return std::nullopt;
    }
    const auto end = [&](size_t i) { return read.number(&value->items[i], -1e30, 1e30).value_or(0); };
    return std::array{end(0), end(1)};
}

FileKeys read_file_keys(Reader& read, const Value& table) {
    FileKeys keys{.as = lower_case(read.text(table.find("as")).value_or("")),
                  .height = read.integer(table.find("height"), 1, kMaxSide),
                  .iso = read_level(read, table.find("iso")),
                  .cells = read.integer(table.find("cells"), 1, kMaxSide),
                  .shell = read.flag(table.find("shell")).value_or(false),
                  .z_up = read_z_up(read, table.find("up")),
                  .series = read.integer(table.find("series"), 0, INT32_MAX),
                  .dims = read.cell(table.find("dims"), 1, INT32_MAX),
                  .spacing = read_spacing(read, table.find("spacing")),
                  .type = read.text(table.find("type")).value_or(""),
                  .cell_size = read.number(table.find("cell_size"), 1e-9, 1e9),
                  .step_scale = read.number(table.find("step_scale"), 1e-3, 1e3),
                  .live = read.flag(table.find("live")),
                  .label = read.integer(table.find("label"), 1, kMaxScanLabel),
                  .invert = read.flag(table.find("invert")),
                  .range = read_range(read, table.find("range"))};
    if (const Value* region = table.find("region")) keys.region = read_box(read, *region);
    for (const Value& item : table.items) {
        if (is_file_key(item.key)) keys.given.push_back(item.key);
    }
    return keys;
}

Schedule read_schedule(Reader& read, const Value& table) {
    Schedule schedule;
    schedule.every = read.integer(table.find("every"), 1, INT64_MAX).value_or(0);
    schedule.start = read.integer(table.find("start"), 0, INT64_MAX).value_or(0);
    if (const auto stop = read.integer(table.find("stop"), 0, INT64_MAX)) schedule.stop = *stop;
    if (const Value* stop = table.find("stop"); stop != nullptr && schedule.stop <= schedule.start) {
        read.reject(
            stop->place,
            fmt::format("'stop' is {}, which is not after 'start' at {}, so this entry would never apply",
                        schedule.stop, schedule.start));
    }
    return schedule;
}

/// The materials that an entry may overwrite. An emitter that says nothing fills only air.
MaterialSet read_filter(Reader& read, const Value* replace, const MaterialTable& materials, bool emits) {
    if (replace == nullptr) return emits ? MaterialSet{kAir} : MaterialSet::all();
    MaterialSet filter;
    for (const Value& name : Reader::list(replace))
        filter.add(read.material(&name, materials).value_or(kAir));
    return filter;
}

/// The one key that says what the entry adds, or null.
const Value* find_source(Reader& read, const Value& table, const Place& place) {
    const Value* source = nullptr;
    for (const Value& item : table.items) {
        if (std::ranges::find(kSources, item.key) == kSources.end()) continue;
        if (source != nullptr) {
            read.reject(item.place,
                        fmt::format("this entry has both '{}' and '{}'; give each its own [[add]]",
                                    source->key, item.key));
        }
        source = &item;
    }
    if (source == nullptr)
        read.reject(place, fmt::format("[[add]] needs one of {}", fmt::join(kSources, ", ")));
    return source;
}

void check_keys_apply(Reader& read, const Value& table, const std::string& source) {
    const bool own_materials = source == "noise" || source == "generator" || source == "explosion";
    for (const Value& item : table.items) {
        const bool places =
            item.key == "at" || item.key == "rotate" || item.key == "materials" || is_file_key(item.key);
        const bool paints = item.key == "material" || item.key == "color";
        const bool strays = (item.key == "shape" && source != "generator") ||
                            (item.key == "grass" && source != "box" && source != "sphere");
        if ((places && source != "file") || (paints && own_materials) || strays) {
            read.reject(item.place, fmt::format("'{}' does not apply to '{}'", item.key, source));
        }
    }
}

}  // namespace

Entry read_entry(Reader& read, const Value& value, const MaterialTable& materials) {
    const Value& table = read.table(&value, kEntryKeys);
    const Value* source = find_source(read, table, value.place);
    if (source == nullptr) return {};
    check_keys_apply(read, table, source->key);

    Entry entry{.place = source->place, .schedule = read_schedule(read, table)};
    entry.smooth = read.flag(table.find("smooth")).value_or(false);
    if (entry.smooth && !entry.schedule.immediate()) {
        read.reject(table.find("smooth")->place, "smooth terrain takes no 'every' or 'start'");
    }
    const std::optional<MaterialId> material = read.material(table.find("material"), materials);
    const std::optional<Rgb> color = read.color(table.find("color"));
    const std::optional<GrassKind> grass = read_grass_kind(read, table.find("grass"));
    if (grass && material.value_or(kGrass) != kGrass)
        read.reject(entry.place, "'grass' grows only on the material 'grass'");
    const bool digs = material == kAir || source->key == "explosion";
    const MaterialSet filter =
        read_filter(read, table.find("replace"), materials, entry.schedule.every > 0 && !digs);

    if (source->key == "noise") {
        entry.what = read_noise(read, *source, filter);
    } else if (source->key == "generator") {
        entry.what = read_generator(read, table, filter);
    } else if (source->key == "explosion") {
        const Sphere reach = read_sphere(read, *source, kMaxBlastRadius);
        entry.what = Explosion{reach.center, reach.radius, filter};
    } else if (source->key == "file") {
        if (digs) read.reject(source->place, "a file cannot dig, because its air overwrites nothing");
        entry.what = FileEntry{.name = read.text(source).value_or(""),
                               .at = read.cell(table.find("at"), -kMaxCoordinate, kMaxCoordinate),
                               .quarter_turns = read_quarter_turns(read, table.find("rotate")),
                               .material = material,
                               .color = color,
                               .filter = filter,
                               .mappings = read_mappings(read, table.find("materials"), materials),
                               .keys = read_file_keys(read, table)};
    } else {
        entry.what =
            Edit{.shape = source->key == "box" ? Shape(read_box(read, *source)) : read_sphere(read, *source),
                 .mode = digs ? EditMode::kErase : EditMode::kPlace,
                 .material = material.value_or(grass ? kGrass : kStone),
                 .color = color,
                 .filter = filter,
                 .grass = grass};
    }
    return entry;
}

}  // namespace scree::scene
