#pragma once

#include <scree/app.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace scree::sandbox {

/// The bytes of each file in sandbox/thumbnails, by its scene's name. The build generates this function.
[[nodiscard]] std::map<std::string, std::span<const uint8_t>> embedded_thumbnails();

/// The built-in scenes, and the built-in scan.
[[nodiscard]] std::vector<std::string> gallery_names();

/// Shows those as a grid of thumbnails.
class SceneGallery {
public:
    /// Returns the name that was clicked.
    [[nodiscard]] std::optional<std::string> show(App& app);

private:
    std::map<std::string, UiImage> thumbnails_;
};

}  // namespace scree::sandbox
