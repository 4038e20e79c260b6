// The rules of grass, in a scene file and in the built-in table.
#pragma once

#include <scree/land.h>

#include "formats/toml/toml_reader.h"

namespace scree::io {

/// The text of grass.toml, which the build embeds.
extern const std::string_view kBuiltInGrass;

template <class Enum, size_t Count>
std::optional<Enum> read_name(Reader& read, const Value* value, const NameList<Count>& names) {
    const std::optional<size_t> index = read.choice(value, {names.begin(), names.end()});
    return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
}

/// A rule for each moisture and drainage of each biome that `rows` name. A gap is a mistake.
std::vector<GrassRule> read_grass_rules(Reader& read, const Value* rows);

const std::vector<GrassRule>& built_in_grass_rules();

}  // namespace scree::io
