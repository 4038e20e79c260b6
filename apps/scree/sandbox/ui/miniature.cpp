#include "sandbox/ui/miniature.h"

#include <fmt/format.h>
#include <scree/limits.h>

#include <algorithm>

#include "commands/map_layers.h"

namespace scree::sandbox {
namespace {

constexpr int kMiniatureEdge = 256;
constexpr int kMiniatureHeight = 64;
constexpr int32_t kMiniatureStep = 128;
constexpr double kSweepSeconds = 1.2;
constexpr double kStageSeconds = 3;

struct MapStage {
    std::string_view name;
    std::string_view layer;
    std::string_view caption;
};

constexpr std::array<MapStage, 6> kMapStages{{
    {"Relief", "height", "Noise that is kilometers wide raises continents, hills and ranges."},
    {"Rivers", "height",
     "Each node of a Voronoi network drains to its lowest neighbor, and long chains become rivers."},
    {"Moisture", "moisture", "Rain and the nearness of water make each Voronoi cell wet or dry."},
    {"Soils", "soil", "Biome, drainage and landform choose the soil."},
    {"Towns", "settlement", "Flat, watered land could hold a town."},
    {"Biomes", "biome", "Height, warmth and rain decide what grows."},
}};

int level_of(const MapPoint& point) {
    return std::clamp(4 + point.water.value_or(point.height) / 48, 1, kMiniatureHeight - 14) +
           (point.biome == Biome::kSea ? 0 : 1);
}

template <class Enum, size_t Count>
std::string name_in(const NameList<Count>& names, Enum value) {
    return std::string(names[static_cast<size_t>(value)]);
}

}  // namespace

Result<Miniature> Miniature::create(Device& device, Engine& engine, Vec3 place, double aspect) {
    const Valley* valley = nullptr;
    for (size_t i = 0; engine.land() != nullptr && valley == nullptr && i < engine.land()->additions.size();
         ++i) {
        valley = std::get_if<Valley>(&engine.land()->additions[i]);
    }
    if (valley == nullptr) return Error{"Only an endless valley has a map"};
    const auto first = [](double middle) {
        constexpr double kHalf = kMiniatureEdge * kMiniatureStep / 2.0;
        return static_cast<int32_t>(std::clamp(middle, kHalf - kMaxCoordinate, kMaxCoordinate - kHalf) -
                                    kHalf);
    };
    const MapDesc area{first(place.x), first(place.z), kMiniatureEdge, kMiniatureEdge, kMiniatureStep};
    SCREE_ASSIGN(auto points, read_map(device, *valley, engine.world().seed(), area));
    const Box bounds{{}, {kMiniatureEdge, kMiniatureHeight, kMiniatureEdge}};
    SCREE_ASSIGN(World world, World::create(device, {.bounds = bounds}));
    Miniature made(std::move(world), area, std::move(points));
    const Vec3 middle{kMiniatureEdge / 2.0, 0, kMiniatureEdge * 0.55};
    made.camera_controller_ = CameraController(
        {.position = middle + Vec3{0, 290, 290} * std::max(1.0, 1.4 / aspect), .look_at = middle, .fov = 40},
        bounds, true);
    return made;
}

Result<> Miniature::build_rows(int end) {
    if (end <= rows_) return {};
    const cli::MapLayer& layer = *cli::find_map_layer(kMapStages[stage_].layer);
    SCREE_ASSIGN(CellGrid cells, CellGrid::create({{0, 0, rows_}, {kMiniatureEdge, kMiniatureHeight, end}}));
    for (int i = rows_ * kMiniatureEdge; i < end * kMiniatureEdge; ++i) {
        const Int3 foot{i % kMiniatureEdge, 0, i / kMiniatureEdge};
        const MapPoint& point = point_at(foot);
        // A pin marks where the user is.
        const bool pin = foot.x / 2 == kMiniatureEdge / 4 && foot.z / 2 == kMiniatureEdge / 4;
        const Rgb color = pin                         ? Rgb{240, 40, 30}
                          : point.water && stage_ > 0 ? cli::kMapWater
                                                      : layer.color(point);
        const auto direct =
            static_cast<uint16_t>(kDirectColor | color.r >> 3 << 10 | color.g >> 3 << 5 | color.b >> 3);
        for (int y = 0; y < level_of(point) + (pin ? 12 : 0); ++y)
            cells.set(foot + Int3{0, y, 0}, Cell::of(kStone, direct));
    }
    world_.stamp({std::make_shared<const Model>(std::move(cells)), {0, 0, std::exchange(rows_, end)}});
    return {};
}

Vec3 Miniature::ground_at(Int3 cell) const {
    const MapPoint& point = point_at(cell);
    return {area_.x + cell.x * area_.step + 0.5, 1.0 * point.water.value_or(point.height + 1),
            area_.z + cell.z * area_.step + 0.5};
}

Result<std::optional<Vec3>> Miniature::update(App& app, const Frame& frame) {
    world_.poll();
    seconds_ += frame.seconds;
    if (plays_ && rows_ == kMiniatureEdge && seconds_ > kStageSeconds && stage_ + 1 < kMapStages.size()) {
        ++stage_;
        seconds_ = rows_ = 0;
    }
    SCREE_TRY(build_rows(static_cast<int>(std::min(seconds_ / kSweepSeconds, 1.0) * kMiniatureEdge)));

    const Input& input = app.input();
    const Ray ray = camera_controller_.camera().ray(input.pointer().x / frame.width,
                                                    input.pointer().y / frame.height, frame.aspect());
    if (cast_ && cast_->ready()) {
        SCREE_ASSIGN(const auto hits, std::move(*std::exchange(cast_, std::nullopt)).wait());
        pointed_ = hits.front() ? std::optional(hits.front()->cell) : std::nullopt;
    }
    if (!cast_) cast_ = world_.cast(std::span(&ray, 1));
    show(app.ui());
    std::optional<Vec3> chosen;
    if (app.ui().wants_pointer()) return chosen;
    if (input.down(Key::kMouseRight)) camera_controller_.drag(input, Key::kMouseRight, frame.height);
    camera_controller_.zoom(input.wheel(), ray);
    if (pointed_ && input.pressed(Key::kMouseLeft)) chosen = ground_at(*pointed_);
    return chosen;
}

void Miniature::show(Ui& ui) {
    const auto stages = [&] {
        for (size_t i = 0; i < kMapStages.size(); ++i) {
            if (!ui.button(kMapStages[i].name, {.selected = i == stage_})) continue;
            stage_ = i;
            seconds_ = rows_ = 0;
            plays_ = false;
        }
    };
    ui.panel("stages", {.anchor = Anchor::kTop}, [&] { ui.row(stages); });
    ui.panel("caption", {Anchor::kTop, false}, [&] { ui.text(kMapStages[stage_].caption); });
    ui.panel("place", {Anchor::kBottom, false}, [&] {
        if (pointed_) {
            const MapPoint& point = point_at(*pointed_);
            const Vec3 ground = ground_at(*pointed_);
            ui.text(fmt::format("{}{}, {:.0f} m up, at x {:.0f} and z {:.0f}",
                                point.water && point.biome != Biome::kSea ? "fresh water in " : "",
                                name_in(kBiomeNames, point.biome), ground.y / 8, ground.x, ground.z),
                    TextStyle::kAccent);
            const std::string grass = point.grass ? name_in(kGrassHeightNames, point.grass->height) + ", " +
                                                        name_in(kGrassHealthNames, point.grass->health)
                                                  : "no";
            ui.text(fmt::format("{} {} with {} drainage; {} grass{}", name_in(kMoistureNames, point.moisture),
                                name_in(kSoilNames, point.soil), name_in(kDrainageNames, point.drainage),
                                grass, point.settlement ? "; fit for a town" : ""));
        }
        ui.text("Click to travel. The right button turns the map, and J closes it.", TextStyle::kDim);
    });
}

Shot Miniature::shot() const {
    Shot made{.camera = camera_controller_.camera()};
    if (pointed_)
        made.brush = {
            .aim = {made.camera.ray(0.5, 0.5, 1)}, .shape = Sphere{to_vec3(*pointed_), 3}, .fixed = true};
    return made;
}

std::string_view Miniature::stage_name() const { return kMapStages[stage_].name; }

}  // namespace scree::sandbox
