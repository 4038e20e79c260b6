#include "sim/block/rules.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "core/hash.h"
#include "core/try.h"
#include "sim/block/rule_bits.h"
#include "voxel/flow/flow_layout.h"

namespace scree {
namespace {

constexpr uint64_t kCertain = uint64_t{1} << 32;
/// A mean life of 10 seconds.
constexpr double kLastingGasDecay = 1.0 / 600;

struct Outcome {
    MaterialId first;
    MaterialId second;
    uint64_t chance;  ///< In fixed point, where kCertain is 1.
};

/// By their index in the table of reactions.
using Outcomes = std::map<uint32_t, std::vector<Outcome>>;

uint64_t to_fixed_point(double chance) {
    return std::max<uint64_t>(static_cast<uint64_t>(std::llround(std::ldexp(chance, 32))), 1);
}

// Two neighbors share a block only in half of the ticks, so each meeting stands for two.
uint64_t chance_in_two_ticks(double chance) {
    const uint64_t miss = kCertain - to_fixed_point(chance);
    return kCertain - (miss * miss >> 32);
}

uint32_t mobility(const Material& material, uint32_t scale) {
    const double share = material.phase == Phase::kLiquid ? 1 - material.viscosity : 1;
    return static_cast<uint32_t>(std::ceil(share * scale));
}

// A gas that is soon gone has no time to pool.
bool is_levelled(const Material& material, double air_density) {
    const bool lasts = material.decay.into == material.id || material.decay.chance <= kLastingGasDecay;
    return material.phase != Phase::kGas || (lasts && material.density != air_density);
}

// In cells² a tick: a little for water, which stands for its eddies, and 1 for lava. From there it rises
// steeply toward a liquid that does not run.
uint32_t kinematic_viscosity(const Material& material) {
    const double thickness = material.viscosity / 0.8;
    const double stiffness = std::max(0.2 / std::max(1 - material.viscosity, 0.02), 1.0);
    return static_cast<uint32_t>(kFlowOne *
                                 (1.0 / 1200 + thickness * thickness * thickness * stiffness * stiffness));
}

uint32_t motion_rule(const Material& material, const std::set<double>& densities) {
    if (material.phase == Phase::kSolid) return kWallRule;
    const auto weight =
        static_cast<uint32_t>(std::distance(densities.begin(), densities.find(material.density)));
    const uint32_t rule = mobility(material, 15) << kMobilityShift | weight;
    if (material.phase == Phase::kPowder) return kWallRule | rule;
    const uint32_t kind = material.phase == Phase::kGas ? kStirs | kGas : kStirs;
    return weight << kResistanceShift | rule | (material.id == kAir ? 0 : kind);
}

// A block looks up reactions only if it holds an actor and a partner of one class. Classes are few, so each
// reaction joins the one in which it adds the fewest pairs that do not react.
void assign_classes(const std::vector<Reaction>& reactions, const Outcomes& outcomes,
                    std::vector<uint32_t>& words) {
    struct Class {
        std::set<MaterialId> actors;
        std::set<MaterialId> partners;
    };
    const auto waste = [&](MaterialId a, MaterialId b) {
        // Such a pair costs most where both are found in bulk.
        return outcomes.contains(a * 256 + b) ? 0 : (a <= kSand ? 16 : 1) * (b <= kSand ? 16 : 1);
    };
    std::array<Class, kReactionClasses> classes;
    for (const Reaction& reaction : reactions) {
        const auto added_waste = [&](const Class& candidate) {
            int sum = 0;
            if (!candidate.actors.contains(reaction.a)) {
                for (const MaterialId partner : candidate.partners) sum += waste(reaction.a, partner);
            }
            if (!candidate.partners.contains(reaction.b)) {
                for (const MaterialId actor : candidate.actors) sum += waste(actor, reaction.b);
            }
            return sum;
        };
        auto* const best = std::ranges::min_element(classes, {}, added_waste);
        best->actors.insert(reaction.a);
        best->partners.insert(reaction.b);
        const uint32_t bit = 1U << (best - classes.begin());
        words[kRulesAt + reaction.a] |= bit << kReactsWithShift;
        words[kRulesAt + reaction.b] |= bit << kReactsAsShift;
    }
}

// One roll decides between the outcomes of a pair. If their chances add up to more than 1, they share that.
void write_outcomes(const Outcomes& outcomes, std::vector<uint32_t>& words) {
    uint32_t at = kOutcomesAt;
    for (const auto& [index, list] : outcomes) {
        words[kReactionsAt + index] = at;
        uint64_t total = 0;
        for (const Outcome& outcome : list) total += outcome.chance;
        uint64_t sum = 0;
        for (const Outcome& outcome : list) {
            sum += outcome.chance;
            const uint64_t rolls = total > kCertain ? (sum << 16) / total << 16 : sum;
            words[at++] = static_cast<uint32_t>(std::max<uint64_t>(rolls, 1) - 1);
            words[at++] = outcome.first | uint32_t{outcome.second} << 8 | (sum < total ? kMoreOutcomes : 0);
        }
    }
}

}  // namespace

Result<std::vector<uint32_t>> compile_rules(const MaterialTable& table) {
    if (table.reactions.size() > kMaxReactions) {
        return fail("there are {} reactions, and a world holds {}; use fewer", table.reactions.size(),
                    kMaxReactions);
    }
    std::vector<uint32_t> words(kTableWords);
    std::fill_n(words.begin() + kRulesAt, kMaterialIdCount, kWallRule);
    std::fill(words.begin() + kWallBrickAt, words.begin() + kAirBrickAt, kWallCell);

    std::set<double> densities;
    for (const Material& material : table.materials) {
        if (material.phase != Phase::kSolid) densities.insert(material.density);
    }
    const double air_density = std::ranges::find(table.materials, kAir, &Material::id)->density;
    Outcomes outcomes;
    for (const Material& material : table.materials) {
        words[kRulesAt + material.id] = motion_rule(material, densities);
        words[kMobilitiesAt + material.id] = is_levelled(material, air_density) ? mobility(material, 256) : 0;
        words[kViscositiesAt + material.id] = kinematic_viscosity(material);
        const Decay& decay = material.decay;
        if (decay.chance <= 0 || decay.into == material.id) continue;
        words[kRulesAt + material.id] |= kDecays;
        outcomes[kDecayRow * 256 + material.id].push_back(
            {decay.into, decay.into, to_fixed_point(decay.chance)});
    }

    std::vector<Reaction> reactions = table.reactions;
    std::erase_if(reactions, [](const Reaction& reaction) {
        return reaction.chance == 0 || (reaction.a == reaction.a_becomes && reaction.b == reaction.b_becomes);
    });
    for (const auto& [a, b, a_becomes, b_becomes, chance] : reactions) {
        outcomes[a * 256 + b].push_back({a_becomes, b_becomes, chance_in_two_ticks(chance)});
        if (a != b) outcomes[b * 256 + a].push_back({b_becomes, a_becomes, chance_in_two_ticks(chance)});
    }
    assign_classes(reactions, outcomes, words);
    write_outcomes(outcomes, words);
    return words;
}

// The vertical shift alternates, so that a falling grain never waits. Under each, the four horizontal shifts
// come in a hashed order, once in every eight ticks: no direction is favored, and a quiet task soon sleeps.
uint32_t shift_at(uint64_t seed, uint64_t tick) {
    std::array<uint32_t, 4> order{0, 1, 4, 5};
    uint64_t rng = mix64(mix64(seed) + (tick & ~uint64_t{6}));
    for (uint64_t left = 4; left > 1; rng /= left--) std::swap(order[left - 1], order[rng % left]);
    return order[tick >> 1 & 3] | static_cast<uint32_t>(tick & 1) << 1;
}

uint32_t salt_at(uint64_t seed, uint64_t tick) { return static_cast<uint32_t>(mix64(mix64(~seed) + tick)); }

}  // namespace scree
