#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/plan/toml.h"

namespace scree::scene {

/// One KEY=VALUE of --set.
struct Override {
    std::vector<std::string> path;  ///< The parts of KEY: names in tables, and indices in arrays.
    Value value;

    /// VALUE is TOML, in which a word needs no quotes.
    [[nodiscard]] static Result<Override> parse(std::string_view assignment);

    /// Makes the tables on its path that are missing. The index just past an array's end adds an item.
    Result<> apply(Value& root) const;
};

}  // namespace scree::scene
