#include "scene/spawn_point.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/try.h"

namespace scree::scene {
namespace {

constexpr int kSearchEdge = 96;

/// A square of a valley's map around the origin.
struct Search {
    int32_t step = 0;
    std::vector<MapPoint> points;

    static Result<Search> of(Device& device, const Valley& valley, uint64_t seed, int32_t step) {
        const int32_t first = -kSearchEdge / 2 * step;
        SCREE_ASSIGN(auto points,
                     read_map(device, valley, seed, {first, first, kSearchEdge, kSearchEdge, step}));
        return Search{step, std::move(points)};
    }
    [[nodiscard]] const MapPoint& at(Vec3 place) const {
        const auto index = [&](double cell) {
            return std::clamp(static_cast<int>(std::lround(cell / step)) + kSearchEdge / 2, 0,
                              kSearchEdge - 1);
        };
        return points[index(place.x) + index(place.z) * kSearchEdge];
    }
};

/// High for open grassland, with water close ahead, and mountains far ahead.
double charm_of(Vec3 place, Vec3 ahead, const Search& fine, const Search& coarse) {
    const MapPoint& own = fine.at(place);
    if (own.water || !own.grass) return -1e9;
    double charm = (own.grass->height >= GrassHeight::kMedium ? 4 : 0) +
                   (own.grass->health <= GrassHealth::kLime ? 3 : 0) - length(place) / 1500;
    int waters = 0;
    for (int step = -3; step < 24; ++step) {
        const MapPoint& there = fine.at(place + ahead * (step * fine.step));
        waters += there.water && step > 0 && step < 12 ? 1 : 0;
        charm -= (there.biome == Biome::kForest && step < 10 ? 0.8 : 0) +
                 std::max(there.height - own.height - 2 * std::abs(step), 0) / 25.0;
    }
    double steepest = 0;
    for (int step = 6; step < 40; ++step) {
        const double away = step * coarse.step;
        steepest = std::max(steepest, (coarse.at(place + ahead * away).height - own.height) / away);
    }
    return charm + std::min(waters, 4) * 1.5 + std::min(steepest, 0.16) * 60;
}

}  // namespace

Result<SpawnPoint> find_spawn_point(Device& device, const Valley& valley, uint64_t seed) {
    SCREE_ASSIGN(const Search fine, Search::of(device, valley, seed, 56));
    SCREE_ASSIGN(const Search coarse, Search::of(device, valley, seed, 512));
    SpawnPoint best;
    double most = -INFINITY;
    constexpr int kWays = 12;
    for (int i = 0; i < kSearchEdge * kSearchEdge / 4 * kWays; ++i) {
        const int square = i / kWays;
        const int x = square % (kSearchEdge / 2) - kSearchEdge / 4;
        const int z = square / (kSearchEdge / 2) - kSearchEdge / 4;
        const Vec3 place = to_vec3({x, 0, z}) * (2.0 * fine.step);
        const double yaw = i % kWays * 2 * std::numbers::pi / kWays;
        const double charm = charm_of(place, {std::sin(yaw), 0, -std::cos(yaw)}, fine, coarse);
        if (charm > most) best = {place + Vec3{0.5, fine.at(place).height + 1.0, 0.5}, yaw};
        most = std::max(most, charm);
    }
    const Vec3 ahead{std::sin(best.yaw), 0, -std::cos(best.yaw)};
    best.camera = {.position = best.ground - ahead * 76.0 + Vec3{0, 34, 0},
                   .look_at = best.ground + ahead * 130.0 + Vec3{0, 14, 0},
                   .fov = 50};
    return best;
}

}  // namespace scree::scene
