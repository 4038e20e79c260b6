// Encodes the chunks of a MagicaVoxel file.
#pragma once

#include <initializer_list>
#include <utility>

#include "formats/vox/vox_file.h"

namespace scree::io {

using VoxEntries = std::vector<std::pair<std::string_view, std::string>>;

void append_ints(std::string& bytes, std::initializer_list<int32_t> values);
void append_dictionary(std::string& bytes, const VoxEntries& entries);
/// A chunk without children, whose content is `start` and then `rest`.
void append_chunk(std::string& bytes, std::string_view id, std::initializer_list<int32_t> start,
                  std::string_view rest = {});
/// A SIZE and an XYZI chunk.
void append_model(std::string& bytes, const VoxModel& model);
/// An nTRN, nGRP or nSHP chunk.
void append_node(std::string& bytes, int32_t id, const VoxNode& node);
/// The RGBA chunk.
void append_colors(std::string& bytes, const std::array<Look, kVoxColors>& looks);
/// A MATL chunk, or nothing for a matte look.
void append_material(std::string& bytes, int index, const Look& look);

/// Writes a file whose MAIN chunk holds `chunks`. Errors leave out the path.
Result<> write_vox_chunks(const std::filesystem::path& path, int32_t version, std::string_view chunks);

}  // namespace scree::io
