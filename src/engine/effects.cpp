#include "engine/effects.h"

#include <cmath>

#include "physics/rigid/bodies.h"

namespace scree {
namespace {

constexpr uint64_t kDustTicks = 240;
constexpr uint64_t kFlashTicks = 20;

/// It grows quickly and then slowly, rises a little, and thins out.
void add_dust(Shot& shot, Vec3 center, double radius, uint64_t age) {
    if (age >= kDustTicks) return;
    const auto ticks = static_cast<double>(age + 1);
    const double life = ticks / (kDustTicks + 1);
    const double grown = radius * (0.25 + 0.55 * (1 - std::exp(-ticks / 14)) + 0.2 * life);
    const double opacity = 1 - std::exp(-4.5 * std::min(ticks / 16, 1.0) * (1 - life) * (1 - life));
    shot.puffs.push_back(
        {.center = center + Vec3{0, 0.3 * radius * life, 0}, .radius = grown, .opacity = opacity});
}

}  // namespace

void Effects::note_impacts(std::span<const physics::Impact> impacts, std::span<const BodyState> bodies,
                           uint64_t tick) {
    constexpr double kLeastSpeed = 18;
    constexpr double kLeastRadius = 7;
    constexpr double kMaxCloudRadius = 44;
    constexpr uint64_t kTicksApart = 40;
    constexpr size_t kMaxClouds = kMaxPuffs / 2;
    for (const physics::Impact& impact : impacts) {
        if (impact.body < physics::kFirstPieceId || impact.speed < kLeastSpeed) continue;
        const double radius = std::min(0.5 * std::cbrt(impact.impulse), kMaxCloudRadius);
        const auto covers = [&](const Cloud& cloud) {
            return tick - cloud.tick < kTicksApart && length(cloud.center - impact.point) < cloud.radius &&
                   2 * cloud.radius > radius;
        };
        if (radius < kLeastRadius || std::ranges::any_of(clouds_, covers)) continue;
        if (const auto body = std::ranges::find(bodies, impact.body, &Body::id);
            body == bodies.end() || body->wet)
            continue;
        if (clouds_.size() == kMaxClouds) clouds_.pop_front();
        clouds_.push_back({impact.point, radius, tick});
    }
}

void Effects::add_to(Shot& shot, std::span<const BlastNote> blasts, uint64_t tick) const {
    constexpr double kMaxDustRadius = 96;
    // What has not happened yet has an age that wraps around, and so does not show.
    for (const Cloud& cloud : clouds_) add_dust(shot, cloud.center, cloud.radius, tick - cloud.tick);
    for (const auto& [sphere, start] : blasts) {
        const uint64_t age = tick - start;
        if (sphere.radius < 1) continue;
        add_dust(shot, sphere.center, std::min(2.1 * sphere.radius, kMaxDustRadius), age);
        if (age >= kFlashTicks || shot.lamps.size() >= kMaxLamps) continue;
        const double left = 1 - static_cast<double>(age) / kFlashTicks;
        shot.lamps.push_back(
            {.position = sphere.center, .color = {255, 222, 170}, .range = 5 * sphere.radius * left * left});
    }
}

}  // namespace scree
