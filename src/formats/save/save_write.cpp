// The database is built in memory and then written like any other output, so a failed or killed save
// leaves neither a half-written file nor a journal.
#include <scree/files.h>

#include "core/text.h"
#include "formats/bytes.h"
#include "formats/compression.h"
#include "formats/save/database.h"
#include "formats/save/save_chunk.h"
#include "formats/save/save_sections.h"
#include "platform/about.h"
#include "platform/disk.h"

namespace scree::io {
namespace {

class SaveWriter {
public:
    explicit SaveWriter(Database& database) : database_(database) {}

    Result<> write(const SavedWorld& world, const Progress& progress) {
        SCREE_TRY(create_tables());
        SCREE_TRY(add_json(VersionsSection{world.versions}));
        SCREE_TRY(add_world(world, progress));
        SCREE_TRY(add_json(NotesSection{world.camera, world.sky, world.data.size(), world.camera_path,
                                        world.lamps, world.blades, world.cell_mm, world.model_box}));
        uint64_t index = 0;
        for (const auto& [name, bytes] : world.data) SCREE_TRY(add_data(index++, name, bytes));
        return database_.execute("COMMIT");
    }

private:
    Result<> create_tables() {
        SCREE_TRY(database_.execute("BEGIN"));
        SCREE_TRY(database_.execute(fmt::format("PRAGMA application_id = {}", kSaveApplicationId)));
        SCREE_TRY(database_.execute(fmt::format("PRAGMA user_version = {}", kSaveFormatVersion)));
        SCREE_TRY(database_.execute("CREATE TABLE sections (name TEXT PRIMARY KEY, content BLOB)"));
        return database_.execute(
            "CREATE TABLE chunks (grid INTEGER, x INTEGER, y INTEGER, z INTEGER, content BLOB, "
            "PRIMARY KEY (grid, z, y, x))");
    }

    Result<> add_world(const SavedWorld& world, const Progress& progress) {
        section_ = {world.seed, world.tick, world.materials};
        SCREE_TRY(add_grid(world.model.cells, world.model.palette, progress));
        for (const Emitter& emitter : world.emitters) SCREE_TRY(add_emitter(emitter, section_.emitters));
        if (world.land) SCREE_TRY(add_land(*world.land));
        for (const Body& body : world.bodies) {
            SCREE_ASSIGN(const uint32_t grid, add_model(body.model.get()));
            section_.bodies.push_back({body, grid});
        }
        section_.player = world.player;
        section_.animals = world.animals;
        section_.wildlife = world.wildlife;
        SCREE_TRY(add_smooth(world));
        return add_json(section_);
    }

    Result<> add_emitter(const Emitter& emitter, std::vector<EmitterRecord>& records) {
        EmitterRecord& record = records.emplace_back(EmitterRecord{emitter});
        if (const auto* stamp = std::get_if<Stamp>(&emitter.what)) {
            SCREE_ASSIGN(record.grid, add_model(stamp->model.get()));
        }
        return {};
    }

    Result<> add_land(const SavedLand& land) {
        LandRecord& record =
            section_.land.emplace(LandRecord{{}, land.has_generator, land.window, land.view_distance});
        for (const Addition& addition : land.additions) SCREE_TRY(add_emitter({addition}, record.additions));
        for (const LateFiring& firing : land.backlog) {
            std::vector<EmitterRecord> emitter;
            SCREE_TRY(add_emitter(firing.emitter, emitter));
            record.backlog.push_back({emitter[0], firing.window, firing.received});
        }
        record.missing_regions = land.damage.missing;
        std::map<std::array<int32_t, 3>, int64_t> rows_at;
        for (const std::vector<PackedChunk>* list : {&land.regions, &land.damage.regions}) {
            for (const auto& [at, bytes] : *list) {
                const int64_t grid = kRegionGrid - rows_at[{at.x, at.y, at.z}]++;
                SCREE_TRY(database_.execute("INSERT INTO chunks VALUES (?, ?, ?, ?, ?)",
                                            {grid, at.x, at.y, at.z, Blob{bytes}}));
            }
        }
        record.regions = rows_at.size();
        return {};
    }

    Result<> add_smooth(const SavedWorld& world) {
        for (const SmoothMaterial& material : world.smooth_materials) {
            SmoothRecord& record = section_.smooth_materials.emplace_back(SmoothRecord{material});
            if (!material.texture) continue;
            const auto& [width, height, channels, values] = *material.texture;
            record = {material, static_cast<uint16_t>(width), static_cast<uint16_t>(height)};
            SCREE_TRY(add_section(texture_section(material.material),
                                  {reinterpret_cast<const char*>(values.data()), values.size()},
                                  kMaxSaveDataBytes));
        }
        for (const CellGrid& layer : world.smooth) {
            if (layer.box().empty()) continue;
            SCREE_ASSIGN(section_.smooth_grids.emplace_back(), add_grid(layer, {}, {}));
        }
        return {};
    }

    /// A model that is shared is written once.
    Result<uint32_t> add_model(const Model* model) {
        if (model == nullptr) return fail("an emitter's stamp has no model");
        if (!grid_of_.contains(model)) {
            SCREE_ASSIGN(grid_of_[model], add_grid(model->cells, model->palette, {}));
        }
        return grid_of_[model];
    }

    Result<uint32_t> add_grid(const CellGrid& cells, const std::vector<Look>& palette,
                              const Progress& progress) {
        const auto grid = static_cast<uint32_t>(section_.grids.size());
        GridRecord& record = section_.grids.emplace_back(GridRecord{cells.box(), palette});
        const Box chunks = chunks_of(record.box);
        const Vec3 size = to_vec3(chunks.size());
        SCREE_TRY(pack_chunks(cells, [&](const PackedChunk& chunk) {
            const Int3 at = chunk.position;
            const Vec3 done = to_vec3(at - chunks.min);
            if (progress) progress("Saving", (done.z + (done.y + done.x / size.x) / size.y) / size.z);
            ++record.chunks;
            return database_.execute("INSERT INTO chunks VALUES (?, ?, ?, ?, ?)",
                                     {grid, at.x, at.y, at.z, Blob{chunk.bytes}});
        }));
        return grid;
    }

    Result<> add_data(uint64_t index, const std::string& name, const std::vector<std::byte>& bytes) {
        std::string content;
        append_bytes(content, static_cast<uint32_t>(name.size()));
        content += name;
        content.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        return add_section(data_section(index), content, kMaxSaveDataBytes);
    }

    template <class Section>
    Result<> add_json(const Section& section) {
        SCREE_ASSIGN(const std::string text, to_json(section));
        return add_section(Section::kName, text, kMaxJsonBytes);
    }

    Result<> add_section(std::string_view name, std::string_view content, uint64_t max_bytes) {
        if (content.size() > max_bytes) {
            return fail("the section '{}' would hold {}; the limit is {}", name, format_bytes(content.size()),
                        format_bytes(max_bytes));
        }
        SCREE_ASSIGN(const std::string packed, compressor_.compress(content));
        return database_.execute("INSERT INTO sections VALUES (?, ?)", {name, Blob{packed}});
    }

    Database& database_;
    Compressor compressor_;
    WorldSection section_;
    std::map<const Model*, uint32_t> grid_of_;
};

}  // namespace

Result<> rehearse_save(const std::filesystem::path& path, const SavedWorld& world, const Progress& progress) {
    return about(path, [&]() -> Result<> {
        SCREE_ASSIGN(Database database, Database::create(kMaxSaveBytes));
        return SaveWriter(database).write(world, progress);
    });
}

Result<> write_save(const std::filesystem::path& path, const SavedWorld& world, const Progress& progress) {
    return about(path, [&]() -> Result<> {
        SCREE_ASSIGN(OutputFile file, OutputFile::create(path));
        SCREE_ASSIGN(Database database, Database::create(kMaxSaveBytes));
        SCREE_TRY(SaveWriter(database).write(world, progress));
        SCREE_TRY(file.write(database.image()));
        SCREE_TRY(file.commit());
        if (progress) progress("Saving", 1);
        return {};
    });
}

}  // namespace scree::io
