#include "commands/map_layers.h"

#include <algorithm>
#include <cmath>

namespace scree::cli {
namespace {

Rgb rgb(uint32_t hex) {
    return {static_cast<uint8_t>(hex >> 16), static_cast<uint8_t>(hex >> 8), static_cast<uint8_t>(hex)};
}

/// One more color than names is for "none", which comes first.
std::vector<MapLayer::Key> keyed(std::span<const std::string_view> names,
                                 std::initializer_list<uint32_t> colors) {
    std::vector<MapLayer::Key> keys;
    const uint32_t* color = colors.begin();
    if (colors.size() > names.size()) keys.push_back({"none", rgb(*color++)});
    for (const std::string_view name : names) keys.push_back({std::string(name), rgb(*color++)});
    return keys;
}

MapLayer graded(std::string_view name, int32_t (*value)(const MapPoint&),
                std::initializer_list<std::pair<int32_t, uint32_t>> steps) {
    MapLayer layer{name, value};
    for (const auto& [level, color] : steps) {
        layer.levels.push_back(level);
        layer.keys.push_back({level == INT32_MIN ? "dry" : "y = " + std::to_string(level), rgb(color)});
    }
    return layer;
}

template <auto Member>
int32_t own(const MapPoint& point) {
    return static_cast<int32_t>(point.*Member);
}

template <auto Member>
int32_t of_grass(const MapPoint& point) {
    return point.grass ? static_cast<int32_t>((*point.grass).*Member) + 1 : 0;
}

}  // namespace

Rgb MapLayer::color(const MapPoint& point) const {
    const int32_t own_value = value(point);
    if (levels.empty()) return keys[own_value].color;
    const size_t above = std::ranges::upper_bound(levels, own_value) - levels.begin();
    if (above == 0 || above == levels.size()) return keys[above == 0 ? 0 : above - 1].color;
    const double share = (1.0 * own_value - levels[above - 1]) / (1.0 * levels[above] - levels[above - 1]);
    const auto blend = [&](uint8_t Rgb::* part) {
        return static_cast<uint8_t>(std::lerp(keys[above - 1].color.*part, keys[above].color.*part, share));
    };
    return {blend(&Rgb::r), blend(&Rgb::g), blend(&Rgb::b)};
}

const std::vector<MapLayer>& map_layers() {
    constexpr uint32_t kBare = 0xd8d2c4;
    static const std::vector<MapLayer> layers{
        {"biome", own<&MapPoint::biome>,
         keyed(kBiomeNames,
               {0x8fbf56, 0xcdb85c, 0xa39a66, 0x3c7a44, 0xe6c893, 0xa9bab4, 0x8a8380, 0xf3e6b4, 0x3468a4})},
        graded("height", own<&MapPoint::height>,
               {{-110, 0x1c3f78},
                {-1, 0x74aedc},
                {0, 0x58964e},
                {200, 0xb4c272},
                {600, 0xb08c5a},
                {1200, 0x847468},
                {2000, 0xfafafa}}),
        graded("water", [](const MapPoint& point) { return point.water.value_or(INT32_MIN); },
               {{INT32_MIN, kBare}, {0, 0x24549c}, {200, 0x2c9cd0}, {800, 0x30c8b0}}),
        {"moisture", own<&MapPoint::moisture>,
         keyed(kMoistureNames, {0xb8763c, 0xdcb670, 0xe4e2b4, 0x7cbcac, 0x2c7c84})},
        {"drainage", own<&MapPoint::drainage>,
         keyed(kDrainageNames, {0x4c4488, 0x8484b8, 0xc4c4d8, 0xf0dcb0, 0xe8a860, 0xb86428})},
        {"soil", own<&MapPoint::soil>,
         keyed(kSoilNames,
               {0x8c8c8c, 0xb45c3c, 0x5c4028, 0xb0a48c, 0xe8d49c, 0x8c5434, 0x847050, 0xb08c54, 0xd89c6c})},
        {"settlement", own<&MapPoint::settlement>, {{"none", rgb(kBare)}, {"town", rgb(0xc84c34)}}},
        {"grass-height", of_grass<&GrassKind::height>,
         keyed(kGrassHeightNames, {kBare, 0xd8e8a0, 0x9ccc6c, 0x509c48, 0x1c6434})},
        {"grass-health", of_grass<&GrassKind::health>,
         keyed(kGrassHealthNames,
               {kBare, 0x58a838, 0xa8c890, 0xb0dc38, 0x808838, 0xc8ac48, 0x2c6c58, 0xb88458})},
        {"grass-density", of_grass<&GrassKind::density>,
         keyed(kGrassDensityNames, {kBare, 0xc8dc98, 0x7cb458, 0x2c7438})},
    };
    return layers;
}

const MapLayer* find_map_layer(std::string_view name) {
    const auto found = std::ranges::find(map_layers(), name, &MapLayer::name);
    return found == map_layers().end() ? nullptr : &*found;
}

}  // namespace scree::cli
