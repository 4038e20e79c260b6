// The database is built in memory and then written like any other output, so a failed or killed save
// leaves neither a half-written file nor a journal.
#include <scree/files.h>

#include "core/text.h"
#include "io/about.h"
#include "io/bytes.h"
#include "io/compression.h"
#include "io/database.h"
#include "io/disk.h"
#include "io/save_chunk.h"
#include "io/save_sections.h"

namespace scree::io {
namespace {

class SaveWriter {
public:
    explicit SaveWriter(Database& database) : database_(database) {}

    Result<> write(const SavedWorld& world, const Progress& progress) {
        SCREE_TRY(create_tables());
        SCREE_TRY(add_json(VersionsSection{world.versions}));
        SCREE_TRY(add_world(world, progress));
        SCREE_TRY(add_json(NotesSection{world.camera, world.sky, world.data.size(), world.camera_path}));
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
        WorldSection section{world.seed, world.tick, world.materials};
        SCREE_ASSIGN(section.grids.emplace_back(), add_grid(0, world.model, progress));
        std::map<const Model*, uint32_t> grid_of;
        for (const Emitter& emitter : world.emitters) {
            EmitterRecord& record = section.emitters.emplace_back(EmitterRecord{emitter});
            const auto* stamp = std::get_if<Stamp>(&emitter.what);
            if (stamp == nullptr) continue;
            if (!stamp->model) return fail("an emitter's stamp has no model");
            const auto [entry, is_new] =
                grid_of.try_emplace(stamp->model.get(), static_cast<uint32_t>(section.grids.size()));
            record.grid = entry->second;
            if (!is_new) continue;
            SCREE_ASSIGN(section.grids.emplace_back(), add_grid(record.grid, *stamp->model, {}));
        }
        return add_json(section);
    }

    Result<GridRecord> add_grid(uint32_t grid, const Model& model, const Progress& progress) {
        GridRecord record{model.cells.box(), model.palette};
        const Box chunks = chunks_of(record.box);
        const Vec3 size = to_vec3(chunks.size());
        SCREE_TRY(pack_chunks(model.cells, [&](const PackedChunk& chunk) {
            const Int3 at = chunk.position;
            const Vec3 done = to_vec3(at - chunks.min);
            if (progress) progress("Saving", (done.z + (done.y + done.x / size.x) / size.y) / size.z);
            ++record.chunks;
            return database_.execute("INSERT INTO chunks VALUES (?, ?, ?, ?, ?)",
                                     {grid, at.x, at.y, at.z, Blob{chunk.bytes}});
        }));
        return record;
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
};

}  // namespace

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
