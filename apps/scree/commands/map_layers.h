// The layers of a valley's map, and their colors.
#pragma once

#include <scree/land.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace scree::cli {

struct MapLayer {
    struct Key {
        std::string name;
        Rgb color;
    };

    std::string_view name;
    int32_t (*value)(const MapPoint&);
    /// For a class layer, one for each value. For another, those of `levels`, with colors blended between
    /// them.
    std::vector<Key> keys;
    std::vector<int32_t> levels;

    [[nodiscard]] Rgb color(const MapPoint& point) const;
};

[[nodiscard]] const std::vector<MapLayer>& map_layers();
/// Null if there is none of that name.
[[nodiscard]] const MapLayer* find_map_layer(std::string_view name);

inline constexpr Rgb kMapWater{64, 126, 196};

}  // namespace scree::cli
