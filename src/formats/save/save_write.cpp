// The database goes into an OutputFile, like any other output, so a failed or killed save leaves neither a
// half-written file nor a journal.
#include <scree/files.h>

#include "formats/bytes.h"
#include "formats/compression.h"
#include "formats/save/database.h"
#include "formats/save/output_vfs.h"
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
        SCREE_TRY(world.packed.empty() ? add_grid(packed(world.model.cells), world.model.palette, progress)
                                       : add_grid(world.packed[0], world.model.palette, progress));
        SCREE_TRY(describe(
            world, [&](const Model& model) { return add_grid(packed(model.cells), model.palette, {}); },
            section_));
        if (world.land) {
            SCREE_ASSIGN(section_.land.value().regions, add_regions(*world.land));
        }
        SCREE_TRY(add_smooth(world));
        if (section_.has_flow) SCREE_TRY(add_section("flow", world.flow, kMaxSaveDataBytes));
        if (section_.has_flying) SCREE_TRY(add_section("flying", world.flying, kMaxSaveDataBytes));
        if (section_.has_pending) SCREE_TRY(add_section("pending", world.pending, kMaxSaveDataBytes));
        uint64_t index = 0;
        for (const auto* list : {&world.colliders, &world.readbacks}) {
            for (const std::string& bytes : *list)
                SCREE_TRY(add_section(readback_section(index++), bytes, kMaxSaveDataBytes));
        }
        if (section_.has_contacts)
            SCREE_TRY(
                add_section(kContactSection, contacts_to_bytes(world.movers.contacts), kMaxSaveDataBytes));
        return add_json(section_);
    }

    /// Gives the number of places that have one.
    Result<uint64_t> add_regions(const SavedLand& land) {
        std::map<std::array<int32_t, 3>, int64_t> rows_at;
        for (const std::vector<PackedChunk>* list : {&land.regions, &land.damage.regions}) {
            for (const auto& [at, bytes] : *list) {
                const int64_t grid = kRegionGrid - rows_at[{at.x, at.y, at.z}]++;
                SCREE_TRY(database_.execute("INSERT INTO chunks VALUES (?, ?, ?, ?, ?)",
                                            {grid, at.x, at.y, at.z, Blob{bytes}}));
            }
        }
        return rows_at.size();
    }

    Result<> add_smooth(const SavedWorld& world) {
        for (const SmoothMaterial& material : world.smooth_materials) {
            if (!material.texture) continue;
            const std::vector<uint8_t>& values = material.texture->values;
            SCREE_TRY(add_section(texture_section(material.material),
                                  {reinterpret_cast<const char*>(values.data()), values.size()},
                                  kMaxSaveDataBytes));
        }
        for (size_t layer = 0; layer < world.smooth.size(); ++layer) {
            const PackedGrid grid =
                layer + 1 < world.packed.size() ? world.packed[layer + 1] : packed(world.smooth[layer]);
            if (grid.box.empty()) continue;
            SCREE_ASSIGN(section_.smooth_grids.emplace_back(), add_grid(grid, {}, {}));
        }
        return {};
    }

    static PackedGrid packed(const CellGrid& cells) {
        return {cells.box(), chunks_of(cells.box()).volume(),
                [&cells](const TakeChunk& take) { return pack_chunks(cells, take); }};
    }

    Result<uint32_t> add_grid(const PackedGrid& cells, const std::vector<Look>& palette,
                              const Progress& progress) {
        const auto grid = static_cast<uint32_t>(section_.grids.size());
        GridRecord& record = section_.grids.emplace_back(GridRecord{cells.box, palette});
        SCREE_TRY(cells.for_each_chunk([&](const PackedChunk& chunk) {
            const Int3 at = chunk.position;
            if (progress)
                progress("Saving",
                         static_cast<double>(record.chunks) / static_cast<double>(cells.chunk_count));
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
        SCREE_TRY(check_section_size(name, content.size(), max_bytes));
        SCREE_ASSIGN(const std::string frame, compressor_.compress(content));
        return database_.execute("INSERT INTO sections VALUES (?, ?)", {name, Blob{frame}});
    }

    Database& database_;
    Compressor compressor_;
    WorldSection section_;
};

}  // namespace

Result<> write_save(const std::filesystem::path& path, const SavedWorld& world, const Progress& progress) {
    return about(path, [&]() -> Result<> {
        SCREE_ASSIGN(OutputFile file, OutputFile::create_seekable(path));
        OutputVfs file_system(file);
        const Result<> written = [&]() -> Result<> {
            SCREE_ASSIGN(Database database, Database::create(file_system.name()));
            return SaveWriter(database).write(world, progress);
        }();
        if (!written) return file_system.failure().value_or(written.error());
        SCREE_TRY(file.commit());
        if (progress) progress("Saving", 1);
        return {};
    });
}

}  // namespace scree::io
