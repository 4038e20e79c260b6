#include "formats/toml/material_reader.h"

#include <array>

#include "core/text.h"
#include "core/try.h"

namespace scree {
namespace io {
namespace {

const Keys kFileKeys{.known = {"material", "reaction"}};
const Keys kMaterialKeys{.known = {"name", "phase", "density", "viscosity", "color", "emission", "roughness",
                                   "metal", "transparency", "speckle", "decay", "strength"},
                         .required = {"name"}};
const Keys kDecayKeys{.known = {"into", "chance"}, .required = {"into", "chance"}};
const Keys kReactionKeys{.known = {"a", "b", "a_becomes", "b_becomes", "chance"}, .required = {"a", "b"}};

constexpr double kMaxDensity = 1e9;
constexpr double kMaxEmission = 10000;
constexpr Rgb kDefaultColor{160, 160, 160};

Phase read_phase(Reader& read, const Value* value) {
    constexpr std::array<std::string_view, 4> kNames{"solid", "powder", "liquid", "gas"};
    if (value == nullptr) return Phase::kSolid;
    const auto* found = std::ranges::find(kNames, lower_case(value->text));
    if (found != kNames.end()) return static_cast<Phase>(found - kNames.begin());
    read.expected(*value, R"("solid", "powder", "liquid" or "gas")");
    return Phase::kSolid;
}

Material read_material(Reader& read, const Value& table) {
    Material material{.name = read.text(table.find("name")).value_or(""),
                      .phase = read_phase(read, table.find("phase")),
                      .density = read.number(table.find("density"), 0, kMaxDensity).value_or(0),
                      .viscosity = read.number(table.find("viscosity"), 0, 1).value_or(0),
                      .look = {read.color(table.find("color")).value_or(kDefaultColor)}};
    const auto take = [&](float& field, std::string_view key, double high) {
        field = static_cast<float>(read.number(table.find(key), 0, high).value_or(field));
    };
    take(material.look.roughness, "roughness", 1);
    take(material.look.metal, "metal", 1);
    take(material.look.transparency, "transparency", 1);
    take(material.look.emission, "emission", kMaxEmission);
    take(material.speckle, "speckle", 1);
    material.strength = read.number(table.find("strength"), 0, 1).value_or(material.strength);
    return material;
}

Decay read_decay(Reader& read, const Value* value, const MaterialTable& materials) {
    const Value& table = read.table(value, kDecayKeys);
    return {read.material(table.find("into"), materials).value_or(kAir),
            read.number(table.find("chance"), 0, 1).value_or(0)};
}

Reaction read_reaction(Reader& read, const Value& value, const MaterialTable& materials) {
    const Value& table = read.table(&value, kReactionKeys);
    const auto side = [&](std::string_view key, MaterialId otherwise) {
        return read.material(table.find(key), materials).value_or(otherwise);
    };
    Reaction reaction{.a = side("a", kAir), .b = side("b", kAir)};
    reaction.a_becomes = side("a_becomes", reaction.a);
    reaction.b_becomes = side("b_becomes", reaction.b);
    reaction.chance = read.number(table.find("chance"), 0, 1).value_or(1);
    return reaction;
}

}  // namespace

void read_materials(Reader& read, const Value& root, MaterialTable& table) {
    const std::span<const Value> entries = Reader::list(root.find("material"));
    const size_t first = table.materials.size();
    for (const Value& entry : entries) {
        Material material = read_material(read, read.table(&entry, kMaterialKeys));
        if (!read.outcome()) return;
        if (first == 0) {
            material.id = static_cast<MaterialId>(table.materials.size());
            table.materials.push_back(std::move(material));
        } else if (const Result<MaterialId> added = table.add(std::move(material)); !added) {
            read.reject(entry.find("name")->place, added.error().message);
            return;
        }
    }
    for (size_t i = 0; i < entries.size(); ++i) {
        table.materials[first + i].decay = read_decay(read, entries[i].find("decay"), table);
    }
    for (const Value& entry : Reader::list(root.find("reaction"))) {
        const Result<> added = table.add(read_reaction(read, entry, table));
        if (!added) read.reject(entry.place, added.error().message);
    }
}

}  // namespace io

Result<> MaterialTable::add_toml(std::string_view text, const std::string& name) {
    SCREE_ASSIGN(const io::Value root, io::parse_toml(text, name));
    io::Reader read;
    MaterialTable grown = *this;
    io::read_materials(read, read.table(&root, io::kFileKeys), grown);
    SCREE_TRY(read.outcome());
    *this = std::move(grown);
    return {};
}

MaterialTable MaterialTable::built_in() {
    static const MaterialTable parsed = [] {
        MaterialTable table;
        [[maybe_unused]] const Result<> read = table.add_toml(io::kBuiltInMaterials, "materials.toml");
        assert(read);
        return table;
    }();
    return parsed;
}

}  // namespace scree
