#include <fmt/format.h>
#include <fmt/ranges.h>
#include <scree/files.h>
#include <scree/vox_source.h>

#include <algorithm>
#include <cstring>

#include "core/text.h"
#include "core/try.h"

namespace scree {
namespace {

// The entries of Notes::data that hold the file, the Int3 at which its first frame's low corner was, and a
// VoxMove for each move since.
constexpr const char* kVoxSourceEntry = "scree.vox";
constexpr const char* kVoxCornerEntry = "scree.vox-corner";
constexpr const char* kVoxMovesEntry = "scree.vox-moves";

std::optional<Int3> carried_corner(Engine& engine) {
    const auto entry = engine.notes().data.find(kVoxCornerEntry);
    Int3 corner;
    if (entry == engine.notes().data.end() || entry->second.size() != sizeof(corner)) return std::nullopt;
    std::memcpy(static_cast<void*>(&corner), entry->second.data(), sizeof(corner));
    return engine.world().bounds().contains(corner) ? std::optional(corner) : std::nullopt;
}

}  // namespace

std::optional<VoxSource> VoxSource::find(Engine& engine, const std::string& input,
                                         std::span<const DistanceFunction> functions, Warn warn) {
    const auto& data = engine.notes().data;
    const auto entry = data.find(kVoxSourceEntry);
    if (entry == data.end() && lower_case_extension(input) != ".vox") return std::nullopt;
    Result<VoxDocument> document =
        entry == data.end()
            ? VoxDocument::read(input)
            : VoxDocument::parse({reinterpret_cast<const char*>(entry->second.data()), entry->second.size()});
    if (document) return VoxSource(std::move(*document), engine, functions, std::move(warn));
    warn(fmt::format("{}: its parts, cameras and animation are not read: {}", input,
                     document.error().message));
    return std::nullopt;
}

void VoxSource::drop(Engine& engine) {
    engine.notes().data.erase(kVoxSourceEntry);
    engine.notes().data.erase(kVoxCornerEntry);
    engine.notes().data.erase(kVoxMovesEntry);
}

std::vector<VoxMove> VoxSource::moves(Engine& engine) {
    const auto entry = engine.notes().data.find(kVoxMovesEntry);
    if (entry == engine.notes().data.end()) return {};
    std::vector<VoxMove> moves(entry->second.size() / sizeof(VoxMove));
    std::copy_n(entry->second.begin(), moves.size() * sizeof(VoxMove),
                std::as_writable_bytes(std::span(moves)).begin());
    return moves;
}

void VoxSource::set_moves(Engine& engine, std::span<const VoxMove> moves) {
    if (!engine.notes().data.contains(kVoxSourceEntry)) return;
    const std::span<const std::byte> bytes = std::as_bytes(moves);
    engine.notes().data[kVoxMovesEntry].assign(bytes.begin(), bytes.end());
}

std::string VoxSource::extras() const {
    std::vector<std::string_view> extras;
    if (document_.has_names()) extras.emplace_back("named parts");
    if (document_.has_hidden_parts()) extras.emplace_back("hidden parts");
    if (!document_.cameras().empty()) extras.emplace_back("cameras");
    if (document_.frame_count() > 1) extras.emplace_back("animation");
    return fmt::format("{}", fmt::join(extras, " and "));
}

Result<std::optional<std::string>> VoxSource::match_world() {
    using Reason = std::optional<std::string>;
    SCREE_ASSIGN(const ExportedCells cells, export_cells(*engine_, functions_));
    const MaterialTable& materials = engine_->world().materials();
    corner_ = cells.model.cells.tight_box().min;
    // Even cells that look as they did may have changed places, as when a symmetric figure is flipped.
    const std::vector<VoxMove> moved =
        std::exchange(has_matched_, true) ? std::vector<VoxMove>() : moves(*engine_);
    SCREE_ASSIGN(const bool aligned,
                 moved.empty() ? document_.align_with(cells.model, materials) : Result(false));
    if (aligned) return Reason();
    const std::optional<Int3> corner = carried_corner(*engine_);
    if (!corner) return Reason("the cells are no longer those of the .vox file");
    const Result<VoxReport> report = document_.take_edits(cells.model, materials, *corner, moved);
    if (!report) return Reason(report.error().message);
    if (report->kept_looks < report->looks)
        warn_("the palette of the .vox file is full, so the nearest of its colors stand for the new ones");
    return Reason();
}

Result<> VoxSource::embed(const std::string& name) {
    auto& data = engine_->notes().data;
    if (data.contains(kVoxSourceEntry)) return {};
    const std::span<const std::byte> bytes = std::as_bytes(std::span(document_.bytes()));
    // The limit also counts the entry's name and its length.
    if (bytes.size() + sizeof(uint32_t) + std::string_view(kVoxSourceEntry).size() > kMaxSaveDataBytes) {
        warn_of_flattening(
            name, fmt::format("a save has no room for a .vox file over {} MiB", kMaxSaveDataBytes >> 20));
        return {};
    }
    SCREE_ASSIGN(const std::optional<std::string> mismatch, match_world());
    if (mismatch) {
        warn_of_flattening(name, *mismatch);
        return {};
    }
    const std::span<const std::byte> corner = std::as_bytes(std::span(&corner_, 1));
    data[kVoxSourceEntry].assign(bytes.begin(), bytes.end());
    data[kVoxCornerEntry].assign(corner.begin(), corner.end());
    return {};
}

Result<bool> VoxSource::write(const std::filesystem::path& output, bool may_flatten) {
    SCREE_ASSIGN(const std::optional<std::string> mismatch, match_world());
    if (mismatch && !may_flatten) {
        return Error{
            fmt::format("{}: it is not replaced, because {}. Choose a new name to write only the cells",
                        output.string(), *mismatch)};
    }
    if (mismatch) {
        warn_of_flattening(output.string(), *mismatch);
        return false;
    }
    SCREE_TRY(document_.write(output));
    return true;
}

void VoxSource::warn_of_flattening(const std::string& name, const std::string& reason) const {
    if (const std::string lost = extras(); !lost.empty())
        warn_(fmt::format("{}: {}, so it leaves out the {}", name, reason, lost));
}

void VoxSource::warn_of_animation(const std::filesystem::path& output) const {
    if (document_.frame_count() > 1) {
        warn_(fmt::format("{}: it holds only the first of the animation's {} frames", output.string(),
                          document_.frame_count()));
    }
}

}  // namespace scree
