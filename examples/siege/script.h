// A scripted player of `siege`.
#pragma once

#include "rules.h"

namespace siege {

enum class Defense : uint8_t { kNone, kCannonOnly, kFull };

/// Shoots ahead of whoever is nearest to the lamp, lays burning oil across the road, and floods a full field.
inline Result<> defend(Rules& rules, Engine& engine, Defense defense) {
    const std::vector<Character> all = engine.physics().characters();
    if (all.empty() || defense == Defense::kNone) return {};
    // A shot at the wall's foot would do the attackers' work.
    const auto urgency = [](const Character& one) {
        return std::abs(one.position.x - kWallX + 3) < 11 ? 1 : one.position.x;
    };
    const Character& first = std::ranges::max(all, {}, urgency);
    const Vec3 level{first.velocity.x, 0, first.velocity.z};
    Vec3 ahead = first.position + level * (0.4 + length(first.position - kMuzzle) / 220);
    if (ahead.x < kWallX + 4) ahead.x = std::min(ahead.x, kWallX - 9);
    SCREE_TRY(rules.use(Weapon::kCannon, ahead));
    if (defense == Defense::kCannonOnly) return {};
    const auto strength_within = [&](double from, double to) {
        int sum = 0;
        for (const Character& one : all)
            sum += one.position.x > from && one.position.x < to
                       ? breed_of(rules.attackers().at(one.id).kind).harm
                       : 0;
        return sum;
    };
    constexpr Vec3 kTrap{98, kGround, 64};
    if (strength_within(45, 85) >= 2) SCREE_TRY(rules.use(Weapon::kOil, kTrap));
    if (strength_within(90, 104) >= 1 && rules.readiness(Weapon::kOil) > 0.15)
        SCREE_TRY(rules.use(Weapon::kFire, kTrap));
    if (strength_within(78, kWallX) >= 9) SCREE_TRY(rules.use(Weapon::kSluice, {}));
    return {};
}

/// Plays to the end with no window. It waits for each few ticks, so each run is the same.
inline Result<> play_script(Rules& rules, Engine& engine, Defense defense) {
    constexpr int kTicksInTurn = 5;
    constexpr int kMaxTicks = 60 * 60 * 10;
    SCREE_TRY(rules.start());
    while (rules.outcome() == Outcome::kOpen && rules.tick() < kMaxTicks) {
        SCREE_TRY(defend(rules, engine, defense));
        SCREE_TRY(rules.wait_for_scouts());
        SCREE_TRY(rules.update(kTicksInTurn).wait());
        SCREE_TRY(engine.run(0));
    }
    return {};
}

}  // namespace siege
