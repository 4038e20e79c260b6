#include <scree/material.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "core/try.h"

namespace scree {
namespace {

/// Leads the name of a built-in material that another has taken.
constexpr std::string_view kHiddenPrefix = "built-in ";

bool is_fraction(double value) { return value >= 0 && value <= 1; }

Result<> check_material(const Material& material, const MaterialTable& table) {
    const std::string& name = material.name;
    if (name.empty()) return fail("material {} has no name", material.id);
    if (material.id > kLastGameMaterial) {
        return fail("material '{}' has id {}; ids end at {}", name, material.id, kLastGameMaterial);
    }
    if (material.phase != Phase::kSolid && (material.density <= 0 || !std::isfinite(material.density))) {
        return fail("material '{}' is not a solid, so it needs a density above 0; water has 1000", name);
    }
    if (material.density < 0 || !std::isfinite(material.density))
        return fail("the density of '{}' must be finite, and not negative", name);
    if (!is_fraction(material.strength)) return fail("the strength of '{}' must be from 0 to 1", name);
    if (!is_fraction(material.viscosity)) return fail("the viscosity of '{}' must be from 0 to 1", name);
    if (!is_fraction(material.decay.chance))
        return fail("the chance that '{}' decays must be from 0 to 1", name);
    if (table.find(material.decay.into) == nullptr) {
        return fail("'{}' decays into material {}, which does not exist", name, material.decay.into);
    }
    return {};
}

Result<> check_reaction(const Reaction& reaction, const MaterialTable& table) {
    for (const MaterialId id : {reaction.a, reaction.b, reaction.a_becomes, reaction.b_becomes}) {
        if (table.find(id) == nullptr) return fail("a reaction names material {}, which does not exist", id);
    }
    // Empty bricks are never awake, so such a reaction would happen only near something else that moves.
    const bool makes_matter = reaction.a_becomes != kAir || reaction.b_becomes != kAir;
    if (reaction.a == kAir && reaction.b == kAir && makes_matter) {
        return fail("air cannot react with air; name another material on one side, or use an emitter");
    }
    if (!is_fraction(reaction.chance)) return fail("the chance of a reaction must be from 0 to 1");
    return {};
}

/// Whether two materials of different tables look and act the same, reactions aside.
bool are_alike(Material one, const MaterialTable& table, const Material& other,
               const MaterialTable& other_table) {
    const auto into = [](const Material& material, const MaterialTable& own) {
        const Material* found = own.find(material.decay.into);
        return found != nullptr ? lower_case(found->name) : "";
    };
    if (into(one, table) != into(other, other_table)) return false;
    one.id = other.id;
    one.name = other.name;
    one.decay.into = other.decay.into;
    return one == other;
}

/// The material of `table` that stands for one of `other`; or null, and then `name` is free for it.
const Material* counterpart(const MaterialTable& table, const MaterialSet& overriding,
                            const Material& material, const MaterialTable& other, std::string& name) {
    name = material.name;
    if (material.id < kFirstGameMaterial) {
        if (name.starts_with(kHiddenPrefix)) name.erase(0, kHiddenPrefix.size());
        const Material* ours = table.find_built_in(name);
        if (ours != nullptr && ours->id < kFirstGameMaterial) return ours;
    }
    const std::string plain = name;
    for (int number = 2;; ++number) {
        const Material* ours = table.find(name);
        if (ours == nullptr) break;
        if ((ours->id >= kFirstGameMaterial && overriding.contains(ours->id)) ||
            are_alike(*ours, table, material, other))
            return ours;
        name = fmt::format("{} {}", plain, number);
    }
    return nullptr;
}

}  // namespace

Result<MaterialId> MaterialTable::add(Material material) {
    const Material* twin = find(material.name);
    if (twin != nullptr &&
        (twin->id >= kFirstGameMaterial || twin->id == kAir || twin->name.starts_with(kHiddenPrefix)))
        return fail("there is already a material named '{}'; give this one another name", twin->name);
    material.id = kFirstGameMaterial;
    while (material.id <= kLastGameMaterial && find(material.id) != nullptr) ++material.id;
    if (material.id > kLastGameMaterial) {
        return fail(
            "there is no room for '{}': a world holds {} materials beside the built-in ones; define fewer, "
            "and vary cells by color instead",
            material.name, kLastGameMaterial - kFirstGameMaterial + 1);
    }
    SCREE_TRY(check_material(material, *this));
    if (twin != nullptr) materials[twin - materials.data()].name.insert(0, kHiddenPrefix);
    return materials.emplace_back(std::move(material)).id;
}

Result<> MaterialTable::add(const Reaction& reaction) {
    SCREE_TRY(check_reaction(reaction, *this));
    reactions.push_back(reaction);
    return {};
}

Result<MaterialMap> MaterialTable::merge(const MaterialTable& other, const MaterialSet& overriding) {
    MaterialTable merged = *this;
    MaterialMap ids{};
    std::vector<MaterialId> decays;
    for (Material material : other.materials) {
        std::string name;
        if (const Material* ours = counterpart(*this, overriding, material, other, name)) {
            ids[material.id] = ours->id;
            continue;
        }
        // A number may have given an earlier newcomer this name.
        while (merged.find(name) != nullptr) name += "+";
        material.name = name;
        decays.push_back(std::exchange(material.decay.into, kAir));  // That may have no id here yet.
        SCREE_ASSIGN(ids[material.id], merged.add(material));
    }
    for (size_t i = 0; i < decays.size(); ++i)
        merged.materials[materials.size() + i].decay.into = ids[decays[i]];
    for (const auto& [a, b, a_becomes, b_becomes, chance] : other.reactions) {
        const Reaction reaction{ids[a], ids[b], ids[a_becomes], ids[b_becomes], chance};
        if (std::ranges::count(reactions, reaction) == 0) SCREE_TRY(merged.add(reaction));
    }
    *this = std::move(merged);
    return ids;
}

const Material* MaterialTable::find_built_in(std::string_view name) const {
    const Material* hidden = find(std::string(kHiddenPrefix).append(name));
    return hidden != nullptr ? hidden : find(name);
}

MaterialId MaterialTable::ignited(MaterialId id) const {
    const Material* fire = find("fire");
    MaterialId product = kAir;
    double best = 0;
    for (const Reaction& reaction : reactions) {
        if (fire == nullptr || std::minmax(reaction.a, reaction.b) != std::minmax(id, fire->id)) continue;
        const MaterialId becomes = reaction.b == id ? reaction.b_becomes : reaction.a_becomes;
        if (becomes == id || reaction.chance <= best) continue;
        product = becomes;
        best = reaction.chance;
    }
    return product;
}

MaterialSet MaterialTable::loose() const {
    MaterialSet set;
    for (const Material& material : materials) {
        if (material.phase != Phase::kSolid && material.id != kAir) set.add(material.id);
    }
    return set;
}

const Material* MaterialTable::find(MaterialId id) const {
    const auto found = std::ranges::find(materials, id, &Material::id);
    return found == materials.end() ? nullptr : &*found;
}

const Material* MaterialTable::find(std::string_view name) const {
    const auto found = std::ranges::find(materials, lower_case(name),
                                         [](const Material& material) { return lower_case(material.name); });
    return found == materials.end() ? nullptr : &*found;
}

Result<> MaterialTable::check() const {
    const Material* air = find(kAir);
    if (air == nullptr || air->phase != Phase::kGas) return fail("material 0 must be air, a gas");
    if (air->decay.chance > 0) return fail("air cannot decay; use an emitter to fill it");
    for (const Material& material : materials) {
        SCREE_TRY(check_material(material, *this));
        if (find(material.id) != &material) return fail("two materials have the id {}", material.id);
        if (find(material.name) != &material) return fail("two materials are named '{}'", material.name);
    }
    for (const Reaction& reaction : reactions) SCREE_TRY(check_reaction(reaction, *this));
    return {};
}

}  // namespace scree
