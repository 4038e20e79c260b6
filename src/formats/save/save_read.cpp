// SQLite has no checksums of its own. So every value is a frame with one, each chunk repeats its position,
// and the sections count the rows that must be there: damage to the tables cannot pass for an emptier world.
#include <scree/files.h>
#include <scree/limits.h>

#include <set>

#include "formats/bytes.h"
#include "formats/compression.h"
#include "formats/save/database.h"
#include "formats/save/save_chunk.h"
#include "formats/save/save_sections.h"
#include "platform/about.h"
#include "platform/disk.h"

namespace scree::io {
namespace {

Error too_new(std::string_view what, uint32_t version, uint32_t newest) {
    return fail("it was saved by a newer Scree, with version {} of the {}; this one knows up to version {}",
                version, what, newest);
}

uint32_t big_endian(std::string_view bytes) {
    uint32_t value = 0;
    for (const char byte : bytes) value = value << 8 | static_cast<uint8_t>(byte);
    return value;
}

/// Reads SQLite's own header, which tells a foreign, cut and newer file apart where SQLite would not.
Result<> check_header(const std::filesystem::path& path) {
    constexpr size_t kHeaderBytes = 100;
    constexpr std::string_view kMagic = "SQLite format 3";
    SCREE_ASSIGN(const uint64_t size, input_size(path));
    SCREE_ASSIGN(const std::string header, read_start(path, kHeaderBytes));
    const Error foreign = fail("not a world saved by Scree");
    const Error cut = fail("the file is cut short after {} bytes", size);
    if (!kMagic.starts_with(header.substr(0, kMagic.size()))) return foreign;
    if (header.size() < kHeaderBytes) return cut;
    if (big_endian(header.substr(68, 4)) != kSaveApplicationId) return foreign;
    const uint32_t version = big_endian(header.substr(60, 4));
    if (version > kSaveFormatVersion) return too_new("format", version, kSaveFormatVersion);
    const uint64_t page_bytes = big_endian(header.substr(16, 2));
    if (size < page_bytes * big_endian(header.substr(28, 4))) return cut;
    return {};
}

/// Says where in the file a failure lies.
template <class T>
Result<T> in_part(std::string_view part, Result<T> result) {
    if (result) return result;
    return fail("the save is damaged: {}: {}", part, result.error());
}

CellCheck make_check(const MaterialTable& table, size_t palette_size) {
    MaterialSet known;
    for (const Material& material : table.materials) known.add(material.id);
    known.remove(kAir);
    return [known, palette_size](Cell cell) -> Result<> {
        const bool has_color = cell.color() <= palette_size || cell.color() >= kDirectColor;
        if (known.contains(cell.material()) && has_color) return {};
        return fail("a cell has material {} and color {}, which the save does not define", cell.material(),
                    cell.color());
    };
}

/// The first saves have no densities or strengths for the built-in solids.
void add_built_in_densities(MaterialTable& table) {
    const MaterialTable built_in = MaterialTable::built_in();
    for (Material& material : table.materials) {
        const Material* today = built_in.find(material.id);
        if (today == nullptr || today->phase != Phase::kSolid || material.phase != Phase::kSolid ||
            material.density != 0)
            continue;
        material.density = today->density;
        material.strength = today->strength;
    }
}

class SaveReader {
public:
    SaveReader(Database& database, bool with_cells) : database_(database), with_cells_(with_cells) {}

    Result<SavedWorld> read(const Versions& newest, const std::optional<Box>& region,
                            const Progress& progress) {
        SavedWorld world;
        SCREE_ASSIGN(world.versions, read_versions(newest));
        SCREE_ASSIGN(section_, read_json<WorldSection>());
        SCREE_TRY(in_part("materials", section_.materials.check()));
        world.seed = section_.seed;
        world.tick = section_.tick;
        world.materials = section_.materials;
        add_built_in_densities(world.materials);
        SCREE_TRY(read_notes(world));
        if (region && !section_.land) SCREE_TRY(check_region(*region));
        SCREE_TRY(in_part("bodies", read_movers(world)));
        if (section_.land) {
            const LandRecord& land = *section_.land;
            world.land = {{}, land.has_generator, land.window, land.view_distance};
            SCREE_TRY(in_part("land", read_additions(land, *world.land)));
        }
        SCREE_TRY(in_part("smooth terrain", read_smooth(world, region)));
        world.collapse = section_.collapse;
        world.wind = section_.wind;
        if (!with_cells_) return world;
        if (section_.has_flow) {
            SCREE_ASSIGN(world.flow, in_part("flow field", read_section("flow", kMaxSaveDataBytes)));
        }
        if (section_.has_flying) {
            SCREE_ASSIGN(world.flying, in_part("flying cells", read_section("flying", kMaxSaveDataBytes)));
        }
        if (section_.has_pending) {
            SCREE_ASSIGN(world.pending, in_part("pending work", read_section("pending", kMaxSaveDataBytes)));
        }
        SCREE_ASSIGN(world.model,
                     in_part("cells", read_grid(0, section_.land ? std::nullopt : region, progress)));
        if (section_.land && world.land) SCREE_TRY(read_regions(*section_.land, region, world, *world.land));
        SCREE_ASSIGN(world.emitters, in_part("emitters", read_emitters(section_.emitters)));
        if (progress) progress("Opening", 1);
        return world;
    }

private:
    Result<std::string> read_section(std::string_view name, uint64_t max_bytes) {
        SCREE_ASSIGN(Statement row, database_.query("SELECT content FROM sections WHERE name = ?", {name}));
        SCREE_ASSIGN(const bool found, row.next());
        if (!found) return fail("it is missing");
        return decompress(row.blob(0), max_bytes);
    }

    template <class Section>
    Result<Section> read_json() {
        const std::string part = fmt::format("section '{}'", Section::kName);
        SCREE_ASSIGN(const std::string text, in_part(part, read_section(Section::kName, kMaxJsonBytes)));
        return in_part(part, from_json<Section>(text));
    }

    Result<Versions> read_versions(const Versions& newest) {
        SCREE_ASSIGN(const VersionsSection section, read_json<VersionsSection>());
        const Versions saved = section.versions;
        if (saved.rules > newest.rules) return too_new("rules", saved.rules, newest.rules);
        if (saved.generator > newest.generator)
            return too_new("generator", saved.generator, newest.generator);
        return saved;
    }

    Result<> read_notes(SavedWorld& world) {
        SCREE_ASSIGN(const NotesSection notes, read_json<NotesSection>());
        // A camera that cannot take a picture is no reason to lose a world.
        if (notes.camera && notes.camera->check()) world.camera = notes.camera;
        if (notes.camera_path.check()) world.camera_path = notes.camera_path;
        if (is_finite(notes.sky.sun_direction())) world.sky = notes.sky;
        world.lamps = notes.lamps;
        world.blades = notes.blades;
        if (notes.cell_mm > 0 && std::isfinite(notes.cell_mm.value_or(0))) world.cell_mm = notes.cell_mm;
        if (notes.model_box && check_size(*notes.model_box)) world.model_box = notes.model_box;
        for (uint64_t index = 0; index < notes.data_count; ++index) {
            SCREE_TRY(in_part(fmt::format("section '{}'", data_section(index)), read_data(index, world)));
        }
        return {};
    }

    Result<> read_data(uint64_t index, SavedWorld& world) {
        const Result<std::string> content = read_section(data_section(index), kMaxSaveDataBytes);
        SCREE_TRY(content);
        ByteReader in(*content);
        const std::string name(in.take(in.read<uint32_t>()));
        const std::span bytes = std::as_bytes(std::span(in.take(in.left())));
        if (in.overran()) return fail("its length is wrong");
        if (world.data.contains(name)) return fail("it repeats another's name");
        world.data[name].assign(bytes.begin(), bytes.end());
        return {};
    }

    Result<> check_region(const Box& region) const {
        if (section_.grids.empty()) return {};
        const Box& world = section_.grids[0].box;
        if (!intersect(world, region).empty()) return {};
        return fail("the region lies outside the world, which is {},{},{},{},{},{}", world.min.x, world.min.y,
                    world.min.z, world.max.x, world.max.y, world.max.z);
    }

    Result<Model> read_grid(uint32_t grid, const std::optional<Box>& region, const Progress& progress) {
        if (grid >= section_.grids.size()) return fail("grid {} is missing", grid);
        const GridRecord& record = section_.grids[grid];
        if (record.palette.size() > kMaxPaletteSize) return fail("the palette is too long");
        Model model{.palette = record.palette};
        if (grid > 0 && record.box == Box()) return model;
        SCREE_TRY(check_size(record.box));
        SCREE_ASSIGN(model.cells, CellGrid::create(intersect(record.box, region.value_or(record.box))));
        SCREE_TRY(read_chunks(grid, model.cells, progress));
        return model;
    }

    Result<> read_chunks(uint32_t grid, CellGrid& cells, const Progress& progress) {
        const GridRecord& record = section_.grids[grid];
        const CellCheck check = make_check(section_.materials, record.palette.size());
        SCREE_ASSIGN(Statement row,
                     database_.query("SELECT x, y, z, content FROM chunks WHERE grid = ?", {grid}));
        std::set<std::array<int32_t, 3>> seen;
        for (;;) {
            SCREE_ASSIGN(const bool found, row.next());
            if (!found) break;
            Int3 at;
            for (int axis = 0; axis < 3; ++axis) at[axis] = static_cast<int32_t>(row.integer(axis));
            if (!chunks_of(record.box).contains(at) || !seen.insert({at.x, at.y, at.z}).second) {
                return fail("chunk {},{},{} is out of place", at.x, at.y, at.z);
            }
            if (seen.size() > record.chunks) break;
            if (!chunks_of(cells.box()).contains(at)) continue;
            if (progress)
                progress("Opening",
                         static_cast<double>(seen.size() - 1) / static_cast<double>(record.chunks));
            if (const Result<> unpacked = unpack_chunk(at, row.blob(3), cells, check); !unpacked) {
                return fail("chunk {},{},{}: {}", at.x, at.y, at.z, unpacked.error());
            }
        }
        if (seen.size() != record.chunks)
            return fail("there should be {} chunks, not {}", record.chunks, seen.size());
        return {};
    }

    Result<std::shared_ptr<const Model>> read_shared(uint32_t grid) {
        std::shared_ptr<const Model>& shared = models_[grid];
        if (!shared) {
            SCREE_ASSIGN(Model model, read_grid(grid, {}, {}));
            shared = std::make_shared<const Model>(std::move(model));
        }
        return shared;
    }

    Result<std::vector<Emitter>> read_emitters(const std::vector<EmitterRecord>& records) {
        std::vector<Emitter> emitters;
        for (const EmitterRecord& record : records) {
            auto* stamp = std::get_if<Stamp>(&emitters.emplace_back(record.emitter).what);
            if (stamp == nullptr) continue;
            SCREE_ASSIGN(stamp->model, read_shared(record.grid));
        }
        return emitters;
    }

    Result<> read_additions(const LandRecord& record, SavedLand& land) {
        SCREE_ASSIGN(const std::vector<Emitter> additions, read_emitters(record.additions));
        std::ranges::transform(additions, std::back_inserter(land.additions), &Emitter::what);
        for (const auto& [emitter, window, received] : record.backlog) {
            SCREE_ASSIGN(const std::vector<Emitter> fired, read_emitters({emitter}));
            SCREE_TRY(check_size(window));
            land.backlog.push_back({fired[0], window, received});
        }
        return {};
    }

    /// An endless world is too much to lose for one region, so damage to those is only a warning.
    Result<> read_regions(const LandRecord& record, const std::optional<Box>& part, SavedWorld& world,
                          SavedLand& land) {
        if (part) {
            SCREE_ASSIGN(world.model.cells, CellGrid::create(*part));
        }
        const CellCheck check = make_check(section_.materials, world.model.palette.size());
        SCREE_ASSIGN(
            Statement row,
            in_part("land",
                    database_.query(
                        "SELECT x, y, z, content, grid FROM chunks WHERE grid <= ? ORDER BY grid DESC",
                        {kRegionGrid})));
        uint64_t seen = 0;
        Result<bool> found = row.next();
        for (; found && *found; found = row.next()) {
            constexpr int64_t kFarthest = kMaxCoordinate / kChunkEdge - 1;
            const bool current = row.integer(4) == kRegionGrid;
            if (current && ++seen > record.regions) break;
            Int3 at;
            for (int axis = 0; axis < 3; ++axis)
                at[axis] = static_cast<int32_t>(std::clamp(row.integer(axis), -kFarthest, kFarthest));
            if (part && !chunks_of(*part).contains(at)) continue;
            const Int3 low = at * kChunkEdge;
            SCREE_ASSIGN(CellGrid cells,
                         CellGrid::create({low, low + Int3{kChunkEdge, kChunkEdge, kChunkEdge}}));
            const Result<> whole =
                row.blob(3).empty() ? Result<>() : unpack_chunk(at, row.blob(3), cells, check);
            (current && whole ? land.regions : land.damage.regions).push_back({at, std::string(row.blob(3))});
            if (current && whole) continue;
            world.warnings.push_back(
                current
                    ? fmt::format("the region at {},{},{} is damaged, so it is as the generator makes it: {}",
                                  low.x, low.y, low.z, whole.error().message)
                    : fmt::format("the region at {},{},{} was damaged, and has been changed since; its old "
                                  "bytes are kept",
                                  low.x, low.y, low.z));
        }
        land.damage.missing = record.missing_regions + record.regions - std::min(seen, record.regions);
        land.damage.rows_hidden = !found;
        if (land.damage.missing > 0)
            world.warnings.push_back(
                fmt::format("{} changed regions are missing, so they are as the generator makes them",
                            land.damage.missing));
        return {};
    }

    Result<> read_movers(SavedWorld& world) {
        for (const BodyRecord& record : section_.bodies) {
            SCREE_ASSIGN(world.movers.bodies.emplace_back(record.body).model, read_shared(record.grid));
        }
        if (with_cells_ && section_.has_contacts) {
            SCREE_ASSIGN(const std::string bytes, read_section(kContactSection, kMaxSaveDataBytes));
            SCREE_ASSIGN(world.movers.contacts, contacts_from_bytes(bytes));
        }
        world.movers.joints = section_.joints;
        world.movers.pieces = section_.pieces;
        world.movers.player = section_.player;
        world.movers.characters = section_.characters;
        world.movers.search = section_.search;
        size_t frames = 0;
        SCREE_TRY(for_each_figure_model(world.movers.player, world.movers.characters,
                                        [&](std::shared_ptr<const Model>& model) -> Result<> {
                                            if (frames == section_.figure_grids.size())
                                                return fail("a figure lacks a model");
                                            const std::optional<uint32_t> grid =
                                                section_.figure_grids[frames++];
                                            if (!grid) return {};
                                            SCREE_ASSIGN(model, read_shared(*grid));
                                            return {};
                                        }));
        world.movers.steering = section_.steering;
        world.movers.animals = section_.animals;
        world.movers.wildlife = section_.wildlife;
        world.movers.wildlife_progress = section_.wildlife_progress;
        for (uint64_t index = 0; with_cells_ && index < uint64_t{section_.colliders} + section_.readbacks;
             ++index) {
            SCREE_ASSIGN((index < section_.colliders ? world.colliders : world.readbacks).emplace_back(),
                         read_section(readback_section(index), kMaxSaveDataBytes));
        }
        return {};
    }

    Result<> read_smooth(SavedWorld& world, const std::optional<Box>& region) {
        for (const SmoothRecord& record : section_.smooth_materials) {
            SmoothMaterial& material = world.smooth_materials.emplace_back(record.material);
            if (record.width == 0) continue;
            SCREE_ASSIGN(const std::string bytes,
                         read_section(texture_section(material.material), kMaxSaveDataBytes));
            material.texture = std::make_shared<const ByteImage>(
                ByteImage{record.width, record.height, 3, {bytes.begin(), bytes.end()}});
        }
        for (size_t i = 0; with_cells_ && i < std::min(section_.smooth_grids.size(), world.smooth.size());
             ++i) {
            SCREE_ASSIGN(Model layer, read_grid(section_.smooth_grids[i], region, {}));
            world.smooth[i] = std::move(layer.cells);
        }
        return {};
    }

    Database& database_;
    bool with_cells_;
    WorldSection section_;
    std::map<uint32_t, std::shared_ptr<const Model>> models_;
};

Result<SavedWorld> read_save_parts(const std::filesystem::path& path, bool with_cells, const Versions& newest,
                                   const std::optional<Box>& region, const Progress& progress) {
    return about(path, [&]() -> Result<SavedWorld> {
        SCREE_TRY(check_header(path));
        SCREE_ASSIGN(Database database, in_part("database", Database::open(path)));
        // One transaction, so that all rows are of one moment.
        SCREE_TRY(in_part("database", database.execute("BEGIN")));
        return SaveReader(database, with_cells).read(newest, region, progress);
    });
}

}  // namespace

Result<SavedWorld> read_save(const std::filesystem::path& path, const Versions& newest,
                             const std::optional<Box>& region, const Progress& progress) {
    return read_save_parts(path, true, newest, region, progress);
}

Result<SavedWorld> read_save_without_cells(const std::filesystem::path& path, const Versions& newest) {
    return read_save_parts(path, false, newest, {}, {});
}

}  // namespace scree::io
