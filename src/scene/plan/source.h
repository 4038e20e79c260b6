// From the name of an INPUT to its plan.
#pragma once

#include <scree/scene.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "scene/plan/plan.h"

namespace scree::scene {

struct Source {
    enum class Kind : uint8_t { kBuiltIn, kSceneFile, kSave, kFile };  ///< kFile is any FileFormat.

    Kind kind = Kind::kBuiltIn;
    std::filesystem::path path;  ///< The name, for a built-in scene.

    /// What `name` means to someone in `folder`. Fails if it does not exist.
    [[nodiscard]] static Result<Source> find(const std::string& name, const std::filesystem::path& folder);

    /// Reads a scene, with the keys that `desc` sets. A plain file counts as a scene that fits around it, a
    /// function as one with no size, and a save as one with only the keys that are set.
    [[nodiscard]] Result<Plan> plan(const SceneDesc& desc = {}) const;
};

}  // namespace scree::scene
