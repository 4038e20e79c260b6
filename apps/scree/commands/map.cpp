#include <fmt/format.h>
#include <scree/files.h>
#include <scree/terrain.h>
#include <stb/stb_easy_font.h>

#include <algorithm>

#include "commands/commands.h"
#include "commands/map_layers.h"
#include "option_values.h"
#include "output.h"
#include "report.h"
#include "session.h"

namespace scree::cli {
namespace {

constexpr int kLegendWidth = 250;
constexpr int kLegendRow = 28;

Result<MapDesc> area_of(const MapOptions& options) {
    // 16 km around the origin.
    const Box region = options.input.region.value_or(Box{{-64000, 0, -64000}, {64000, 1, 64000}});
    const int32_t step = options.step.value_or(options.input.region ? 1 : 128);
    const auto points = [&](int axis) {
        return (int64_t{region.max[axis]} - region.min[axis] + step - 1) / step;
    };
    if (std::max(points(0), points(2)) > kMaxMapPoints || points(0) * points(2) > kMaxMapPoints) {
        return Error{
            fmt::format("a map of {} x {} points is too large; the limit is {} in all, so raise --step",
                        points(0), points(2), kMaxMapPoints)};
    }
    return MapDesc{region.min.x, region.min.z, static_cast<int32_t>(points(0)),
                   static_cast<int32_t>(points(2)), step};
}

void fill_rectangle(ByteImage& image, int left, int top, int right, int bottom, Rgb color) {
    for (int y = top; y < std::min(bottom, image.height); ++y) {
        for (int x = left; x < std::min(right, image.width); ++x) {
            std::ranges::copy(std::array{color.r, color.g, color.b},
                              &image.values[(x + static_cast<size_t>(y) * image.width) * 3]);
        }
    }
}

void draw_text(ByteImage& image, int left, int top, std::string text) {
    // Each stroke is four corners of four floats.
    std::vector<std::array<float, 16>> strokes(text.size() * 16);
    strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                                       static_cast<int>(strokes.size() * sizeof(strokes[0]))));
    for (const auto& stroke : strokes) {
        const auto doubled = [&](int index) { return static_cast<int>(stroke[index]) * 2; };
        fill_rectangle(image, left + doubled(0), top + doubled(1), left + doubled(8), top + doubled(9),
                       {40, 40, 44});
    }
}

/// The map in relief, with the legend to its right.
ByteImage picture_of(const MapLayer& layer, const MapDesc& area, const std::vector<MapPoint>& points) {
    ByteImage image{area.width + kLegendWidth,
                    std::max(area.depth, kLegendRow * static_cast<int>(layer.keys.size() + 6)), 3};
    image.values.assign(size_t{3} * image.width * image.height, 246);
    for (size_t i = 0; i < points.size(); ++i) {
        const auto x = static_cast<int>(i % area.width);
        const auto z = static_cast<int>(i / area.width);
        const MapPoint& point = points[i];
        const double slope =
            1.0 * (point.height - points[i - (x > 0 ? 1 : 0) - (z > 0 ? area.width : 0)].height) / area.step;
        const double light = point.water ? 1 : 1 + std::clamp(slope * 0.7, -0.3, 0.18);
        const bool river =
            point.water &&
            (point.biome != Biome::kSea || (layer.name != "biome" && layer.name != "height")) &&
            layer.name != "water";
        const Rgb color = river ? kMapWater : layer.color(point);
        const auto lit = [&](uint8_t part) { return static_cast<uint8_t>(std::min(part * light, 255.0)); };
        fill_rectangle(image, x, z, x + 1, z + 1, {lit(color.r), lit(color.g), lit(color.b)});
    }
    const int left = area.width + 16;
    int top = 16;
    draw_text(image, left, top, std::string(layer.name));
    for (const MapLayer::Key& key : layer.keys) {
        top += kLegendRow;
        fill_rectangle(image, left, top + 6, left + 24, top + 26, key.color);
        draw_text(image, left + 34, top + 8, key.name);
    }
    draw_text(image, left, top + 2 * kLegendRow,
              fmt::format("{:.4g} km wide\nfrom x {}\nand z {}", 1.0 * area.width * area.step / 8000, area.x,
                          area.z));
    return image;
}

}  // namespace

Result<> run_map(const MapOptions& options) {
    SCREE_TRY(check_output(options.output, {".png", ".npy"}));
    const MapLayer& layer = *find_map_layer(options.layer);
    SCREE_ASSIGN(const MapDesc area, area_of(options));
    SCREE_ASSIGN(const SeededValley land, load_valley(scene_desc(options.input)));
    SCREE_ASSIGN(Device device, Device::create(options.input.device));
    SCREE_ASSIGN(const std::vector<MapPoint> points,
                 read_map(device, land.valley, land.seed, area, progress_bar()));
    if (extension_of(options.output) == ".png") {
        SCREE_TRY(write_png(options.output, picture_of(layer, area, points)));
    } else {
        std::vector<int32_t> values(points.size());
        std::ranges::transform(points, values.begin(), layer.value);
        SCREE_TRY(write_npy(options.output, values, area.width));
    }
    std::vector<std::string> names;
    if (layer.levels.empty())
        std::ranges::transform(layer.keys, std::back_inserter(names), &MapLayer::Key::name);
    if (options.json) print_map_json(names, area);
    return {};
}

}  // namespace scree::cli
