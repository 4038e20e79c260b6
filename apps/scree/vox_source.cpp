#include "vox_source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <scree/files.h>

#include <algorithm>
#include <span>

#include "output.h"

namespace scree::cli {
namespace {

/// The entry of Notes::data that holds the file.
constexpr const char* kVoxSourceEntry = "scree.vox";

/// What `source` has besides cells, in words. Empty if it has nothing.
std::string extras_of(const VoxDocument& source) {
    std::vector<std::string_view> extras;
    if (source.has_names()) extras.emplace_back("named parts");
    if (!source.cameras().empty()) extras.emplace_back("cameras");
    if (source.frame_count() > 1) extras.emplace_back("animation");
    return fmt::format("{}", fmt::join(extras, " and "));
}

}  // namespace

std::optional<VoxDocument> find_vox_source(Session& session) {
    const auto& data = session.engine.notes().data;
    const auto entry = data.find(kVoxSourceEntry);
    if (entry == data.end() && extension_of(session.name) != ".vox") return std::nullopt;
    Result<VoxDocument> source =
        entry == data.end()
            ? VoxDocument::read(session.name)
            : VoxDocument::parse({reinterpret_cast<const char*>(entry->second.data()), entry->second.size()});
    if (source) return std::move(*source);
    print_warning(fmt::format("{}: its parts, cameras and animation are not read: {}", session.name,
                              source.error().message));
    return std::nullopt;
}

Result<bool> align_vox_source(VoxDocument& source, Session& session) {
    SCREE_ASSIGN(const ExportedCells cells, export_cells(session.engine, session.functions));
    return source.align_with(cells.model, session.engine.world().materials());
}

Result<bool> holds_phase(World& world, Phase phase) {
    SCREE_ASSIGN(const Census census, world.count().wait());
    return std::ranges::any_of(world.materials().materials, [&](const Material& material) {
        return material.id != kAir && material.phase == phase && census.materials[material.id] > 0;
    });
}

Result<> embed_vox_source(Session& session, const std::filesystem::path& output) {
    if (extension_of(session.name) != ".vox") return {};
    std::optional<VoxDocument> source = find_vox_source(session);
    if (!source || extras_of(*source).empty()) return {};
    const std::span<const std::byte> bytes = std::as_bytes(std::span(source->bytes()));
    // The limit also counts the entry's name and its length.
    if (bytes.size() + sizeof(uint32_t) + std::string_view(kVoxSourceEntry).size() > kMaxSaveDataBytes) {
        print_warning(
            fmt::format("{}: a save has no room for a .vox file over {} MiB, so it leaves out the {}",
                        output.string(), kMaxSaveDataBytes >> 20, extras_of(*source)));
        return {};
    }
    SCREE_ASSIGN(const bool aligned, align_vox_source(*source, session));
    if (aligned) {
        session.engine.notes().data[kVoxSourceEntry].assign(bytes.begin(), bytes.end());
    } else {
        warn_of_flattening(*source, output);
    }
    return {};
}

void drop_vox_source(Engine& engine) { engine.notes().data.erase(kVoxSourceEntry); }

void warn_of_flattening(const VoxDocument& source, const std::filesystem::path& output) {
    if (const std::string extras = extras_of(source); !extras.empty()) {
        print_warning(
            fmt::format("{}: the cells are no longer those of the .vox file, so it leaves out the {}",
                        output.string(), extras));
    }
}

void warn_of_animation(const VoxDocument& source, const std::filesystem::path& output) {
    if (source.frame_count() > 1) {
        print_warning(fmt::format("{}: it holds only the first of the animation's {} frames", output.string(),
                                  source.frame_count()));
    }
}

}  // namespace scree::cli
