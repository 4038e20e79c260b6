// A scripted player of `siege`.
#pragma once

#include "rules.h"

namespace siege {

/// Shoots ahead of whoever is nearest to the lamp, lays burning oil across the road, and floods a full field.
inline Result<> defend(Rules& rules, Engine& engine) {
    const std::vector<Character> all = engine.physics().characters();
    if (all.empty()) return {};
    // A shot at the wall's foot would do the attackers' work.
    const auto urgency = [](const Character& one) {
        return std::abs(one.position.x - kWallX + 3) < 11 ? 1 : one.position.x;
    };
    const Character& first = std::ranges::max(all, {}, urgency);
    const Vec3 level{first.velocity.x, 0, first.velocity.z};
    Vec3 ahead = first.position + level * (0.4 + length(first.position - kMuzzle) / 220);
    if (ahead.x < kWallX + 4) ahead.x = std::min(ahead.x, kWallX - 9);
    SCREE_TRY(rules.use(Weapon::kCannon, ahead));
    const auto within = [&](double from, double to) {
        return std::ranges::count_if(
            all, [&](const Character& one) { return one.position.x > from && one.position.x < to; });
    };
    constexpr Vec3 kTrap{96, kGround, 64};
    if (within(55, 90) >= 2) SCREE_TRY(rules.use(Weapon::kOil, kTrap));
    if (within(88, 100) >= 1 && rules.readiness(Weapon::kOil) > 0.15)
        SCREE_TRY(rules.use(Weapon::kFire, kTrap));
    if (within(70, kWallX) >= 7) SCREE_TRY(rules.use(Weapon::kSluice, {}));
    return {};
}

/// Plays to the end with no window. It waits for each few ticks, so each run is the same.
inline Result<> play_script(Rules& rules, Engine& engine, bool defends) {
    constexpr int kTicksInTurn = 5;
    constexpr int kMaxTicks = 60 * 60 * 10;
    SCREE_TRY(rules.start());
    while (rules.outcome() == Outcome::kOpen && rules.tick() < kMaxTicks) {
        if (defends) SCREE_TRY(defend(rules, engine));
        SCREE_TRY(rules.wait_for_scouts());
        SCREE_TRY(rules.update(kTicksInTurn).wait());
        SCREE_TRY(engine.run(0));
    }
    return {};
}

}  // namespace siege
