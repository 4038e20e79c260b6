#pragma once

#include <scree/geometry.h>
#include <scree/material.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/toml/toml_value.h"

namespace scree::io {

using Names = std::vector<std::string_view>;

/// The keys of one kind of table.
struct Keys {
    Names known;
    Names required;
};

/// The one of `names` that the fewest changed letters turn `word` into.
std::string_view nearest(std::string_view word, const Names& names);

/// Reads "#b04030" or "#b43", with or without the "#".
std::optional<Rgb> parse_color(std::string_view text);

/// Takes typed values from a tree, and keeps the first mistake that it meets, so that its callers can read
/// straight on. Each reading call gives nothing for a value that is null or mistaken.
class Reader {
public:
    /// `value` if it is a table, whose keys are then checked, and otherwise an empty table.
    const Value& table(const Value* value, const Keys& keys);
    /// The items of an array. Any other value counts as an array of one.
    static std::span<const Value> list(const Value* value);

    std::optional<bool> flag(const Value* value);
    std::optional<std::string> text(const Value* value);
    /// Which of `names` it is, in any letter case.
    std::optional<size_t> choice(const Value* value, const Names& names);
    std::optional<double> number(const Value* value, double low, double high);
    /// Also takes a whole number that is written as 12.0.
    std::optional<int64_t> integer(const Value* value, int64_t low, int64_t high);
    std::optional<Vec3> point(const Value* value);
    std::optional<Int3> cell(const Value* value, int32_t low, int32_t high);
    std::optional<Rgb> color(const Value* value);
    std::optional<MaterialId> material(const Value* value, const MaterialTable& materials);

    /// Notes a mistake.
    std::nullopt_t reject(const Place& place, std::string_view message);
    /// Notes that `value` is not what its key takes.
    std::nullopt_t expected(const Value& value, std::string_view what);

    [[nodiscard]] Result<> outcome() const { return outcome_; }

private:
    bool is_triple(const Value* value);

    Result<> outcome_;
};

}  // namespace scree::io
