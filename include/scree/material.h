// Module: material
#pragma once

#include <scree/cell.h>
#include <scree/result.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

enum class Phase : uint8_t { kSolid, kPowder, kLiquid, kGas };

/// What a cell turns into by itself.
struct Decay {
    MaterialId into = kAir;
    double chance = 0;  ///< In each tick. 0 is never.

    friend bool operator==(const Decay&, const Decay&) = default;
};

/// In kg/m³: that of a solid which has none of its own, as a light stone's.
inline constexpr double kDefaultSolidDensity = 2000;

struct Material {
    MaterialId id = kAir;
    std::string name;
    Phase phase = Phase::kSolid;
    /// In kg/m³. What is loose sinks through lighter fluids. A solid's matters only to bodies, and 0 stands
    /// for kDefaultSolidDensity.
    double density = 0;
    double viscosity = 0;  ///< Of a liquid: 0 spreads like water, 1 not at all.
    Look look;
    float speckle = 0;  ///< How much the brightness of unpainted cells varies, from 0 to 1.
    Decay decay;
    /// Of a solid in a body: from 0, which shatters at a touch, to 1, which no impact breaks.
    double strength = 0.5;

    friend bool operator==(const Material&, const Material&) = default;
};

/// What becomes of two cells that share a face.
struct Reaction {
    MaterialId a = kAir;
    MaterialId b = kAir;
    MaterialId a_becomes = kAir;  ///< Equal to `a` for a cell that stays as it is.
    MaterialId b_becomes = kAir;
    double chance = 1;  ///< In each tick in which the two meet.

    friend bool operator==(const Reaction&, const Reaction&) = default;
};

/// For each id of one table, the id of the same material in another.
using MaterialMap = std::array<MaterialId, kMaterialIdCount>;

/// The materials of a world and the rules between them.
struct MaterialTable {
    std::vector<Material> materials;
    std::vector<Reaction> reactions;

    /// The set that docs/materials.md describes, with the ids of cell.h.
    [[nodiscard]] static MaterialTable built_in();

    // A call that fails to add leaves the table as it was.

    /// Gives the material the first free id from kFirstGameMaterial, whatever its own is, and returns that.
    /// If a built-in material has its name, that one keeps its id and its rules, and is called "built-in
    /// NAME".
    Result<MaterialId> add(Material material);
    Result<> add(const Reaction& reaction);
    /// Adds [[material]] and [[reaction]] tables, written as in a scene file. Errors call the text `name`.
    Result<> add_toml(std::string_view text, const std::string& name = "materials");
    /// Adds the materials and reactions of `other` that are new here. A material in `overriding` stands for
    /// any of the same name. Another one does so only if the two are alike; if not, the newcomer is called
    /// "NAME 2".
    Result<MaterialMap> merge(const MaterialTable& other, const MaterialSet& overriding = MaterialSet::all());

    /// The material with this id, or null.
    [[nodiscard]] const Material* find(MaterialId id) const;
    /// The material with this name, in any letter case, or null.
    [[nodiscard]] const Material* find(std::string_view name) const;
    /// The same, but a built-in material is found even if another has taken its name.
    [[nodiscard]] const Material* find_built_in(std::string_view name) const;
    /// What a flame most likely turns this material into, or air if it does nothing to it.
    [[nodiscard]] MaterialId ignited(MaterialId id) const;
    /// The powders, liquids and gases, but for air.
    [[nodiscard]] MaterialSet loose() const;
    /// Whether a world can use this table: air is present, ids and names are unique, numbers are in range.
    Result<> check() const;

    friend bool operator==(const MaterialTable&, const MaterialTable&) = default;
};

}  // namespace scree
