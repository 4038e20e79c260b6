// The .vox file that a world came from. A world holds only cells, so the file's parts, cameras and animation
// are taken from the file itself, for as long as the cells are still those of its first frame.
#pragma once

#include <scree/vox_document.h>

#include <optional>

#include "session.h"

namespace scree::cli {

/// INPUT if it is a .vox file, or the one that a save carries.
std::optional<VoxDocument> find_vox_source(Session& session);

/// VoxDocument::align_with, for all that the world shows now. Waits for the GPU.
Result<bool> align_vox_source(VoxDocument& source, Session& session);

/// Whether the world's grid has cells of this phase. Waits for the GPU.
Result<bool> holds_phase(World& world, Phase phase);

/// If INPUT is a .vox file with names, cameras or animation, makes the save at `output` carry it.
Result<> embed_vox_source(Session& session, const std::filesystem::path& output);
void drop_vox_source(Engine& engine);

// Each is silent if `source` has nothing to lose.

/// Warns that `output` has only cells, because they no longer match `source`.
void warn_of_flattening(const VoxDocument& source, const std::filesystem::path& output);
/// Warns that `output` has only the first frame.
void warn_of_animation(const VoxDocument& source, const std::filesystem::path& output);

}  // namespace scree::cli
