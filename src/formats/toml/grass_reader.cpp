#include "formats/toml/grass_reader.h"

#include <fmt/format.h>

#include <map>
#include <sstream>

namespace scree::io {
namespace {

const Keys kGrassRuleKeys{.known = {"biome", "moisture", "drainage", "grows", "density"},
                          .required = {"biome", "grows"}};

/// Those that `value` lists, or all if it is null.
template <class Enum, size_t Count>
std::vector<Enum> read_names(Reader& read, const Value* value, const NameList<Count>& names) {
    std::vector<Enum> chosen;
    for (size_t i = 0; value == nullptr && i < Count; ++i) chosen.push_back(static_cast<Enum>(i));
    for (const Value& item : Reader::list(value))
        chosen.push_back(read_name<Enum>(read, &item, names).value_or(Enum{}));
    return chosen;
}

std::vector<GrassKind> read_kinds(Reader& read, const Value& row) {
    std::vector<GrassDensity> densities{GrassDensity::kDense};
    if (const Value* given = row.find("density"))
        densities = read_names<GrassDensity>(read, given, kGrassDensityNames);
    std::vector<GrassKind> kinds;
    for (const Value& phrase : Reader::list(row.find("grows"))) {
        std::istringstream words(read.text(&phrase).value_or(""));
        Value word = phrase;
        words >> word.text;
        const auto height = read_name<GrassHeight>(read, &word, kGrassHeightNames).value_or(GrassHeight{});
        const size_t before = kinds.size();
        while (kinds.size() <= kMaxGrassKinds && words >> word.text) {
            const auto health =
                read_name<GrassHealth>(read, &word, kGrassHealthNames).value_or(GrassHealth{});
            for (const GrassDensity density : densities) kinds.push_back({height, health, density});
        }
        if (kinds.size() > kMaxGrassKinds) {
            read.reject(row.place,
                        fmt::format("a rule may grow {} kinds, counting each density", kMaxGrassKinds));
        }
        if (kinds.size() == before)
            read.expected(phrase, R"(a height and then healths, such as "long light pale")");
    }
    return kinds;
}

}  // namespace

std::vector<GrassRule> read_grass_rules(Reader& read, const Value* rows) {
    std::map<std::tuple<Biome, Moisture, Drainage>, std::vector<GrassKind>> table;
    std::map<Biome, Place> last_rows;
    for (const Value& value : Reader::list(rows)) {
        const Value& row = read.table(&value, kGrassRuleKeys);
        const std::vector<GrassKind> kinds = read_kinds(read, row);
        for (const Biome biome : read_names<Biome>(read, row.find("biome"), kBiomeNames)) {
            last_rows[biome] = value.place;
            for (const Moisture moisture : read_names<Moisture>(read, row.find("moisture"), kMoistureNames)) {
                for (const Drainage drainage :
                     read_names<Drainage>(read, row.find("drainage"), kDrainageNames)) {
                    table.try_emplace({biome, moisture, drainage}, kinds);
                }
            }
        }
    }
    std::vector<GrassRule> rules;
    for (const auto& [biome, place] : last_rows) {
        for (size_t i = 0; i < kMoistureNames.size() * kDrainageNames.size(); ++i) {
            const size_t wet = i / kDrainageNames.size();
            const size_t drained = i % kDrainageNames.size();
            GrassRule& rule = rules.emplace_back(
                GrassRule{biome, static_cast<Moisture>(wet), static_cast<Drainage>(drained)});
            if (const auto found = table.find({biome, rule.moisture, rule.drainage}); found != table.end()) {
                rule.kinds = found->second;
                continue;
            }
            read.reject(place,
                        fmt::format("the grass rules have a gap: none is for {} that is {}, with {} drainage",
                                    kBiomeNames[static_cast<size_t>(biome)], kMoistureNames[wet],
                                    kDrainageNames[drained]));
        }
    }
    return rules;
}

const std::vector<GrassRule>& built_in_grass_rules() {
    static const std::vector<GrassRule> rules = [] {
        Reader read;
        const Result<Value> root = parse_toml(kBuiltInGrass, "grass.toml");
        return read_grass_rules(read, root->find("grass")->find("rule"));
    }();
    return rules;
}

}  // namespace scree::io
